"""diff and check."""

import json
import os
import re
import shutil
import subprocess

import pytest
from harness import FIXTURES, PROGRAM, ROOT, findings, tbforge
from torch_traces import MS, event, job, kernel, write
from xspace import Space

SAMPLE = FIXTURES / "sample"
NVIDIA = FIXTURES / "nvidia"
LAYERS = {"dense/MatMul:MatMul": 4000, "dense/Relu:Relu": 1000, "loss/Mean:Mean": 500}


def run(folder, ops=LAYERS, steps=8, scale=(1,), pauses=(0,), marker="train", **where):
    """Steps that run `ops` one after another, taking each of `scale` and `pauses` in turn."""
    space = Space()
    line = space.host.line("python")
    now = 0
    for step in range(steps):
        stretch = scale[step % len(scale)]
        if marker:
            line.add(marker, now, sum(ops.values()) * stretch + 20, step_num=step, _r=1)
        now += 10
        for name, duration in ops.items():
            line.add(name, now, duration * stretch)
            now += duration * stretch
        now += 20 + pauses[step % len(pauses)]
    space.write(folder, **where)
    return folder


def xla_run(folder, ops, module="jit_step"):
    """`ops` maps an XLA op's name to what it was compiled from and its duration."""
    space = Space()
    stream = space.plane("/device:GPU:0").line("Stream #1")
    host = space.host.line("python")
    for step in range(4):
        now = step * 100_000
        host.add("train", now, 90_000, step_num=step, _r=1)
        for name, (origin, duration) in ops.items():
            now += 10
            host.add("launch", now, 1, correlation_id=now)
            stats = {"hlo_op": name, "hlo_module": module, "name": origin}
            stream.add(name, now, duration, correlation_id=now, kernel_details="regs:1", **stats)
            now += duration
    space.write(folder)
    return folder


def sources(*args, **options):
    return json.loads(tbforge(*args, "--format", "json", **options).stdout)["sources"]


def diff(base, new):
    (source,) = sources("diff", base, new)
    return source


def check(*args, status):
    (source,) = sources("check", *args, status=status)
    return source


def significant(source, table="op_changes", key="name"):
    return [row[key] for row in source["tables"][table] if row["significant"]]


def codes(source):
    return [finding["code"] for finding in source["findings"]]


def results(source):
    return [(row["check"], row["result"]) for row in source["tables"]["checks"]]


def test_changes_are_per_step_and_ordered_by_delta(tmp_path):
    new = {"dense/MatMul:MatMul": 4000, "dense/Relu:Relu": 3000, "norm/Mul:Mul": 700}
    source = diff(run(tmp_path / "a"), run(tmp_path / "b", new, steps=20))
    columns = ["name", "type", "base_us", "new_us", "delta_us", "significant", "status"]
    assert [[row[key] for key in columns] for row in source["tables"]["op_changes"]] == [
        ["dense/Relu", "Relu", 1000, 3000, 2000, True, "kept"],
        ["norm/Mul", "Mul", 0, 700, 700, True, "added"],
        ["dense/MatMul", "MatMul", 4000, 4000, 0, False, "kept"],
        ["loss/Mean", "Mean", 500, 0, -500, True, "removed"],
    ]
    assert significant(source, "scope_changes", "scope") == ["dense", "norm", "loss"]
    assert significant(source, "breakdown_changes", "activity") == ["compute"]
    assert findings(source, "regression")[0]["subject"] == "step_time_us"


def causes(source):
    return {row["cause"]: row["delta_us"] for row in source["tables"]["cause_changes"]}


def figures(source, column="significant"):
    return {row["name"]: row[column] for row in source["tables"]["figure_changes"]}


def test_the_causes_add_up_to_the_change_of_the_step(tmp_path):
    new = run(tmp_path / "b", LAYERS | {"dense/Relu:Relu": 400}, pauses=[3000])
    source = diff(run(tmp_path / "a"), new)
    assert causes(source) == pytest.approx({"unknown": 3000, "compute": -600}, abs=2)
    assert "(+43%): 3.00 ms more in Python" in source["subtitle"]
    assert "and 600 us less computing" in source["subtitle"]
    assert figures(source, "is_worse")["step_period_us"] is True
    assert figures(source, "is_worse")["step_time_us"] is False


def test_one_op_that_explains_the_change_clears_the_machine(tmp_path):
    source = diff(run(tmp_path / "a"), run(tmp_path / "b", LAYERS | {"loss/Mean:Mean": 5000}))
    (finding,) = findings(source, "regression")
    assert finding["message"].endswith("loss/Mean accounts for all of the change in op time.")
    slower = diff(tmp_path / "a", run(tmp_path / "c", scale=[1.5]))
    assert "the machine" in findings(slower, "regression")[0]["message"]


