"""Tensor Tracer input: each mode, where its files may lie, and how they get damaged."""

import gzip
import math
import shutil

import numpy as np
import pytest
from harness import FIXTURES, findings, only_source, report, tbforge
from tracer_files import (
    HASH,
    SIGNATURES,
    TRACER,
    alarms,
    compact,
    notes,
    rows,
    signature,
    text_report,
    truth,
    values,
    write_events,
    write_report_proto,
)

TEXT_MODES = ["norm", "nan_inf", "max_abs_inspect", "full_tensor", "part_tensor_brief", "norm_log"]
UNUSED = "gradients/model/MatMul_grad/MatMul:0"


def copy_of(name, tmp_path):
    return shutil.copytree(TRACER / name, tmp_path / name)


def records_in(folder):
    return next(path for path in folder.iterdir() if "report" not in path.name)


@pytest.mark.parametrize("mode", ["summary", "history_log", *TEXT_MODES])
def test_values_are_those_of_an_untraced_run(mode):
    elements, checked = truth(), 0
    for row in rows(TRACER / mode):
        assert (row["state"] == "sentinel") == (row["tensor"] == UNUSED), row
        if row["tensor"] not in elements or row["state"] == "sentinel":
            continue
        true = elements[row["tensor"]][row["step"]]
        if mode.startswith("part") and len(true) == 16 and row["signature"] != "size":
            true = true[:6] + true[-6:]
        assert (row["state"] == "sample") == mode.startswith("part")
        expected = pytest.approx(signature(row["signature"], true), rel=1e-4, abs=1e-6, nan_ok=True)
        assert float(row["value"]) == expected, row
        checked += 1
    assert checked >= 30


@pytest.mark.parametrize("mode", ["summary", *TEXT_MODES])
def test_every_mode_finds_the_origin(mode):
    source = only_source(TRACER / mode)
    (found,) = findings(source, "first_nonfinite")
    assert (found["subject"], found["step"], found["core"]) == ("features/Log:0", 3, 0)
    assert "op Log" in found["message"]
    assert "input counts:0 had" in found["message"]
    assert (source["name"], alarms(source)) == ("tensor_tracer", ["first_nonfinite"])


def test_the_sample_explodes_and_then_overflows():
    source = only_source(FIXTURES / "sample" / "tensor_tracer")
    found = [(finding["code"], finding["step"]) for finding in source["findings"]]
    assert found == [("first_nonfinite", 45), ("exploding_values", 43)]


def test_counted_steps_can_be_aligned():
    assert "executions are counted from 0" in notes(only_source(TRACER / "norm"))
    aligned = rows(TRACER / "norm", "--first-step", 500)
    assert {row["step"] - row["execution"] for row in aligned} == {500}
    assert rows(TRACER / "summary", "--first-step", 500) == rows(TRACER / "summary")


@pytest.mark.parametrize("mode", ["norm", "nan_inf", "summary", "part_tensor_brief"])
def test_without_a_report_indices_stand_for_names(mode, tmp_path):
    folder = copy_of(mode, tmp_path)
    moved = next(folder.glob("*report*")).rename(tmp_path / "elsewhere")
    source = only_source(folder)
    assert "named by their cache index" in notes(source)
    assert findings(source, "first_nonfinite")[0]["subject"] == "2"
    assert rows(folder, "--tracer-report", moved) == rows(TRACER / mode)


def test_a_wrong_report_file_is_wrong_usage():
    done = tbforge("report", TRACER / "norm", "--tracer-report", TRACER / "truth.json", status=2)
    assert "truth.json: holds no Tensor Tracer report" in done.stderr


@pytest.mark.parametrize("mode", ["summary", *TEXT_MODES])
def test_files_are_recognised_by_content(mode, tmp_path):
    folder = copy_of(mode, tmp_path)
    for number, path in enumerate(sorted(folder.iterdir())):
        path.rename(folder / f"file{number}")
    assert rows(folder) == rows(TRACER / mode)


