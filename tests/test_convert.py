"""Where convert writes, and what a second run does."""

import fcntl
import json
import os
import pty
import re
import shutil
import signal
import subprocess
import time

import pytest
from harness import PROGRAM, ROOT, only_source, report, tbforge
from live_tensorboard import eventually
from logdirs import (
    MANIFEST,
    add_capture,
    add_trace,
    contents,
    event_files,
    files_under,
    identities,
    states,
)


@pytest.fixture
def logs(tmp_path):
    logs = tmp_path / "logs"
    add_capture(logs / "run", "one", hosts=("a", "b"))
    add_capture(logs / "run", "two")
    add_trace(logs / "trace")
    return logs


def runs_under(folder):
    return sorted(str(path.parent.relative_to(folder)) for path in folder.rglob(MANIFEST))


RUNS = [
    "run/tbforge/trend",
    "run/tbforge/xplane-one",
    "run/tbforge/xplane-two",
    "trace/tbforge/tensor_tracer",
]


def test_output_lies_beside_the_input(logs):
    inputs = identities(logs)
    assert f"tensorboard --logdir {logs}\n" in tbforge("convert", logs).stdout
    assert runs_under(logs) == RUNS
    assert inputs.items() <= identities(logs).items()
    for run in RUNS:
        assert len(event_files(logs / run)) == 1
    assert {"report.pb", "tf_functions.pb"} <= set(files_under(logs / RUNS[1]))


def test_out_mirrors_the_tree_with_the_same_bytes_for_any_jobs(logs, tmp_path):
    inputs = identities(logs)
    tbforge("convert", logs, "--out", tmp_path / "1", "--jobs", 1)
    assert identities(logs) == inputs
    assert runs_under(tmp_path / "1") == RUNS
    shutil.copytree(logs, tmp_path / "copy", copy_function=shutil.copyfile)
    tbforge("convert", ".", "--out", "../7", "--jobs", 7, cwd=tmp_path / "copy")
    assert contents(tmp_path / "1") == contents(tmp_path / "7")


def test_out_keeps_several_paths_apart(tmp_path):
    for name in ("a/train", "b/train", "c"):
        add_trace(tmp_path / name)
    tbforge("convert", "a/train", "b/train/", "c", "--out", "out", cwd=tmp_path)
    expected = [f"{name}/tbforge/tensor_tracer" for name in ("a/train", "b/train", "c")]
    assert runs_under(tmp_path / "out") == expected


def test_out_holds_a_run_that_lies_above_path(tmp_path):
    (dump,) = add_capture(tmp_path / "run")
    tbforge("convert", dump, "--out", tmp_path / "deep" / "out")
    assert runs_under(tmp_path) == ["deep/out/tbforge/xplane-one"]


def test_a_second_run_reads_no_dump_and_rewrites_nothing(logs):
    tbforge("convert", logs)
    for dump in logs.rglob("*.xplane.pb"):  # Reading one would now fail.
        before = dump.stat()
        dump.write_bytes(b"\xff" * before.st_size)
        os.utime(dump, ns=(before.st_atime_ns, before.st_mtime_ns))
    written = identities(logs)
    assert set(states(tbforge("convert", ".", cwd=logs)).values()) == {"unchanged"}
    assert identities(logs) == written
    assert states(tbforge("convert", logs, "--force", status=3))["xplane-one"] == "failed"


def test_force_leaves_equal_output_alone(logs):
    tbforge("convert", logs)
    written = identities(logs)
    assert states(tbforge("convert", logs, "--force"))["xplane-one"] == "converted"
    assert identities(logs) == written


def converted(*args):
    return {name for name, state in states(tbforge(*args)).items() if state == "converted"}


def test_a_change_redoes_only_its_source(logs):
    tbforge("convert", logs)
    add_capture(logs / "run", "two", hosts=("late",))
    assert converted("convert", logs) - {"trend"} == {"xplane-two"}
    assert converted("convert", logs, "--first-step", 10) == {"tensor_tracer"}
    assert converted("convert", logs, "--first-step", 10) == set()


def test_another_version_redoes_the_source(tmp_path):
    manifest = add_trace(tmp_path) / MANIFEST
    tbforge("convert", tmp_path)
    version = tbforge("--version").stdout.split()[1].encode()
    manifest.write_bytes(manifest.read_bytes().replace(version, b"0" * len(version)))
    assert converted("convert", tmp_path) == {"tensor_tracer"}