def test_kernels_are_matched_where_a_graph_hides_their_ops():
    source = diff(NVIDIA / "torch_eager", NVIDIA / "torch_graphs")
    rows = source["tables"]["op_changes"]
    kept_us = sum(row["new_us"] for row in rows if row["status"] == "kept")
    assert kept_us > 0.95 * sum(row["new_us"] for row in rows)
    assert not any(row["name"].startswith("aten::mm") for row in rows)
    assert {finding["severity"] for finding in source["findings"]} == {"info"}
    assert source["subtitle"].startswith("The mean step fell")
    assert significant(source, "cause_changes", "cause") == ["input", "launch"]


def test_a_step_that_compiles_hides_no_change():
    source = diff(NVIDIA / "torch_eager", NVIDIA / "torch_compiled")
    assert figures(source)["step_time_us"]
    assert source["subtitle"].startswith("Apart from start-up and compiling, the mean step fell")


def test_a_profile_with_python_stacks_is_not_like_one_without(tmp_path):
    def traced(name, load_ms):
        """Each step makes 1,000 calls, which cost the tracer most of a millisecond."""
        length = (load_ms + 12) * MS + 200
        calls = [
            event("python_function", "train.py(3): prepare", step * length + i + 1, duration)
            for step in range(6)
            for i, duration in enumerate([length - 100] + [0.5] * 999)
        ]
        return write(tmp_path / name, calls + job(load_ms=load_ms))

    plain = write(tmp_path / "plain", job(load_ms=1))
    source = diff(plain, traced("doubtful", load_ms=2))
    assert findings(source, "different_profilers")[0]["severity"] == "warning"
    assert figures(source)["step_time_us"] is None
    assert figures(source)["device_time_us"] is False
    assert figures(diff(plain, traced("slow", load_ms=9)))["step_time_us"] is True
    assert "different_profilers" not in codes(diff(tmp_path / "doubtful", tmp_path / "slow"))


def test_a_rate_is_no_surer_than_the_step_time(tmp_path):
    base, noisy, slow = (
        run(tmp_path / str(i), scale=scale) for i, scale in enumerate(([1], [0.9, 1.4], [2]))
    )
    for new, has_changed in (noisy, False), (slow, True):
        (source,) = sources("diff", base, new, "--flops-per-step", "1e9")
        assert figures(source)["step_time_us"] is figures(source)["flops_per_s"] is has_changed


def test_advice_on_steps_is_for_the_framework_at_hand(tmp_path):
    stepless = write(tmp_path / "a", kernel("aten::mm", "gemm", 0, 20, MS))
    (finding,) = findings(diff(write(tmp_path / "b", job()), stepless), "totals_compared")
    assert "torch.profiler" in finding["advice"] and "jax" not in finding["advice"]


def test_a_longer_capture_of_the_same_work_is_no_change(tmp_path):
    source = diff(*(run(tmp_path / str(n), steps=n, pauses=[3000]) for n in (3, 30)))
    assert codes(source) == ["no_change"]
    assert {row["delta_us"] for row in source["tables"]["breakdown_changes"]} == {0}
    assert list(causes(source).values()) == pytest.approx([0, 0])


@pytest.mark.parametrize("drift", [0.6, 1.4])
def test_drift_of_the_whole_machine_blames_no_op(tmp_path, drift):
    base = run(tmp_path / "a")
    assert significant(diff(base, run(tmp_path / "b", scale=[drift]))) == []
    slower = run(tmp_path / "c", LAYERS | {"dense/Relu:Relu": 5000}, scale=[drift])
    assert significant(diff(base, slower)) == ["dense/Relu"]


def test_a_modest_change_counts_where_the_other_ops_are_steady(tmp_path):
    slower = run(tmp_path / "b", LAYERS | {"dense/MatMul:MatMul": 4800})
    assert significant(diff(run(tmp_path / "a"), slower)) == ["dense/MatMul"]


def test_a_tiny_op_is_never_significant(tmp_path):
    base, new = (run(tmp_path / str(us), LAYERS | {"Add:Add": us}) for us in (2, 40))
    assert significant(diff(base, new)) == []