@pytest.mark.parametrize("mode", ["summary", "norm"])
def test_a_named_file_finds_the_report_beside_it(mode):
    path = records_in(TRACER / mode)
    assert rows(path) == rows(path.name, cwd=path.parent) == rows(TRACER / mode)


@pytest.mark.parametrize("place", ["report.txt", "logs/report.txt", "norm/more/report.txt"])
def test_a_report_may_lie_in_another_folder(place, tmp_path):
    (tmp_path / place).parent.mkdir(exist_ok=True, parents=True)
    shutil.copy(TRACER / "norm" / "report.txt", tmp_path / place)
    (tmp_path / "norm").mkdir(exist_ok=True)
    shutil.copy(TRACER / "norm" / "compact_trace.0", tmp_path / "norm")
    assert rows(tmp_path) == rows(TRACER / "norm")


def test_another_runs_report_is_not_borrowed(tmp_path):
    copy_of("nan_inf", tmp_path)
    (copy_of("norm", tmp_path) / "report.txt").unlink()
    assert ["cache index" in notes(source) for source in report(tmp_path)] == [False, True]


def test_other_files_are_left_alone(tmp_path):
    (tmp_path / "train.log").write_text("step: 5 , loss --> 0.3\ncore: 1 , step: 2\n3 [1] @ 4\n")
    (tmp_path / "weights").write_bytes(bytes(range(256)) * 40)
    shutil.copy(TRACER / "norm" / "report.txt", tmp_path)
    assert "TENSOR_TRACER_FLAGS" in tbforge("report", tmp_path, status=4).stderr


def test_each_process_is_a_source_that_keeps_its_name(tmp_path):
    for seconds, name in (9, "first"), (11, "third"):
        write_report_proto(tmp_path, [name], ["norm"], digest=f"{seconds:032}")
        write_events(tmp_path, [(5, [[[2]]]), (6, [[[3]]])], seconds, f"#{seconds:032}#")
    write_events(tmp_path, [], 10)
    first, empty, third = report(tmp_path)
    assert [s["name"] for s in (first, third)] == ["tensor_tracer", "tensor_tracer-3"]
    assert [s["tables"]["tensors"][0]["tensor"] for s in (first, third)] == ["first:0", "third:0"]
    assert "wrote no values" in empty["findings"][0]["message"]
    assert only_source(next(tmp_path.glob("events*.11.*"))) == third


def test_racing_steps_lose_no_record(tmp_path):
    write_report_proto(tmp_path, ["a"], ["norm"])
    write_events(tmp_path, [(step, [[[i]]]) for i, step in enumerate([0, 2, 2, 4])])
    found = [(row["execution"], row["step"], row["value"]) for row in rows(tmp_path)]
    assert found == [(0, 0, 0), (1, 2, 1), (2, 2, 2), (3, 4, 3)]
    assert "races" in notes(only_source(tmp_path))


def test_unequal_cores_are_kept_apart_and_pooled(tmp_path):
    names = list(SIGNATURES)[:8]
    parts = [[1, 2, 3, 0], [10, -30], []]
    write_report_proto(tmp_path, ["a"], names, cores=3)
    write_events(tmp_path, [(0, [[[signature(n, part) for n in names]] for part in parts])])
    found = values(tmp_path)
    for name in names:
        assert found["a:0", 1, 0, name] == pytest.approx(signature(name, parts[1]))
        assert found["a:0", None, 0, name] == pytest.approx(signature(name, parts[0] + parts[1]))
    assert alarms(only_source(tmp_path)) == []


def test_variance_is_not_pooled_without_size_and_mean(tmp_path):
    write_report_proto(tmp_path, ["a"], ["var", "max"], cores=2)
    write_events(tmp_path, [(0, [[[1, 5]], [[2, 7]]])])
    assert {k[3]: v for k, v in values(tmp_path).items() if k[1] is None} == {"max": 7}


