"""The recorded fixtures, and ops, functions and memory in synthetic dumps."""

import gzip
import json

import pytest
from harness import FIXTURES, findings, only_source, report, tbforge
from pytest import approx
from xspace import Space, field

GPU = "/device:GPU:0"


def truth(name):
    return json.loads((FIXTURES / "xplane" / f"{name}.json").read_text())


def analyse(space, folder, *flags):
    return only_source(space.write(folder), *flags)


def by(rows, *keys):
    return {(row[keys[0]] if len(keys) == 1 else tuple(row[k] for k in keys)): row for row in rows}


def call(line, name, start, duration, mode, count):
    line.add(name, start, duration, tf_function_call=mode, tracing_count=count)


def test_recorded_function_calls():
    source = only_source(FIXTURES / "xplane" / "functions")
    rows = by(source["tables"]["tf_functions"], "function", "mode")
    assert {key: row["calls"] for key, row in rows.items()} == {
        (name, mode): calls
        for name, modes in truth("functions").items()
        for mode, calls in modes.items()
    }
    assert rows["mixed", "traced"]["compiler"] == "mixed"
    assert rows["plain", "traced"]["compiler"] == "other"
    assert rows["saved", "concrete"]["compiler"] is None
    assert rows["scaled", "traced"]["expensive_percent"] == approx(100)
    assert [finding["subject"] for finding in findings(source, "retracing")] == ["scaled"]


def test_recorded_training_loop():
    source = only_source(FIXTURES / "sample" / "plugins")
    steps = source["tables"]["steps"]
    assert [step["step"] for step in steps] == truth("sample")["steps"]
    assert [step["step"] for step in steps if step["compile_us"]] == truth("sample")["retraced_at"]
    encoder = by(source["tables"]["scopes"], "scope")["encoder"]
    assert 0 < encoder["forward_us"] < encoder["backward_us"]
    assert "2 of its 24 calls" in findings(source, "retracing")[0]["message"]


def test_recorded_jax_steps_last_as_long_as_their_ops_not_their_launch():
    source = only_source(FIXTURES / "xplane" / "jax")
    steps = source["tables"]["steps"]
    assert [step["step"] for step in steps] == truth("jax")["steps"]
    assert all(step["compute_us"] > 20 * step["host_us"] for step in steps[:4])
    assert [f["step"] for f in findings(source, "recompilation")] == [truth("jax")["recompiled_at"]]
    assert {"encoder", "head", "update"} <= by(source["tables"]["scopes"], "scope").keys()


def test_function_self_time_does_not_depend_on_the_order_of_events(tmp_path):
    calls = [
        ("outer", 0, 100, "eager", 0),
        ("twin_a", 10, 30, "traced-xla", 1),
        ("twin_b", 10, 30, "notTraced-xla", 1),
        ("outlives", 90, 50, "concrete", 0),
    ]
    for order in (calls, calls[::-1]):
        space = Space()
        for one in order:
            call(space.host.line("python"), *one)
        rows = analyse(space, tmp_path)["tables"]["tf_functions"]
        self_us = {row["function"]: row["self_us"] for row in rows}
        assert self_us == {"outer": 60, "twin_a": 0, "twin_b": 30, "outlives": 50}


def test_each_hosts_first_trace_is_no_retrace(tmp_path):
    for host in ("a", "b", "c"):
        space = Space()
        call(space.host.line("python"), "train", 0, 3e6, "traced-nonXla", 2)
        call(space.host.line("python"), "train", 4e6, 1e6, "notTraced-nonXla", 2)
        space.write(tmp_path, host)
    source = only_source(tmp_path)
    row = by(source["tables"]["tf_functions"], "mode")["traced"]
    assert (row["calls"], row["tracing_count"], row["expensive_percent"]) == (3, 2, 75)
    assert not findings(source, "retracing")


def test_function_db_has_upstreams_field_numbers(tmp_path):
    space = Space()
    call(space.host.line("python"), "f", 0, 2, "traced-xla", 5)
    tbforge("convert", space.write(tmp_path))
    metrics = field(1, 2) + field(2, field(1, 1) + field(2, 2_000_000))
    function = field(1, metrics) + field(2, 5) + field(3, 3) + field(4, 100.0)
    written = next(tmp_path.rglob("tf_functions.pb")).read_bytes()
    assert written == field(1, field(1, "f") + field(2, function))