def test_changed_output_gets_a_later_file_and_empties_the_old(tmp_path):
    output = add_trace(tmp_path)
    names = []
    for first_step in (0, 10, 0):
        tbforge("convert", tmp_path, "--first-step", first_step)
        (current,) = event_files(output)
        names.append(current.name)
    assert sorted(path.name for path in output.glob("*tfevents*")) == names


@pytest.mark.parametrize("pattern", ["report.pb", "tf_functions.pb", "*tfevents*", MANIFEST])
def test_lost_output_is_written_again(pattern, tmp_path):
    add_capture(tmp_path)
    tbforge("convert", tmp_path)
    written = contents(tmp_path)
    next(tmp_path.rglob(pattern)).unlink()
    tbforge("convert", tmp_path)
    assert contents(tmp_path) == written


def test_output_cut_short_is_written_again(tmp_path):
    output = add_trace(tmp_path)
    tbforge("convert", tmp_path)
    stored = (output / "report.pb").read_bytes()
    (old,) = event_files(output)
    os.truncate(old, 500)
    os.truncate(output / "report.pb", 0)
    tbforge("convert", tmp_path)
    (new,) = event_files(output)
    assert new.name > old.name
    assert (output / "report.pb").read_bytes() == stored


def test_failures_are_repeated_until_they_are_mended(logs):
    (dump,) = add_capture(logs / "run", "bad")
    dump.write_bytes(b"\xff" * 100)
    add_capture(logs / "run", "one", hosts=("c",))[0].write_bytes(b"\xff" * 100)
    first = tbforge("convert", logs, status=3)
    assert states(first).items() >= {"xplane-bad": "failed", "xplane-one": "partial"}.items()
    assert str(dump) in first.stderr
    written = identities(logs)
    assert tbforge("convert", logs, status=3).stderr == first.stderr
    assert identities(logs) == written
    add_capture(logs / "run", "bad")
    add_capture(logs / "run", "one", hosts=("c",))
    assert converted("convert", logs) == {"xplane-bad", "xplane-one", "trend"}


def test_own_output_is_not_input(logs):
    before = report(logs)
    tbforge("convert", logs, "--out", logs / "inside")
    tbforge("convert", logs)
    assert report(logs) == before
    assert len(runs_under(logs)) == 2 * len(RUNS)
    tbforge("convert", logs / "inside", status=4)


def test_one_capture_replaces_the_separate_ones_and_back(tmp_path):
    add_capture(tmp_path, "one", hosts=("a",))
    add_capture(tmp_path, "two", hosts=("b",))
    tbforge("convert", tmp_path)
    apart = runs_under(tmp_path)
    assert states(tbforge("convert", tmp_path, "--one-capture"))["xplane-two"] == "removed"
    assert [path.name for path in (tmp_path / "tbforge").iterdir()] == ["xplane-one"]
    tbforge("convert", tmp_path)
    assert runs_under(tmp_path) == apart


def results(source):
    return {key: value for key, value in source.items() if key != "inputs"}


def test_stored_reports_stand_in_for_deleted_inputs(logs):
    before = [results(source) for source in report(logs)]
    values = only_source(logs / "trace", "--table", "tensor_values")["tables"]
    tbforge("convert", logs)
    stored = logs / "trace" / "tbforge" / "tensor_tracer" / "report.pb"
    assert only_source(stored, "--table", "tensor_values")["tables"] == values

    shutil.rmtree(logs / "run" / "plugins" / "profile" / "one")
    tbforge("convert", logs)
    assert runs_under(logs) == RUNS
    assert [results(source) for source in report(logs)] == [*before[1:], before[0]]
    shutil.rmtree(logs / "run" / "plugins")
    assert [results(source) for source in report(logs / "run")] == before[:2]


def test_a_stored_report_keeps_its_options_under_any_name(tmp_path):
    output = add_trace(tmp_path / "run")
    tbforge("convert", tmp_path, "--first-step", 100)
    (tmp_path / "kept").mkdir()
    shutil.copy(output / "report.pb", tmp_path / "kept" / "baseline")
    assert only_source(tmp_path / "kept")["findings"][0]["step"] == 103


