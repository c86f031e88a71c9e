"""Which code keeps the devices idle, which host keeps the others waiting, and what to fix first."""

import json
import subprocess

import pytest
from harness import FIXTURES, ROOT, column, findings, only_source, tbforge
from pytest import approx
from xspace import MS, Space, launch, mark

STEPS = 10


def loop(before_step, work_ms=10, wait=True):
    """A GPU job. before_step(line, step, now) adds events and returns the time that they take."""
    space, now = Space(), 0
    python = space.host.line("python")
    for step in range(STEPS):
        start = now
        now += before_step(python, step, now)
        python.add("PjitFunction(train_step)", now, 10)
        launch(space, step + 1, now + 2, "gemm", now + 10, work_ms * MS, tf_op="net/dot:MatMul")
        if wait:
            python.add("$api.py:9 block_until_ready", now + 10, work_ms * MS + 1)
        now += work_ms * MS + 20
        mark(space, step, start, now - start)
    return space


def source_of(space, tmp_path):
    space.write(tmp_path)
    return only_source(tmp_path)


def savings(source):
    return {row["subject"]: row["saving_us"] for row in source["tables"]["opportunities"]}


def test_the_innermost_frame_of_the_user_is_blamed(tmp_path):
    def load(line, step, now):
        line.add("$train.py:20 load_batch", now, 8 * MS)
        line.add("$train.py:5 decode", now + MS, 6 * MS)
        line.add("$train.py:6 <genexpr>", now + MS, 6 * MS)
        line.add("$Image.py:900 open", now + MS, 5 * MS)
        line.add("$time sleep", now + MS, 5 * MS)
        return 8 * MS

    space = loop(load)
    space.host.line("python").add("$train.py:40 run_epoch", 0, 999 * MS)
    source = source_of(space, tmp_path)
    assert [
        (row["name"], row["location"], row["calls"], row["stall_us"], row["own_stall_us"])
        for row in source["tables"]["host_time"]
    ] == [
        ("decode", "train.py:5", STEPS, 60 * MS, 60 * MS),
        ("load_batch", "train.py:20", STEPS, approx(80 * MS, abs=100), approx(20 * MS, abs=100)),
    ]
    assert savings(source) == approx({"decode": 6 * MS, "load_batch": 2 * MS}, rel=0.01)
    assert "decode (train.py:5) in load_batch" in findings(source, "host_stall")[0]["message"]
    assert [node["depth"] for node in source["trees"]["host_time"]] == [0, 1]


def test_a_rare_stall_names_its_step_and_leads_the_summary(tmp_path):
    def save(line, step, now):
        if step == 7:
            line.add("save_checkpoint", now, 250 * MS)
        return 250 * MS * (step == 7)

    source = source_of(loop(save), tmp_path)
    (slow,) = findings(source, "slow_step")
    assert (slow["step"], "save_checkpoint held it up for 250 ms" in slow["message"]) == (7, True)
    assert findings(source, "host_stall")[0]["severity"] == "warning"
    assert savings(source) == approx({"save_checkpoint": 25 * MS}, rel=0.001)
    assert "Fix first: a stall in save_checkpoint" in " ".join(
        tbforge("convert", tmp_path).stdout.split()
    )
    text = tbforge("report", tmp_path).stdout
    assert text.index("What to fix first") < text.index("Findings")


def test_time_behind_queued_work_is_no_stall(tmp_path):
    space = loop(lambda *_: 0, wait=False)
    for step in range(STEPS):
        space.host.line("python").add("log_metrics", step * (10 * MS + 20) + 100, 9 * MS)
    source = source_of(space, tmp_path)
    assert column(source, "host_time", "stall_us") == [0]
    assert source["tables"]["opportunities"] == []
    assert "Nothing stands out to fix" in source["headline"]


def test_a_wait_for_input_counts_once(tmp_path):
    def load(line, step, now):
        line.add("load_batch", now, 8 * MS).add("IteratorGetNextOp::DoCompute", now, 8 * MS)
        return 8 * MS

    source = source_of(loop(load), tmp_path)
    assert column(source, "opportunities", "code") == ["input_bound"]
    assert column(source, "opportunities", "saving_us") == [8 * MS]