def test_host_ops_nest_through_other_events_and_lines_have_their_own_origin(tmp_path):
    space = Space()
    line = space.host.line("worker", timestamp_ns=1_700_000_000 * 10**9)
    line.add("loop:While", 0, 100).add("ExecutorState::Process", 5, 90)
    line.add("net/dense/MatMul:MatMul", 10, 40).add("EagerLocalExecute: AddV2", 60, 10)
    space.host.line("totals").add("net/dense/MatMul:MatMul", None, 9, occurrences=3)
    ops = analyse(space, tmp_path)["tables"]["ops"]
    assert [(op["name"], op["scope"], op["calls"], op["self_us"]) for op in ops] == [
        ("loop", None, 1, 60),
        ("net/dense/MatMul", "net/dense", 4, 49),
    ]


def test_a_gpu_op_counts_once_per_run_and_derived_lines_not_at_all(tmp_path):
    space = Space()
    details = "regs:18 static_shared:4 dynamic_shared:60 grid:8,1,1 block:128,1,1 occ_pct:50"
    stream = space.plane(GPU).line("Stream #1")
    for start in (0, 100):
        stream.add("im2col", start, 10, tf_op="conv/Conv2D:Conv2D", kernel_details=details)
        stream.add("relu", start + 10, 5, tf_op="conv/Relu:Relu", kernel_details=details)
        stream.add("gemm", start + 25, 30, tf_op="conv/Conv2D:Conv2D", kernel_details=details)
        stream.add("MemcpyD2H", start + 55, 0)
    space.plane(GPU).line("Framework Ops", -559038734).add("conv/Conv2D:Conv2D", 0, 40)
    space.host.line("worker").add("gemm", 0, 1, correlation_id=1, kernel_details="regs:99999")
    tables = analyse(space, tmp_path)["tables"]
    assert [(op["name"], op["calls"], op["total_us"]) for op in tables["ops"]] == [
        ("conv/Conv2D", 2, 80),
        ("conv/Relu", 2, 10),
        ("MemcpyD2H", 2, 0),
    ]
    gemm = tables["kernels"][0]
    assert (gemm["name"], gemm["op"], gemm["grid"]) == ("gemm", "conv/Conv2D", "8,1,1")
    assert (gemm["registers"], gemm["shared_bytes"], gemm["occupancy_percent"]) == (18, 64, 50)
    assert [(d["busy_us"], d["idle_us"]) for d in tables["devices"]] == [(90, 65)]


def test_tpu_costs_give_rates_and_utilisation(tmp_path):
    space = Space()
    tpu = space.plane("/device:TPU:0", peak_teraflops_per_second=4.0)
    tpu.declare("%fusion.3 = f32[8] fusion()", "fusion.3", flops=10**9, tf_op="jit(f)/head/dot:")
    tpu.line("XLA Ops").add("%fusion.3 = f32[8] fusion()", 0, 1000)
    source = analyse(space, tmp_path)
    (op,) = source["tables"]["ops"]
    assert (op["name"], op["scope"], op["bytes"]) == ("fusion.3", "head", None)
    assert (op["flops_per_s"], op["peak_flops_percent"]) == approx((1e12, 25))
    assert source["tables"]["op_rates"][0]["peak_flops_percent"] == approx(25)
    assert source["figures"]["flop_utilization_percent"] == approx(25)


def test_flags_give_utilisation_where_the_dump_has_no_costs(tmp_path):
    space = Space()
    space.host.line("python").add("train", 0, 1000, step_num=1, _r=1)
    figures = analyse(space, tmp_path, "--flops-per-step", "1e9", "--peak-flops", "1e13")["figures"]
    assert figures["flop_utilization_percent"] == approx(10)


def test_memory_peak_and_its_holders_across_threads(tmp_path):
    space = Space()

    def event(thread, kind, time, in_use, address, size, op):
        stats = {"bytes_allocated": in_use, "addr": address, "allocation_bytes": size, "tf_op": op}
        space.host.line(thread).add(kind, time, 0, allocator_name="GPU_0_bfc", **stats)

    event("a", "MemoryAllocation", 1, 150, 1, 50, "freed")
    event("a", "MemoryAllocation", 4, 900, 1, 500, "large")
    event("b", "MemoryAllocation", 2, 450, 2, 300, "kept")
    event("b", "MemoryDeallocation", 3, 400, 1, 50, "")
    event("b", "MemoryDeallocation", 5, 600, 2, 300, "")
    tables = analyse(space, tmp_path)["tables"]
    assert [(row["allocator"], row["peak_bytes"]) for row in tables["memory"]] == [
        ("GPU_0_bfc", 900)
    ]
    assert [(row["op"], row["bytes"]) for row in tables["memory_holders"]] == [
        ("large", 500),
        ("kept", 300),
        ("(allocated before the profile)", 100),
    ]
    timeline = only_source(tmp_path, "--table", "memory_timeline")["tables"]["memory_timeline"]
    assert (timeline[0]["bytes"], max(row["bytes"] for row in timeline)) == (150, 900)