def test_the_tracers_own_merge_is_flagged(tmp_path):
    write_report_proto(tmp_path, ["used", "unused"], ["norm", "max-abs"], cores=4)
    write_events(tmp_path, [(0, [[[2, 1], [2, 1]]])])
    found = {(row["tensor"], row["core"], row["state"]) for row in rows(tmp_path)}
    assert found == {("used:0", None, "value"), ("unused:0", None, "sentinel")}
    assert "the tracer merged 4 cores" in notes(only_source(tmp_path))


def test_cores_are_numbers(tmp_path):
    for core in 2, 10:
        (tmp_path / f"compact_trace.{core}").write_text(compact([[3], ["nan"]], core))
    assert findings(only_source(tmp_path), "first_nonfinite")[0]["core"] == 2
    assert values(tmp_path)["0", None, 0, "norm"] == pytest.approx(math.sqrt(18))


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8", "i4", "i8"])
@pytest.mark.parametrize("ending", [f".{HASH}", f"#{HASH}#"])
def test_full_tensor_summary(dtype, ending, tmp_path):
    array = np.array([[[1, -2], [3, 4]], [[0, 0], [0, 8]]], dtype)
    write_report_proto(tmp_path, ["net/a.b"], cores=2)
    write_events(tmp_path, [(7, array, "net/a.b:0")], ending=ending)
    found = values(tmp_path)
    assert (found["net/a.b:0", 0, 0, "min"], found["net/a.b:0", 1, 0, "sparsity"]) == (-2, 0.75)
    assert found["net/a.b:0", None, 0, "var"] == pytest.approx(array.astype(float).var())


def test_printed_tensors_of_any_rank(tmp_path):
    (tmp_path / "trace.all").write_text(
        '"scalar:0" [] @ unknown \n -1 \n\n"empty:0" [0 3] @ 0 \n [] \n\n'
        '"cube:0" [2 1 2] @ 0 \n [[[1 2]]\n\n [[3 4]]] \n\n'
    )
    found = values(tmp_path)
    assert [found[n, 0, 0, "size"] for n in ("scalar:0", "empty:0", "cube:0")] == [1, 0, 4]
    assert (found["scalar:0", 0, 0, "mean"], found["cube:0", 0, 0, "mean"]) == (-1, 2.5)
    assert alarms(only_source(tmp_path)) == []


def test_branches_and_loops_are_placed_by_their_neighbours(tmp_path):
    steps = [["a", "loop", "loop", "b"], ["a", "loop", "loop", "b"], ["a", "branch", "loop", "b"]]
    text = "".join(f'"{n}:0" [] @ 0 \n {i} \n\n' for i, step in enumerate(steps) for n in step)
    (tmp_path / "trace.all").write_text(text)
    found = values(tmp_path)
    assert all(value == key[2] for key, value in found.items() if key[3] == "max")
    assert [found["loop:0", 0, i, "size"] for i in range(3)] == [2, 2, 1]


def test_trace_points_are_named(tmp_path):
    points = (
        " [>>>TT>>>] !!!!!!! section-begin: tensor_tracer_checkpoint\n [>>>TT>>>] a:0 my point\n"
    )
    (tmp_path / "log").write_text(text_report([("a", "Mul", [])]) + points + compact([[2]]))
    assert only_source(tmp_path)["tables"]["tensors"][0]["trace_point"] == "my point"


def each_line(change):
    return lambda text: "".join(change(line) for line in text.splitlines()).encode()


SAVED_AS = {
    "crlf": each_line(lambda line: line + "\r\n"),
    "trimmed": each_line(lambda line: line.strip() + "\n"),
    "no final line end": lambda text: text.rstrip().encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "rotated": lambda text: bytes(5000) + text.encode(),
    "timestamps": each_line(lambda line: f"2026-01-02T03:04:05.678Z {line}\n"),
    "mpirun": each_line(lambda line: f"[1,0]<stderr>:{line}\n"),
    "ranks": each_line(lambda line: f"[0] {line}\n"),
    "colour": each_line(lambda line: f"\x1b[36mworker_1 |\x1b[31m{line}\x1b[0m\n"),
    "chatter": each_line(lambda line: f"{line}\nI0102 03:04 saver.py:7] shape [8, 2] saved\n"),
    "buried": lambda text: b"Epoch 1/9 [====>...] loss: 0.5\r" * 3000 + text.encode(),
}