def test_without_events_of_the_code_the_advice_says_how_to_record_them(tmp_path):
    (row,) = source_of(loop(lambda *_: 8 * MS), tmp_path)["tables"]["opportunities"]
    assert row["saving_us"] == approx(8 * MS, rel=0.01)
    assert "TraceAnnotation" in row["advice"]


@pytest.mark.parametrize("name", ["MyLoader::next", "Dataset.__getitem__", "Wait: queue"])
def test_an_annotation_that_is_named_like_a_runtimes_event_keeps_its_stall(name, tmp_path):
    def load(line, step, now):
        line.add(name, now, 8 * MS)
        return 8 * MS

    assert savings(source_of(loop(load), tmp_path)) == {name: approx(8 * MS, rel=0.01)}


def test_annotations_that_carry_a_number_are_one(tmp_path):
    def load(line, step, now):
        line.add(f"load_{step}", now, 8 * MS)
        return 8 * MS

    assert list(savings(source_of(loop(load), tmp_path))) == ["load"]


def write_hosts(logdir, late_host_of_step, reason):
    """Four hosts whose clocks differ by seconds. The late one loses 20 ms."""
    for host in range(4):
        space, now = Space(), host * 3000 * MS
        for step in range(STEPS):
            lost = 20 * MS * (late_host_of_step(step) == host)
            stall = lost if reason != "compute" else 0
            if stall:
                name = "load_batch" if reason == "python" else "IteratorGetNextOp::DoCompute"
                space.host.line("python").add(name, now, stall)
            at = now + stall
            launch(space, 2 * step + 1, at, "gemm", at + 5, 10 * MS + lost - stall)
            launch(
                space,
                2 * step + 2,
                at + 2,
                "ncclAllReduce",
                now + 10 * MS + lost + 5,
                21 * MS - lost,
            )
            mark(space, step, now, 31 * MS + 10)
            now += 31 * MS + 10
        space.write(logdir, f"host{host}")


@pytest.mark.parametrize("reason", ["input", "python", "compute"])
def test_the_late_host_has_a_reason_and_the_others_a_wait(reason, tmp_path):
    write_hosts(tmp_path, lambda _: 2, reason)
    source = only_source(tmp_path)
    assert [
        (row["host"], row["wait_us"], row["late_steps"], row["late_reason"])
        for row in source["tables"]["hosts"]
    ] == [("host2", 0, STEPS, reason)] + [(f"host{i}", 20 * MS, 0, None) for i in (0, 1, 3)]
    assert column(source, "opportunities", "saving_us") == [approx(20 * MS, rel=0.001)]


def test_hosts_that_take_turns_are_no_one_straggler(tmp_path):
    write_hosts(tmp_path, lambda step: step % 4, "python")
    source = only_source(tmp_path)
    assert not findings(source, "straggler")
    assert "4 hosts take turns" in findings(source, "changing_straggler")[0]["message"]
    assert savings(source) == approx({"load_batch": 20 * MS}, rel=0.001)


def test_diff_names_the_function_that_stalls_longer(tmp_path):
    for name, ms in [("base", 1), ("new", 9)]:
        loop(lambda line, _, now, ms=ms: line.add("load", now, ms * MS) and ms * MS).write(
            tmp_path / name
        )
    done = tbforge("diff", tmp_path / "base", tmp_path / "new", "--format", "json")
    (diff,) = json.loads(done.stdout)["sources"]
    assert [finding["subject"] for finding in findings(diff, "longer_stall")] == ["load"]
    assert column(diff, "host_time_changes", "delta_us") == [approx(8 * MS, rel=0.01)]


def test_a_real_gpu_job():
    source = only_source(FIXTURES / "nvidia" / "jax_stalls")
    assert list(savings(source)) == ["load_batch", "save_checkpoint"]
    assert savings(source)["save_checkpoint"] == approx(80 * MS / 12, rel=0.02)