def test_a_line_whose_header_follows_its_events_reads_the_same(tmp_path):
    space = Space()
    space.host.line("python").add("train", 0, 100, step_num=1, _r=1)
    line = space.host.line("worker", timestamp_ns=50_000).add("a:Add", 0, 80)
    usual = analyse(space, tmp_path)
    assert usual["tables"]["steps"][0]["compute_us"] == 50
    line.events.append(line.head)
    line.head = b""
    assert analyse(space, tmp_path) == usual


def test_long_unsorted_lines_read_the_same_with_any_number_of_jobs(tmp_path):
    space = Space()
    for i in reversed(range(40_000)):
        space.host.line("worker").add(f"op{i % 7}:Add", i * 10, 9).add("inner:Mul", i * 10, 4)
    sources = [analyse(space, tmp_path, "--jobs", jobs) for jobs in (1, 5)]
    assert sources[0] == sources[1]
    assert sum(op["self_us"] for op in sources[0]["tables"]["ops"]) == 40_000 * 9


def test_children_written_before_their_parents_nest_across_a_long_line(tmp_path):
    space = Space()
    for i in range(2000):
        for child in range(40):
            space.host.line("worker").add("inner:Mul", 100 * i + 2 * child + 1, 1)
        space.host.line("worker").add("outer:Add", 100 * i, 90)
    ops = analyse(space, tmp_path)["tables"]["ops"]
    assert {op["name"]: op["self_us"] for op in ops} == {"outer": 2000 * 50, "inner": 2000 * 40}


def test_a_gzipped_dump_reads_the_same_and_is_no_second_host(tmp_path):
    dump = next((FIXTURES / "xplane" / "jax").rglob("*.xplane.pb"))
    (tmp_path / "trainer.xplane.pb.gz").write_bytes(gzip.compress(dump.read_bytes()))
    assert only_source(tmp_path)["tables"] == only_source(dump)["tables"]
    (tmp_path / "trainer.xplane.pb").write_bytes(dump.read_bytes())
    assert only_source(tmp_path)["tables"] == only_source(dump)["tables"]


def test_one_capture_joins_folders(tmp_path):
    for host, capture in (("a.net", "2026_01_01_00_00_00"), ("b.net", "2026_01_01_00_00_01")):
        Space().write(tmp_path, host, capture)
    assert len(report(tmp_path)) == 2
    joined = only_source(tmp_path, "--one-capture")
    assert joined["name"] == "xplane-2026_01_01_00_00_00"
    assert [row["host"] for row in joined["tables"]["hosts"]] == ["a.net", "b.net"]


def test_a_cut_dump_gives_its_whole_planes_and_exits_3(tmp_path):
    space = Space()
    space.host.line("worker").add("a:Add", 0, 5)
    space.plane(GPU).line("Stream #1").add("gemm", 0, 5)
    dump = space.write(tmp_path)
    dump.write_bytes(dump.read_bytes()[:-3])
    source = only_source(dump, status=3)
    assert [op["name"] for op in source["tables"]["ops"]] == ["a"]
    message = source["diagnostics"][0]["message"]
    assert all(part in message for part in (str(dump), "at offset", "cut short", "partial"))


def test_a_name_past_the_limit_is_refused(tmp_path):
    space = Space()
    space.host.line("worker").add("a" * (5 << 20), 0, 5)
    assert "longer than the limit" in tbforge("report", space.write(tmp_path), status=3).stderr


def test_each_copy_that_no_op_claims_is_a_call(tmp_path):
    space = Space()
    stream = space.plane(GPU).line("Stream #1")
    for start, label in enumerate(["MakeTensor", "", "MakeTensor"]):
        stream.add("MemcpyH2D", start, 1, tf_op=label)
    assert [op["calls"] for op in analyse(space, tmp_path)["tables"]["ops"]] == [3]


@pytest.mark.parametrize("jobs", [1, 2])
def test_modules_without_program_ids_keep_their_ops_apart(tmp_path, jobs):
    space = Space()
    for thread, (module, duration) in enumerate([("jit_a", 10), ("jit_b", 30)]):
        line = space.host.line(f"worker {thread}")
        line.add("fusion.1", 0, duration, hlo_op="fusion.1", hlo_module=module)
    ops = only_source(space.write(tmp_path), "--jobs", jobs)["tables"]["ops"]
    assert [(op["module"], op["self_us"]) for op in ops] == [("jit_b", 30), ("jit_a", 10)]