@pytest.mark.parametrize("mode", ["norm", "max_abs_inspect", "part_tensor_brief", "history_log"])
@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_text_as_people_save_it(mode, saved_as, tmp_path):
    for number, path in enumerate((TRACER / mode).iterdir()):
        (tmp_path / f"{number}.log").write_bytes(SAVED_AS[saved_as](path.read_text()))
    assert rows(tmp_path) == rows(TRACER / mode)


def test_a_packed_log_with_two_handlers(tmp_path):
    lines = (TRACER / "norm_log" / "train.log").read_text().splitlines(keepends=True)
    text = "".join(line * (2 if ">>>TT>>>" in line else 1) for line in lines)
    (tmp_path / "train.log.gz").write_bytes(gzip.compress(text.encode()))
    assert rows(tmp_path) == rows(TRACER / "norm")


@pytest.mark.parametrize("mode", ["summary", *TEXT_MODES])
def test_a_cut_file_gives_its_whole_records(mode, tmp_path):
    path = records_in(copy_of(mode, tmp_path))
    path.write_bytes(path.read_bytes()[:-12])
    source = only_source(tmp_path, status=3)
    assert path.name in notes(source)
    assert "partial" in notes(source)
    kept, whole = values(tmp_path, status=3), values(TRACER / mode)
    assert {key for key in whole if key[2] < 5} <= kept.keys() < whole.keys()
    assert kept.items() <= whole.items()


def test_an_index_that_continues_a_progress_bar_is_not_read(tmp_path):
    (tmp_path / "train.log").write_text("3 [1] @ 0 \n [2] \n\n9/9 - loss: 0.54 [1] @ 0 \n [7] \n\n")
    assert {key[0] for key in values(tmp_path, status=3)} == {"3"}
    assert "line 4: other output runs into" in notes(only_source(tmp_path, status=3))


def test_a_cut_number_is_not_read(tmp_path):
    lines = " step: 1 , a:0 --> 12.5\n step: 2 , a:0 --> 12"
    (tmp_path / "compact_trace.0").write_text(lines)
    assert list(values(tmp_path, status=3).values()) == [12.5]


@pytest.mark.parametrize("damage", [("4", "4x"), ("] \n\n#", "#"), ("#replica-id: 0 \n [3", " [3")])
def test_a_damaged_record_still_counts_as_an_execution(damage, tmp_path):
    text = compact([[2, 2]]) + (compact([[3, 4]]) + compact([[5, 6]])).replace(*damage)
    (tmp_path / "compact_trace.0").write_text(text)
    found = [(row["execution"], row["value"]) for row in rows(tmp_path, status=3)]
    assert found == [(0, 2), (0, 2), (2, 5), (2, 6)]


@pytest.mark.parametrize("mode", ["summary", "norm"])
def test_a_cut_report_costs_only_the_names(mode, tmp_path):
    path = next(copy_of(mode, tmp_path).glob("*report*"))
    path.write_bytes(path.read_bytes()[:3000])
    source = only_source(tmp_path, status=3)
    assert path.name in notes(source)
    assert findings(source, "first_nonfinite")[0]["subject"] == "2"


def test_input_past_the_limits_is_refused(tmp_path):
    trace = tmp_path / "trace.all"
    trace.write_text('"a:0" [99999999 99999999] @ 0 \n [[1]] \n')
    assert "past the limit" in notes(only_source(tmp_path, status=3))
    trace.write_text("".join(f'"t{i}:0" [] @ {i} \n 1 \n' for i in range(3000)))
    assert "far more than the input has values for" in notes(only_source(tmp_path, status=3))
