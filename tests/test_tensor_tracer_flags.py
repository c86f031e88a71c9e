"""TENSOR_TRACER_FLAGS means here what it means to the tracer, quirks included."""

import shutil

import pytest
from harness import only_source, tbforge
from tracer_files import TRACER, compact, notes, rows, text_report

OPS = [("in", "Placeholder", []), ("net/a", "MatMul", [0]), ("net/b", "Tanh", [1])]
OPS += [("out/net", "MatMul", [2])]
ALL = [name for name, _, _ in OPS]


@pytest.fixture
def trace(tmp_path):
    (tmp_path / "train.log").write_text(text_report(OPS) + compact([[2, 3, 4, 5]]))
    return tmp_path


@pytest.mark.parametrize(
    ("flags", "kept"),
    [
        ("--enable=1 --trace_level=6 --trace_scalar=1 --use_temp_cache=1 --dump_graphs=x", ALL),
        ('--excluded_opnames="in,a b" --enable', ALL[1:]),
        ("--excluded_opnames='in'--enable=1", ALL[1:]),
        ('--excluded_opnames="in', ALL),  # An unclosed quote is part of the value.
        ("--excluded_opnames=in --excluded_opnames=net", ALL[1:]),  # The first one wins.
        ("--enable=1 stop --excluded_opnames=in --nonsense=1", ALL),
        ("--excluded_opnames=net", ["in", "out/net"]),  # Anchored at the start only.
        ("--excluded_opnames=net/a$,et", ["in", "net/b", "out/net"]),
        ("--excluded_opnames=in{1,2}", ALL),  # The comma splits it.
        ("--excluded_opnames=x, --included_opnames=in", ["in"]),  # An empty pattern matches all.
        ("--excluded_opnames=", ALL),
        ("--excluded_optypes=Mat", ["in", "net/b"]),
        ("--included_opnames=in", ALL),
        ("--excluded_opnames=.* --included_optypes=Tanh", ["net/b"]),
        ("--op_range=1:2", ["net/a", "net/b"]),
        ("--op_range=1:2:junk", ["net/a", "net/b"]),
        ("--op_range=1-2", ALL),
        ("--op_range=-1:2", ALL),
        ("--op_range=0:0 --excluded_optypes=Tanh --included_opnames=net/b", ["in", "net/b"]),
        ("--excluded_opnames=.* --included_opnames=(?!in)", ALL),
    ],
)
def test_filters(trace, flags, kept):
    assert [row["tensor"][:-2] for row in rows(trace, "--tracer-flags", flags)] == kept


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--trace_mod=norm", '"trace_mod"; the nearest is "trace_mode"'),
        ("--enable --trace_mode=norm", '"enable --trace_mode"; the nearest is "enable"'),
        ("--trace_mode norm", "write every flag as --name=value"),
        ("--trace_mode=norm --enable ", 'unknown flag "enable "'),
        ("--trace_mode=max_abs", '"max_abs"; the nearest is "max-abs"'),
        ("--submode=breif", '"breif"; the nearest is "brief"'),
        ("--excluded_opnames=*grad", 'the nearest valid one is ".*grad"'),
        ("--included_optypes=(a,b)", 'invalid pattern "(a"'),
        ("--use_test_undeclared_outputs_dir=1 --trace_dir=x", "rules out --trace_dir"),
        ("--use_test_undeclared_outputs_dir=1 --report_file=/x", "an absolute --report_file"),
        ("--use_test_undeclared_outputs_dir", "TEST_UNDECLARED_OUTPUTS_DIR"),
    ],
)
def test_wrong_flags_name_themselves(trace, flags, message):
    assert message in tbforge("report", trace, "--tracer-flags", flags, status=2).stderr


@pytest.mark.parametrize(
    ("flags", "note"),
    [
        ("--signatures=max_abs", 'signature "max_abs"; the nearest is "max-abs"'),
        ("--trace_level=high", "the tracer used 3"),
        ("--included_optypes=Tahn", 'matches no traced op; the nearest is "Tanh"'),
        ("--enable=1 stop", "ignored: stop"),
        ("--trace_mode=max-abs", "the files show norm mode"),
        ("--excluded_opnames=(?!in)", "needs Python's regular expressions"),
    ],
)
def test_what_the_tracer_lets_pass_is_noted(trace, flags, note):
    assert note in notes(only_source(trace, "--tracer-flags", flags))


@pytest.mark.parametrize(
    ("value", "core"),
    [*((v, 0) for v in ("=1", "=t", "=TRUE", "=y", "=Yes", "")), ("=on", None), ("=", None)],
)
def test_truth_values(tmp_path, value, core):
    (tmp_path / "log").write_text(text_report(OPS, replicas=2) + compact([[2, 3, 4, 5]]))
    assert rows(tmp_path, "--tracer-flags", f"--collect_summary_per_core{value}")[0]["core"] == core


@pytest.mark.parametrize(
    ("mode", "name"), [("max-abs", "max-abs"), ("history", "norm"), ("", "norm")]
)
def test_the_mode_names_values_without_a_report(tmp_path, mode, name):
    (tmp_path / "compact_trace.0").write_text(compact([[1]]))
    flags = f"--trace_mode={mode} --excluded_opnames=.*"  # Without names it cannot apply.
    assert [row["signature"] for row in rows(tmp_path, "--tracer-flags", flags)] == [name]


@pytest.mark.parametrize(
    ("listed", "kept"),
    [("var,tensor_tracer_min,junk", {"var", "min"}), ("max_abs", {"max-abs", "norm"})],
)
def test_signatures_select_but_the_proto_names(listed, kept):
    everything = rows(TRACER / "summary")
    selected = rows(TRACER / "summary", "--tracer-flags", f"--signatures={listed}")
    assert selected == [row for row in everything if row["signature"] in kept]


def test_a_repeated_signature_takes_its_last_position(tmp_path):
    shutil.copy(next((TRACER / "summary").glob("events*")), tmp_path)
    flags = "--signatures=sparsity,size,mean,var,norm,max,min,max-abs,sparsity"
    found = [(row["signature"], row["value"]) for row in rows(tmp_path, "--tracer-flags", flags)]
    assert found == [(row["signature"], row["value"]) for row in rows(TRACER / "summary")]


@pytest.mark.parametrize("in_test", [False, True])
def test_flags_locate_the_files(tmp_path, in_test):
    for folder in "empty", "trace":
        (tmp_path / folder).mkdir()
    shutil.copy(TRACER / "norm" / "compact_trace.0", tmp_path / "trace")
    shutil.copy(TRACER / "norm" / "report.txt", tmp_path / "names")
    flags = "--trace_dir=trace --report_file=names"
    if in_test:
        flags = "--use_test_undeclared_outputs_dir=1 --report_file=../names"
    env = {"TEST_UNDECLARED_OUTPUTS_DIR": str(tmp_path / "trace")}
    assert rows("empty", "--tracer-flags", flags, cwd=tmp_path, env=env) == rows(TRACER / "norm")


def test_the_environment_is_announced_and_can_be_overruled(trace):
    env = {"TENSOR_TRACER_FLAGS": "--excluded_opnames=net"}
    note = "the filters in TENSOR_TRACER_FLAGS in the environment leave out 2 of 4 tensors"
    assert note in notes(only_source(trace, env=env))
    assert len(rows(trace, "--tracer-flags", "", env=env)) == 4


def test_a_wrong_variable_does_not_stop_other_input(tmp_path):
    done = tbforge("report", tmp_path, env={"TENSOR_TRACER_FLAGS": "--junk=1"}, status=4)
    assert "junk" not in done.stderr
