"""What the importers make of the profiles that `tbforge record` writes."""

import json

import pytest
from harness import column, findings, only_source
from torch_traces import MS, event
from xspace import Space, mark


def torch_trace(folder, unprofiled_step_ns):
    events = []
    for step in range(3):
        now = step * 10 * MS
        events += [
            event("user_annotation", f"ProfilerStep#{step}", now, 10 * MS),
            event("python_function", "nn.Module: Net", now + 1, 6 * MS),
            event("python_function", "net.py(10): forward", now + 2, 5 * MS),
            event("python_function", "nn.Module: Net/layers.0.fc", now + 3, 3 * MS),
            event("cpu_op", "aten::linear", now + 4, 2 * MS, **{"Call site": "net.py:12"}),
            event("cpu_op", "aten::addmm", now + 5, MS, **{"Sequence number": step}),
            event("cpu_op", "aten::relu", now + 4 * MS, MS),
        ]
        node = {"Sequence number": step, "Fwd thread id": 1}
        name = "autograd::engine::evaluate_function: AddmmBackward0"
        events.append(event("cpu_op", name, now + 7 * MS, 3 * MS, **node))
    trace = {"tbforge": {"unprofiled_step_ns": unprofiled_step_ns}, "traceEvents": events}
    (folder / "a.pt.trace.json").write_text(json.dumps(trace))
    return only_source(folder)


def xla_dump(folder, unprofiled_step_ns):
    space = Space()
    space.host.line("python").add("tbforge", 0, 50, unprofiled_step_ns=unprofiled_step_ns)
    for step in range(3):
        mark(space, step, 100 + step * 10 * MS, 10 * MS)
    space.write(folder)
    return only_source(folder)


def test_layers_nest_by_their_attribute_paths_and_ops_have_the_lines_of_their_calls(tmp_path):
    source = torch_trace(tmp_path, 10**7)
    inner = dict.fromkeys(["Net/layers", "Net/layers.0", "Net/layers.0.fc"], 15 * MS)
    layers = {row["scope"]: row["total_us"] for row in source["tables"]["scopes"]}
    assert layers == {"Net": 18 * MS} | inner
    assert column(source, "code_lines", "location") == ["net.py:12", "net.py:10"]
    assert column(source, "code_lines", "total_us") == [15 * MS, 3 * MS]


@pytest.mark.parametrize("profile", [torch_trace, xla_dump])
@pytest.mark.parametrize(("unprofiled_us", "is_slowed"), [(9600, False), (9400, True)])
def test_the_traced_steps_are_held_against_the_clock(profile, unprofiled_us, is_slowed, tmp_path):
    source = profile(tmp_path, unprofiled_us * 1000)
    assert source["figures"]["unprofiled_step_us"] == unprofiled_us
    assert bool(findings(source, "profiler_overhead")) == is_slowed


@pytest.mark.parametrize("profile", [torch_trace, xla_dump])
def test_a_negative_time_is_no_figure(profile, tmp_path):
    assert "unprofiled_step_us" not in profile(tmp_path, -5)["figures"]


def test_the_costliest_scope_may_lie_in_a_list_of_modules(tmp_path):
    events = []
    for now in range(0, 30 * MS, 10 * MS):
        events += [
            event("user_annotation", f"ProfilerStep#{now // MS // 10}", now, 10 * MS),
            event("python_function", "nn.Module: Net", now + 1, 9 * MS),
            event("python_function", "nn.Module: Net/layers.0.fc", now + 2, 3 * MS),
            event("cpu_op", "aten::mm", now + 3, 2 * MS),
            event("python_function", "nn.Module: Net/layers.1.fc", now + 4 * MS, 5 * MS),
            event("cpu_op", "aten::mm", now + 4 * MS + 1, 4 * MS),
        ]
    trace = {"tbforge": {"unprofiled_step_ns": 10_000_000}, "traceEvents": events}
    (tmp_path / "a.pt.trace.json").write_text(json.dumps(trace))
    assert only_source(tmp_path)["headline"].endswith("The costliest scope is Net/layers.1")