def test_one_slow_step_is_neither_a_change_nor_a_cover_for_one(tmp_path):
    base = run(tmp_path / "a")
    spiked = run(tmp_path / "b", scale=[30] + [1] * 7)
    assert significant(diff(base, spiked)) == []
    assert "a single slow step" in str(check(spiked, "--baseline", base, status=3)["findings"])
    check(spiked, "--baseline", spiked, status=0)
    check(run(tmp_path / "c", scale=[30] + [1.2] * 7), "--baseline", base, status=1)


def test_a_slow_step_on_both_sides_hides_no_cause(tmp_path):
    base = run(tmp_path / "a", scale=[1] * 7 + [30])
    new = run(tmp_path / "b", scale=[2] * 7 + [30])
    assert significant(diff(base, new), "cause_changes", "cause") == ["compute"]
    assert significant(diff(base, base), "cause_changes", "cause") == []


def test_longer_pauses_are_a_regression_and_take_the_blame(tmp_path):
    base, new = run(tmp_path / "a"), run(tmp_path / "b", pauses=[5000])
    source = diff(base, new)
    assert codes(source) == ["regression", "longer_pauses"]
    assert source["findings"][0]["subject"] == "step_period_us"
    gap = source["tables"]["breakdown_changes"][0]
    assert (gap["activity"], gap["base_us"], gap["new_us"]) == ("gap", 10, 5010)
    assert codes(diff(new, base)) == ["improvement"]
    (finding,) = check(new, "--baseline", base, status=1)["findings"]
    assert "The pause between steps went from 10 us to 5.01 ms" in finding["message"]


def test_a_slower_step_is_not_told_again_as_a_longer_period(tmp_path):
    source = diff(run(tmp_path / "a"), run(tmp_path / "b", scale=[2]))
    assert [finding["subject"] for finding in findings(source, "regression")] == ["step_time_us"]


@pytest.mark.parametrize("stalls", [{"pauses": [0, 0, 0, 50_000]}, {"scale": [1, 1, 1, 10]}])
def test_stalls_that_the_medians_hide_are_found(tmp_path, stalls):
    base, new = run(tmp_path / "a"), run(tmp_path / "b", steps=13, **stalls)
    assert codes(diff(base, new)) == ["more_stalls"]
    source = check(new, "--baseline", base, status=1)
    assert codes(source) == ["regression", "more_stalls"]
    assert source["findings"][0]["subject"] == "mean_step_period_us"
    assert codes(diff(new, new)) == codes(diff(new, base)) == ["no_change"]


def test_one_checkpoint_is_no_change(tmp_path):
    new = run(tmp_path / "b", pauses=[0, 0, 0, 500_000, 0, 0, 0, 0])
    assert codes(diff(run(tmp_path / "a"), new)) == ["no_change"]


def test_input_wait_is_answered_only_with_an_input_pipeline(tmp_path):
    fed = run(tmp_path / "a", {"IteratorGetNext:IteratorGetNext": 1000} | LAYERS)
    check(fed, "--max-input-wait", "20%", status=0)
    check(fed, "--max-input-wait", "10%", status=1)
    done = tbforge("check", run(tmp_path / "b"), "--max-input-wait", "20%", status=3)
    assert "tf.data" in done.stderr and "--max-step-period" in done.stderr


def test_renumbered_xla_ops_are_matched(tmp_path):
    ops = [("jit(f)/a/mul", 100), ("jit(f)/b/add", 2000), ("kernel", 300), ("kernel", 5000)]
    base = xla_run(tmp_path / "a", {f"fusion.{i}": op for i, op in enumerate(ops)}, "cluster_1")
    ops[:2] = [("jit(f)/new/exp", 900), ("jit(f)/a/mul", 100), ("jit(f)/b/add", 8000)]
    new = xla_run(tmp_path / "b", {f"fusion.{i}": op for i, op in enumerate(ops)}, "cluster_2")
    rows = diff(base, new)["tables"]["op_changes"]
    assert {row["name"]: (row["base_name"], row["delta_us"]) for row in rows} == {
        "fusion.0": (None, 900),
        "fusion.1": ("fusion.0", 0),
        "fusion.2": ("fusion.1", 6000),
        "fusion.3": ("fusion.2", 0),
        "fusion.4": ("fusion.3", 0),
    }


def test_profiles_of_one_step_or_none(tmp_path):
    base = run(tmp_path / "a", steps=1)
    slower = LAYERS | {"loss/Mean:Mean": 5000}
    assert significant(diff(base, run(tmp_path / "b", slower, steps=1))) == ["loss/Mean"]
    check(tmp_path / "b", "--baseline", base, status=1)
    stepless = run(tmp_path / "c", slower, steps=1, marker=None)
    source = diff(base, stepless)
    assert findings(source, "totals_compared") and significant(source) == ["loss/Mean"]
    check(stepless, "--baseline", base, status=3)
    check(base, "--baseline", stepless, status=3)


