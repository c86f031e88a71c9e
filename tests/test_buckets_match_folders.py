"""A bucket gives what a local run gives."""

import json
import shutil

import pytest
from harness import CORPUS, FIXTURES, PROGRAM
from harness import tbforge as program
from logdirs import add_capture, add_trace
from pods import download, results, upload

from tbforge._cluster import cli

fsspec = pytest.importorskip("fsspec")
LOGS = "memory://logs"


@pytest.fixture(autouse=True)
def store(monkeypatch):
    monkeypatch.setenv("TBFORGE_PROGRAM", str(PROGRAM))
    monkeypatch.delenv("TENSOR_TRACER_FLAGS", raising=False)
    memory = fsspec.filesystem("memory")
    monkeypatch.setattr(type(memory), "store", {})
    monkeypatch.setattr(type(memory), "pseudo_dirs", [""])
    return memory


def essence(text):
    """All but the messages, which name files."""
    sources = json.loads(text)["sources"] if text else []
    kept = (
        {key: one[key] for key in ("kind", "figures", "tables")} for one in sources if one["tables"]
    )
    return sorted(map(json.dumps, kept))


def assert_same_report(folder, store, capsys):
    local = program("report", folder, "--format=json", status=None)
    upload(folder, store, LOGS)
    assert cli.main(["report", LOGS, "--format=json"]) == local.returncode
    assert essence(capsys.readouterr().out) == essence(local.stdout)


def assert_same_output(folder, store, capsys):
    upload(folder, store, LOGS)
    assert cli.main(["convert", LOGS]) == 0
    program("convert", folder)
    assert download(store, LOGS) == results(folder)
    capsys.readouterr()
    assert cli.main(["convert", LOGS]) == 0
    assert "converted" not in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize(
    "case", sorted(CORPUS.glob("*/*/expected.json")), ids=lambda p: p.parent.name
)
def test_every_case_of_the_corpus(case, store, capsys):
    assert_same_report(case.parent, store, capsys)


@pytest.mark.parametrize("name", ["lr[0.1]", "a*b", "why?"])
def test_a_folder_name_is_no_pattern(name, tmp_path, store, capsys):
    add_capture(tmp_path / name)
    add_trace(tmp_path / name / "trace")
    assert_same_output(tmp_path, store, capsys)


def test_a_capture_with_a_very_long_name(tmp_path, store, capsys):
    add_capture(tmp_path, "x" * 240)
    assert_same_output(tmp_path, store, capsys)


@pytest.mark.parametrize("name", ["output", "train.log.2026-01-01", "job_log", "worker.INFO"])
def test_logs_by_their_usual_names(name, tmp_path, store, capsys):
    shutil.copy(FIXTURES / "tensor_tracer" / "norm_log" / "train.log", tmp_path / name)
    assert_same_output(tmp_path, store, capsys)


def test_a_tracer_report_one_folder_up(tmp_path, store, capsys):
    add_trace(tmp_path / "trace")
    next((tmp_path / "trace").glob("*report*")).rename(tmp_path / "tensors.txt")
    (tmp_path / "train.log").write_text("nothing here\n")
    assert_same_output(tmp_path, store, capsys)


def test_an_object_that_is_not_fetched_is_mentioned(tmp_path, store, capsys):
    add_capture(tmp_path)
    (tmp_path / "mystery").write_text("?")
    upload(tmp_path, store, LOGS)
    assert cli.main(["convert", LOGS]) == 0
    assert f"{LOGS}/mystery" in capsys.readouterr().err


def test_report_names_the_dumps(tmp_path, store, capsys):
    dumps = add_capture(tmp_path, hosts=("a", "b"))
    upload(tmp_path, store, LOGS)
    assert cli.main(["report", LOGS, "--format=json"]) == 0
    (source,) = json.loads(capsys.readouterr().out)["sources"]
    assert source["inputs"] == [f"{LOGS}/{dump.relative_to(tmp_path)}" for dump in dumps]