@pytest.mark.slow
def test_following_the_first_row_saves_what_it_predicts(tmp_path):
    def record(name, *fixes):
        script = ROOT / "scripts" / "record" / "three_problems.py"
        subprocess.run(
            [ROOT / ".venv-peers/bin/python", script, tmp_path / name, *fixes], check=True
        )
        return only_source(tmp_path / name)

    before = record("before")
    rows = before["tables"]["opportunities"]
    assert rows[0]["subject"] == "load_batch"
    assert "save_checkpoint" in {row["subject"] for row in rows}
    assert findings(before, "recompilation")[0]["subject"] == "train_step"  # It comes once.
    after = record("after", "--prefetch")
    saved = before["figures"]["mean_step_period_us"] - after["figures"]["mean_step_period_us"]
    assert saved == approx(rows[0]["saving_us"], rel=0.25)


def test_a_pause_before_validation_counts_for_the_next_step(tmp_path):
    space, now = Space(), 0
    python = space.host.line("python")
    for step in range(STEPS):
        for name in ["train", "eval"] if step == 4 else ["train"]:
            if name == "eval":
                python.add("save", now, 200 * MS)
                now += 200 * MS
            launch(space, now + 1, now + 2, "gemm", now + 10, 10 * MS)
            mark(space, step, now, 10 * MS + 20, name)
            now += 10 * MS + 20
    source = source_of(space, tmp_path)
    assert source["figures"]["mean_step_period_us"] == approx(30 * MS, rel=0.01)
    assert savings(source) == approx({"save": 20 * MS}, rel=0.01)
    assert [one["step"] for one in findings(source, "slow_step")] == [5]


def test_a_function_that_fills_the_marker_is_part_of_the_loop(tmp_path):
    def body(line, step, now):
        line.add("$train.py:7 body", now + 1, 18 * MS + 15)
        line.add("$data.py:2 fetch", now + 2, 8 * MS - 2)
        return 8 * MS

    assert savings(source_of(loop(body), tmp_path)) == approx({"fetch": 8 * MS}, rel=0.01)


def test_a_library_function_is_named_with_the_loop_that_calls_it(tmp_path):
    space = loop(lambda line, step, now: (line.add("$time sleep", now, 8 * MS), 8 * MS)[1])
    space.host.line("python").add("$train.py:40 run", 0, 999 * MS)
    (stall,) = findings(source_of(space, tmp_path), "host_stall")
    assert stall["message"].startswith("sleep (train.py:40) in run")


def test_ops_between_the_steps_are_not_called_idle_time(tmp_path):
    space, now = Space(), 0
    for step in range(STEPS):
        if step == 5:
            launch(space, now + 1, now + 2, "evaluate", now + 10, 50 * MS)
            now += 50 * MS + 20
        launch(space, now + 1, now + 2, "gemm", now + 10, 10 * MS)
        mark(space, step, now, 10 * MS + 20)
        now += 10 * MS + 20
    (slow,) = findings(source_of(space, tmp_path), "slow_step")
    assert "on other ops between steps" in slow["message"]


def test_check_does_not_pass_one_long_stall(tmp_path):
    def save(line, step, now):
        if step == 5:
            line.add("save", now, 200 * MS)
        return 200 * MS if step == 5 else 0

    loop(lambda *_: 0).write(tmp_path / "old")
    loop(save).write(tmp_path / "new")
    shown = tbforge("check", tmp_path / "new", "--baseline", tmp_path / "old", status=3).stdout
    assert "more_stalls" in shown
    assert "save" in shown


def test_a_callback_has_a_saving_and_a_first_compilation_is_spent_once():
    source = only_source(FIXTURES / "trace_json" / "causes")
    rows = {row["code"]: row for row in source["tables"]["opportunities"]}
    assert rows["python_callback"]["saving_us"] == approx(20 * MS, rel=0.1)
    assert "slow_step" not in rows
    assert source["figures"]["one_off_us"] == approx(340 * MS, rel=0.1)
    assert "compiling for the first time (fresh)" in findings(source, "slow_step")[0]["message"]
