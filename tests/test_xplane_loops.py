"""The loops, loaders and process layouts that people use today, in built dumps."""

import json

from harness import column, findings, only_source, report, tbforge
from pytest import approx
from xspace import MS, Space, add_program, launch, mark


def test_work_that_outlasts_its_marker_belongs_to_it(tmp_path):
    """PyTorch/XLA gives its runs no id, and starts them from another thread."""
    space = Space()
    for step in range(4):
        at = 40 * MS * step
        mark(space, step, at, 3 * MS)
        space.host.line("python").add("SyncTensorsGraph", at + MS, MS)
        client = space.host.line("client")
        client.add("dot", at + 4 * MS, 30 * MS, hlo_op="dot", hlo_module="SyncTensorsGraph.9")
        client.add("ThunkExecutor::Execute (wait for completion)", at + 34 * MS, 10)
    space.host.line("python").add("XLAGraphExecutor::Compile", 81 * MS + 1, 500)
    source = only_source(space.write(tmp_path))
    assert column(source, "steps", "duration_us") == [34 * MS] * 4
    (finding,) = findings(source, "recompilation")
    assert finding["step"] == 2
    assert "PT_XLA_DEBUG_LEVEL" in finding["advice"]
    assert source["tables"]["compilations"][finding["evidence"]["row"]]["step"] == 2


def test_a_stray_op_does_not_stretch_a_step(tmp_path):
    space = Space()
    python = space.host.line("python").add("f", 0, MS, tf_function_call="notTraced-nonXla")
    python.add("EagerKernelExecute", 1, 900, group_id=0)
    stream = space.plane("/device:GPU:0").line("Stream #1")
    stream.add("gemm", 100, 5 * MS, group_id=0).add("and", 30 * MS, 5, group_id=0)
    assert column(only_source(space.write(tmp_path)), "steps", "duration_us") == [5 * MS]


def test_a_function_called_twice_a_round_is_in_the_round(tmp_path):
    space = Space()
    for call, name in enumerate(["add", "sin", "add", "cos", "sum"] * 4):
        space.host.line("python").add(f"PjitFunction({name})", 100 * call, 50)
        launch(space, call, 100 * call + 1, name, 100 * call + 60, 10)
    assert column(only_source(space.write(tmp_path)), "steps", "device_busy_us") == [50] * 4


def test_validation_under_the_same_name_is_neither_step_nor_layer_time(tmp_path):
    space = Space()
    python = space.host.line("python")
    for call in range(12):
        trains, at = call < 3, 100 * call
        python.add("step", at, 90, tf_function_call="notTraced-nonXla", tracing_count=1)
        python.add(f"EagerLocalExecute: __inference_step_{1 if trains else 2}", at + 1, 88)
        python.add("net/dense/MatMul:MatMul", at + 2, 40)
        if trains:
            python.add("gradient_tape/net/dense/MatMul:MatMul", at + 42, 40)
    source = only_source(space.write(tmp_path))
    assert len(source["tables"]["steps"]) == 3
    assert column(source, "scopes", "total_us") == [240, 240]
    assert source["headline"].endswith("The costliest scope is net/dense")


def test_grouped_batches_are_compared_per_batch(tmp_path):
    for name, batches, batch_us in [("single", 1, 100), ("fast", 8, 80), ("slow", 8, 150)]:
        space = Space()
        for step in range(6):
            mark(space, batches * step, batches * batch_us * step, batches * batch_us - 1)
        space.write(tmp_path / name)
    assert only_source(tmp_path / "fast")["figures"]["batches_per_step"] == 8
    tbforge("check", tmp_path / "fast", "--baseline", tmp_path / "single")
    tbforge("check", tmp_path / "slow", "--baseline", tmp_path / "single", status=1)