def test_each_capture_is_compared_and_checked(tmp_path):
    run(tmp_path / "a", scale=[9], capture="1")
    base = run(tmp_path / "a", capture="2")
    new = run(tmp_path / "b", scale=[2], capture="3")
    done = tbforge("diff", base, new)
    assert "not compared: xplane-1" in done.stderr and "rose" in done.stdout
    run(new, scale=[2], capture="4")
    source = check(new, "--baseline", base, status=1)
    assert {row["source"] for row in source["tables"]["checks"] if row["result"] == "fail"} == {
        "xplane-4"
    }
    run(new, marker=None, capture="5")
    assert results(check(new, "--max-step-time", "1s", status=3)) == [
        ("max-step-time", result) for result in ("unanswered", "pass", "pass")
    ]


def test_kinds_are_compared_with_their_own(tmp_path):
    assert [s["kind"] for s in sources("diff", SAMPLE, SAMPLE)] == ["xplane", "tensor_tracer"]
    done = tbforge("diff", run(tmp_path), SAMPLE / "tensor_tracer", status=3)
    assert "same kind" in done.stderr


def test_trouble_that_only_the_new_run_has_is_repeated(tmp_path):
    base = run(run(tmp_path / "a", host="h0"), host="h1")
    new = run(run(tmp_path / "b", host="h0"), scale=[3], host="h1")
    (finding,) = findings(diff(base, new), "straggler")
    assert finding["message"].startswith("Not in the baseline: ") and finding["subject"] == "h1"
    assert "straggler" not in codes(diff(new, new)) + codes(diff(new, base))


def test_exploding_values_are_a_change(corpus):
    healthy, exploding = (corpus / "tensor_tracer" / f"norm_{n}" for n in ("healthy", "exploding"))
    assert codes(diff(healthy, exploding)) == ["exploding_values"]


def test_retracing_and_memory_changes(tmp_path):
    for name, size in (("a", 1 << 30), ("b", 3 << 30)):
        space = Space()
        line = space.host.line("python")
        line.add("MemoryAllocation", 0, 0, allocator_name="GPU_0_bfc", bytes_allocated=size)
        for i in range(4):
            mode, count = ("traced", i + 2) if name == "b" else ("notTraced", 1)
            line.add("f", i * 100, 50, tf_function_call=f"{mode}-nonXla", tracing_count=count)
        space.write(tmp_path / name, host=name)
    tables = diff(tmp_path / "a", tmp_path / "b")["tables"]
    assert [(r["allocator"], r["delta_bytes"]) for r in tables["memory_changes"]] == [
        ("GPU_0_bfc", 2 << 30)
    ]
    (row,) = tables["function_changes"]
    assert (row["function"], row["base_retraces"], row["new_retraces"]) == ("f", 0, 3)
    check(tmp_path / "a", "--max-peak-memory", "1GiB", "--max-retraces", 0, status=0)
    check(tmp_path / "a", "--max-peak-memory", "1 GB", status=1)
    check(tmp_path / "b", "--max-retraces", 2, status=1)


@pytest.mark.parametrize(
    ("flag", "value", "status"),
    [
        ("--max-step-time", "5.52ms", 0),
        ("--max-step-time", "5519 us", 1),
        ("--max-step-time", "0.006s", 0),
        ("--min-step-time", "5ms", 0),
        ("--min-step-time", "1min", 1),
        ("--max-step-period", "5.53ms", 0),
        ("--max-step-period", "5.52ms", 1),
        ("--max-input-wait", "100%", 3),
        ("--max-recompilations", "0", 0),
        ("--max-device-time", "1s", 3),
        ("--max-peak-memory", "1TiB", 3),
        ("--max-retraces", "0", 3),
        ("--max-nonfinite", "0", 3),
        ("--max-step-time", "250", 2),
        ("--max-step-time", "-1ms", 2),
        ("--max-step-time", "infs", 2),
        ("--max-input-wait", "nan", 2),
        ("--max-peak-memory", "3ms", 2),
        ("--max-retraces", "1.5", 2),
        ("--max-retraces", "", 2),
        ("--max-regression", "10%", 2),
    ],
)
def test_limits(tmp_path, flag, value, status):
    done = tbforge("check", run(tmp_path), f"{flag}={value}", status=status)
    assert (flag in done.stderr) == (status > 1)


