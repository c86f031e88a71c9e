"""A folder or a log that more than one traced run has written to."""

import numpy as np
import pytest
from harness import only_source, report, tbforge
from tracer_files import alarms, compact, notes, text_report, values, write_events

OPS = [("a", "Mul", [])]


def test_the_flags_choose_among_the_modes_of_a_log(tmp_path):
    log = text_report(OPS, "norm") + compact([[5], [6]])
    log += text_report([("b", "Mul", [])], "max-abs") + compact([[3]])
    (tmp_path / "train.log").write_text(log)
    assert values(tmp_path, status=3) == {("b:0", 0, 0, "max-abs"): 3}
    source = only_source(tmp_path, status=3)
    assert [row["tensor"] for row in source["tables"]["tensors"]] == ["b:0"]
    assert "2 records of another mode than max-abs left out; --tracer-flags=" in notes(source)
    chosen = values(tmp_path, "--tracer-flags=--trace_mode=norm", status=3)
    assert chosen == {("a:0", 0, 0, "norm"): 5, ("a:0", 0, 1, "norm"): 6}


def test_the_flags_choose_between_norms_and_printed_tensors(tmp_path):
    (tmp_path / "train.log").write_text(compact([[5]]) + '"b:0" [2] @ 0 \n [3 4] \n\n')
    assert values(tmp_path, status=3)["b:0", 0, 0, "max"] == 4
    chosen = values(tmp_path, "--tracer-flags=--trace_mode=norm", status=3)
    assert chosen == {("0", 0, 0, "norm"): 5}


def test_older_norms_are_not_read_as_nan_flags(tmp_path):
    (tmp_path / "compact_trace.0").write_text(compact([[2.5], [3], [0]]))
    assert alarms(only_source(tmp_path, "--tracer-flags=--trace_mode=nan-inf")) == []
    (tmp_path / "report.txt").write_text(text_report(OPS, "nan-inf"))
    assert alarms(only_source(tmp_path, status=3)) == []
    assert values(tmp_path, status=3) == {("a:0", 0, 0, "nan-inf"): 0}


@pytest.mark.parametrize("in_place", [True, False])
def test_a_source_that_sorts_earlier_renames_no_other(in_place, tmp_path):
    run = tmp_path / "run"
    run.mkdir()
    out = run if in_place else tmp_path / "out"

    def convert(path):
        """The first value in each output folder."""
        tbforge("convert", path, *([] if in_place else ["--out", out]))
        return {
            stored.parent.name: only_source(stored)["tables"]["tensors"][0]["first"]
            for stored in out.glob("tbforge/tensor_tracer*/report.pb")
        }

    (run / "compact_trace.1").write_text(compact([[2]], 1))
    assert convert(run) == {"tensor_tracer": 2}
    write_events(run, [(0, np.full((1, 1, 2), 3, np.float32))], seconds=9)
    (run / "compact_trace.0").write_text(compact([[2]]))
    expected = {"tensor_tracer": 2, "tensor_tracer-2": 3}
    assert convert(run) == expected
    earliest = write_events(run, [(0, np.full((1, 1, 2), 4, np.float32))], seconds=5)
    expected["tensor_tracer-3"] = 4
    assert convert(earliest) == convert(run) == expected
    if in_place:
        assert {s["name"]: s["tables"]["tensors"][0]["first"] for s in report(run)} == expected