def test_only_the_training_thread_waits_for_grain(tmp_path):
    for wait_us, is_bound in [(10, False), (8 * MS, True)]:
        space = Space()
        for step in range(4):
            at = 10 * MS * step
            mark(space, step, at, 10 * MS)
            space.host.line("python").add("next", at, wait_us, _ipl_stage_name="Prefetch(n=4)")
            space.host.line("loader").add("get", at, 9 * MS, _ipl_stage_name="Map(f=decode)")
        source = only_source(space.write(tmp_path))
        assert source["figures"]["input_wait_percent"] == approx(wait_us / 100)
        assert column(source, "input_pipeline", "stage") == ["Map", "Prefetch"]
        assert ["grain" in one["advice"] for one in findings(source, "input_bound")] == [
            True
        ] * is_bound


def test_a_retrace_loses_only_its_excess(tmp_path):
    space = Space()
    for call in range(6):
        mode, duration = ("traced-nonXla", 30 * MS) if call % 2 else ("notTraced-nonXla", 20 * MS)
        line = space.host.line("python")
        line.add("f", 50 * MS * call, duration, tf_function_call=mode, tracing_count=3 + call)
    (finding,) = findings(only_source(space.write(tmp_path)), "retracing")
    assert "which lost 30" in finding["message"]


def processes(folder):
    """Three processes of one host name. The second computes longer, and the others wait."""
    dumps = []
    for process in range(3):
        space = Space()
        start = 1_800_000_000 * 10**9 + process * 10**6
        space.plane("Task Environment", profile_start_time=start, profile_stop_time=start + 10**9)
        add_program(space, "jit_f", 1, [("dot", "dot", "")], devices=3)
        xla, work = {"hlo_module": "jit_f", "program_id": 1}, (30 if process == 1 else 10) * MS
        for step in range(4):
            at = 40 * MS * step
            mark(space, step, at, 40 * MS)
            launch(space, 2 * step, at + 1, "gemm", at + 10, work, hlo_op="dot", **xla)
            launch(space, 2 * step + 1, at + 2, "ncclAllReduce", at + 10 + work, 39 * MS - work)
        dumps.append(space.write(folder / f"process_{process}", "node"))
    return dumps


def test_captures_of_one_time_are_pointed_out_and_can_be_joined(tmp_path):
    processes(tmp_path)
    for source in report(tmp_path):
        assert "--join" in findings(source, "split_capture")[0]["advice"]
        assert "span 3 devices" in findings(source, "missing_hosts")[0]["message"]
    joined = only_source(tmp_path, "--join")
    assert findings(joined, "straggler")[0]["subject"] == "process_1/node"
    assert not findings(joined, "split_capture") + findings(joined, "missing_hosts")
    assert "probably one job" in tbforge("convert", tmp_path).stdout
    said = json.loads(tbforge("convert", tmp_path, "--join", "--format", "json").stdout)
    assert said["sources"][0]["folder"] == f"{tmp_path}/tbforge/xplane-2026_01_01_00_00_00"


def test_joined_processes_can_be_mapped_apart(tmp_path):
    for index, dump in enumerate(processes(tmp_path / "logs")):
        tbforge("map", dump, "--join", "-o", tmp_path / f"part{index}")
    tbforge("merge", *tmp_path.glob("part*"), "-o", tmp_path / "all")
    joined = only_source(tmp_path / "logs", "--join")
    assert only_source(tmp_path / "all")["tables"] == joined["tables"]


def test_skewed_steps_that_nearly_all_rose_fail_the_gate(tmp_path):
    slower = [20, 20, 22, 21, 25, 21, 23, 22, 21, 21, 34, 27, 27, 42, 41, 35, 39, 43, 41, 33]
    for name, durations in [("base", [18, 19, 20, 17, 22] * 4), ("new", slower)]:
        space = Space()
        for step, duration in enumerate(durations):
            mark(space, step, MS * sum(durations[:step]), MS * duration)
        space.write(tmp_path / name)
    said = tbforge("check", tmp_path / "new", "--baseline", tmp_path / "base", status=1).stdout
    assert "(20 steps)" in " ".join(said.split())