def test_device_time_is_held_although_the_step_is_the_same(tmp_path):
    base, new = (xla_run(tmp_path / str(us), {"dot": ("jit(f)/dot", us)}) for us in (1000, 1500))
    check(base, "--max-device-time", "1ms", status=0)
    source = check(new, "--baseline", base, status=1)
    assert [finding["subject"] for finding in source["findings"]] == ["device_time_us"]
    check(new, "--baseline", base, "--max-regression", "51%", status=0)


def test_an_unanswered_limit_outranks_a_failed_one(tmp_path):
    source = check(run(tmp_path), "--max-step-time", "1us", "--max-nonfinite", 0, status=3)
    assert results(source) == [("max-nonfinite", "unanswered"), ("max-step-time", "fail")]


def test_lost_input_is_never_a_pass(tmp_path):
    base = run(tmp_path / "a")
    new = run(tmp_path / "b")
    (dump,) = new.rglob("*.pb")
    dump.with_name("other.xplane.pb").write_bytes(dump.read_bytes()[:50])
    assert check(new, status=3)["subtitle"].startswith("INCOMPLETE")
    check(base, "--baseline", new, status=3)
    tbforge("diff", base, new, status=3)
    (tmp_path / "empty").mkdir()
    check(base, "--baseline", tmp_path / "empty", status=4)


def test_a_stored_report_serves_as_the_baseline(tmp_path):
    base = run(tmp_path / "a")
    new = run(tmp_path / "b", LAYERS | {"loss/Mean:Mean": 5000})
    expected = diff(base, new)["tables"]
    tbforge("convert", base)
    stored = shutil.copy(next(base.glob("tbforge/xplane-*/report.pb")), tmp_path / "main.report.pb")
    shutil.rmtree(base)
    assert diff(stored, new)["tables"] == expected
    assert "loss/Mean" in tbforge("check", new, "--baseline", stored, status=1).stdout


def test_markdown_keeps_names_as_text(tmp_path):
    new = xla_run(tmp_path / "b", {"<b>|@x": ("jit(f)/dot", 900)})
    base = xla_run(tmp_path / "a", {"dot": ("jit(f)/dot", 100)})
    text = tbforge("diff", base, new, "--format", "markdown").stdout
    assert "| name | type | base | new | delta |" in text and "<b>" not in text


def test_the_corpus_regression_pair(corpus):
    base, again, regressed = (
        corpus / "xplane" / "tf219_regression_pair" / name
        for name in ("baseline", "baseline_again", "regressed")
    )
    source = check(regressed, "--baseline", base, "--max-regression", "10%", status=1)
    assert source["tables"]["op_changes"][0]["name"] == "ranking/TopKV2"
    assert significant(diff(base, regressed)) == ["ranking/TopKV2"]
    for one, other in ((base, again), (again, base)):
        check(one, "--baseline", other, "--max-regression", "10%", status=0)
        assert significant(diff(one, other)) == []


def test_the_documented_recipe(tmp_path):
    page = (ROOT / "docs" / "ci.md").read_text()
    keep, decide = re.findall(r"```sh\n(#.*?)```", page, re.DOTALL)

    def job(script):
        env = {"PATH": f"{PROGRAM.parent}:{os.defpath}"}
        return subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=env).returncode

    run(tmp_path / "logs")
    assert (job(keep), job(decide)) == (0, 0)
    run(tmp_path / "logs", LAYERS | {"loss/Mean:Mean": 5000})
    assert job(decide) == 1
    assert "loss/Mean went from" in (tmp_path / "diff.md").read_text()


def test_an_op_that_does_more_work_has_changed_however_the_others_scatter(tmp_path):
    def trace(folder, width, others_us):
        events = []
        for step in range(8):
            now = step * 50 * MS
            shapes = {"Input Dims": [[64, 64], [64, width]], "Input type": ["float"] * 2}
            events.append(event("user_annotation", f"ProfilerStep#{step}", now, 20 * MS))
            events.append(event("user_annotation", "wide", now + 1, 9 * MS))
            events.append(event("cpu_op", "aten::mm", now + 2, 30 * width, **shapes))
            for i, us in enumerate(others_us):
                events.append(event("cpu_op", f"aten::op{i}", now + (10 + i) * MS, us))
        return write(tmp_path / folder, events, world_size=1)

    source = diff(trace("a", 64, [20] * 5), trace("b", 256, [5, 20, 80, 300, 900]))
    assert significant(source) == ["aten::mm"]
    assert significant(source, "scope_changes", "scope") == ["wide"]