def test_a_damaged_stored_report_is_refused(tmp_path):
    stored = add_trace(tmp_path) / "report.pb"
    tbforge("convert", tmp_path)
    whole = stored.read_bytes()
    for damaged, complaint in [
        (whole[:-9], "offset"),
        (whole[: len(whole) // 2], "cut short"),
        (whole[:-30] + bytes([whole[-30] ^ 1]) + whole[-29:], "measurements are damaged"),
        (whole[:40] + bytes([whole[40] ^ 1]) + whole[41:], "header is damaged"),
        (re.sub(rb"report\x10.", b"report\x10\x63", whole, count=1), "needs a later tbforge"),
    ]:
        stored.write_bytes(damaged)
        stderr = tbforge("report", stored, status=3).stderr
        assert complaint in stderr
        assert str(stored) in stderr


def test_report_pb_follows_its_schema(tmp_path):
    stored = add_trace(tmp_path) / "report.pb"
    tbforge("convert", tmp_path)
    command = ["protoc", "--decode=tbforge.pb.ReportFile", "proto/report.proto"]
    text = subprocess.check_output(command, input=stored.read_bytes(), cwd=ROOT).decode()
    for field in (
        'code: "first_nonfinite"',
        'subject: "features/Log:0"',
        'input: "compact_trace.0"',
    ):
        assert field in text
    assert str(tmp_path) not in text


def test_watch_converts_what_arrives(tmp_path):
    command = [PROGRAM, "convert", tmp_path, "--watch", "--interval", "0.05"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as watcher:
        try:
            add_capture(tmp_path, "one")
            eventually(lambda: len(event_files(tmp_path / "tbforge" / "xplane-one")), 1)
            add_capture(tmp_path, "two")
            eventually(lambda: len(event_files(tmp_path / "tbforge" / "trend")), 1)
            add_capture(tmp_path, "three")
            watcher.send_signal(signal.SIGINT)
            assert "tensorboard --logdir" in watcher.communicate(timeout=120)[0]
        finally:
            watcher.kill()
    assert watcher.returncode == 0
    assert converted("convert", tmp_path) == set()


def test_slow_work_shows_a_bar_on_a_terminal(tmp_path):
    first, second = add_trace(tmp_path / "a"), add_trace(tmp_path / "b")
    second.mkdir(parents=True)
    lock = os.open(second, os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    ours, theirs = pty.openpty()
    with subprocess.Popen([PROGRAM, "convert", tmp_path], stderr=theirs):
        try:
            eventually(lambda: len(event_files(first)), 1)
            time.sleep(0.2)  # The bar stays away for the first tenth of a second.
        finally:
            os.close(lock)
    os.close(theirs)
    shown = os.read(ours, 4096).decode()
    os.close(ours)
    assert "% of " in shown
    assert shown.endswith("\r\x1b[K")


def test_the_corpus_converts_and_a_second_run_rewrites_nothing(corpus, tmp_path):
    assert "corrupt_text_mangled" in tbforge("convert", corpus, "--out", tmp_path, status=3).stderr
    written = identities(tmp_path)
    assert len(runs_under(tmp_path)) > 70
    tbforge("convert", corpus, "--out", tmp_path, status=3)
    assert identities(tmp_path) == written


def test_output_of_another_build_is_redone(tmp_path):
    logs = tmp_path / "logs"
    add_capture(logs)
    code = bytearray(PROGRAM.read_bytes())
    code[code.index(b"\3\0\0\0GNU\0") + 8] ^= 1  # The first byte of the build id.
    other = tmp_path / "tbforge"
    other.write_bytes(code)
    other.chmod(0o755)
    subprocess.run([other, "convert", logs], check=True, capture_output=True)
    assert states(tbforge("convert", logs)) == {"xplane-one": "converted"}
    assert states(tbforge("convert", logs)) == {"xplane-one": "unchanged"}


def test_json_says_what_became_of_each_source(tmp_path):
    add_capture(tmp_path, "good")
    (bad,) = add_capture(tmp_path, "bad")
    bad.write_text("no dump")
    for state in ("converted", "unchanged"):
        said = json.loads(tbforge("convert", tmp_path, "--format", "json", status=3).stdout)
        sources = {source["name"]: source for source in said["sources"]}
        assert {name: one["state"] for name, one in sources.items()} == {
            "xplane-bad": "failed",
            "xplane-good": state,
        }
        assert "holds text" in sources["xplane-bad"]["diagnostics"][0]["message"]
