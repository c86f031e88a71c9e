"""The table `events` of `tbforge sql`, and the questions of docs/sql.md."""

import json
import re
import shutil

import pytest
from harness import FIXTURES, ROOT, check_corpus, only_source, tbforge
from pytest import approx
from test_kineto import two_ranks
from test_sql import ask
from torch_traces import MS, event, job, kernel, write

NVIDIA = FIXTURES / "nvidia"
QUESTIONS = re.findall(r"```sql\n(.*?)```", (ROOT / "docs" / "sql.md").read_text(), re.DOTALL)


def test_the_checks_of_the_corpus_hold(corpus):
    check_corpus("sql")


@pytest.mark.parametrize(
    "folder", ["nvidia/jax_convnet", "nvidia/torch_eager", "xplane/jax", "xplane/functions"]
)
def test_the_events_of_an_op_add_up_to_its_row(folder):
    query = """WITH sums AS (SELECT module, op AS name, sum(self_us) AS us, sum(flops) AS work
                             FROM events WHERE op NOT NULL GROUP BY module, op),
                    wanted AS (SELECT module, name, sum(self_us + ifnull(compile_us, 0)) AS us,
                               sum(ifnull(flops, nullif(matmul_flops, 0))) AS work
                               FROM ops GROUP BY module, name)
               SELECT a.us, a.work, b.us, b.work FROM wanted a
               LEFT JOIN sums b ON a.name = b.name AND a.module IS b.module"""
    rows = ask(FIXTURES / folder, query)
    assert len(rows) > 3
    for row in rows:
        assert row[2:] == approx(row[:2], abs=1e-3)


@pytest.mark.parametrize("folder", ["nvidia/jax_scan_graphs", "nvidia/jax_convnet"])
def test_the_flops_of_a_product_are_at_its_kernel_and_not_at_its_memset(folder):
    query = "SELECT kind, sum(flops) FROM events GROUP BY kind HAVING sum(flops) > 1e6"
    assert [kind for kind, _ in ask(FIXTURES / folder, query)] == ["kernel"]


def test_each_launch_of_xlas_has_its_name():
    query = "SELECT count(*), count(name) FROM events WHERE kind = 'launch'"
    ((launches, named),) = ask(FIXTURES / "nvidia/jax_convnet", query)
    assert launches == named > 0


def test_each_event_has_its_host_step_and_launch(tmp_path):
    write(tmp_path, job(first_step=7, steps=2))
    query = """SELECT host, device, track, kind, name, op, cause, step, start_us, duration_us,
               launched_us FROM events WHERE step = 8 AND name IN ('gemm', 'cudaLaunchKernel')
               ORDER BY start_us LIMIT 2"""
    thread = ("rank0", None, "Thread 1")
    stream = ("rank0", "GPU:0", "Stream 7")
    assert ask(tmp_path, query) == [
        (*thread, "launch", "cudaLaunchKernel", "cudaLaunchKernel", "launch", 8, 12_206, 5, None),
        (*stream, "kernel", "gemm", "aten::mm", "compute", 8, 12_221, 10 * MS, 12_206),
    ]


def test_a_kernel_that_runs_late_keeps_the_step_that_launched_it(tmp_path):
    events = []
    for step in range(4):
        events.append(event("user_annotation", f"ProfilerStep#{step}", 100 * step, 80))
        events += kernel("aten::mm", "gemm", 100 * step + 1, 50 + 1000 * step, 1000)
        events.append(event("user_annotation", "load", 100 * step + 85, 10))
    write(tmp_path, events)
    query = "SELECT step FROM events WHERE name = '{}' ORDER BY start_us"
    assert ask(tmp_path, query.format("gemm")) == [(0,), (1,), (2,), (3,)]
    assert ask(tmp_path, query.format("load")) == [(1,), (2,), (3,), (None,)]


def test_hosts_of_one_name_are_named_as_in_the_tables(tmp_path):
    for process, case in enumerate(["jax_convnet", "jax_stalls"]):
        shutil.copytree(NVIDIA / case, tmp_path / f"process{process}")
    query = "SELECT host, count(*) FROM events WHERE kind = 'kernel' GROUP BY host"
    apart = [count for process in sorted(tmp_path.iterdir()) for _, count in ask(process, query)]
    hosts = sorted({row["host"] for row in only_source(tmp_path, "--join")["tables"]["steps"]})
    assert ask(tmp_path, query, "--join") == list(zip(hosts, apart, strict=True))


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    logs = tmp_path_factory.mktemp("runs")
    two_ranks(logs / "ranks")
    write(logs / "long", job(steps=12))
    shutil.copytree(NVIDIA / "jax_convnet", logs / "jax")
    return logs


def both_ways(runs, query):
    """The answer with the table's own filtering and sorting, and with SQLite's."""
    plain = "WITH copy AS MATERIALIZED (SELECT * FROM events) " + query.replace("events", "copy")
    return ask(runs, query), ask(runs, plain)


@pytest.mark.parametrize(
    "condition",
    [
        "host = 'rank1' AND step = 3",
        "run = 'long' AND step > 2.5 AND step <= '9'",
        "step IN (1, 4) AND kind IN ('launch', 'copy', 'function')",
        "kind = 'KERNEL' COLLATE NOCASE AND track = 'Stream 8'",
        "start_us >= 12221 AND start_us < 24421",
        "end_us > 15000 AND start_us <= 15000",
        "end_us = 22221 OR step = 5 OR start_us = (SELECT max(start_us) FROM events)",
        "step < 'x' AND start_us > -1e300",
    ],
)
def test_a_condition_that_is_pushed_down_finds_the_same_events(runs, condition):
    query = f"SELECT count(*), round(sum(start_us), 1) FROM events WHERE {condition}"
    ours, sqlites = both_ways(runs, query)
    assert ours == sqlites
    assert ours[0][0] > 0


@pytest.mark.parametrize(
    "columns", ["name", "step", "host, step", "step, scope", "device, step, kind, name", "run, op"]
)
def test_the_tables_own_order_gives_the_same_groups(runs, columns):
    query = f"""SELECT {columns}, count(*), round(sum(duration_us), 3) FROM events
                GROUP BY {columns} ORDER BY {columns}"""
    ours, sqlites = both_ways(runs, query)
    assert ours == sqlites
    assert "B-TREE" not in str(ask(runs / "long", f"EXPLAIN QUERY PLAN {query}"))


def test_a_stored_report_says_that_events_need_the_dump(tmp_path):
    write(tmp_path / "live", job())
    tbforge("convert", tmp_path / "live", "--out", tmp_path / "kept")
    query = "SELECT count(*) FROM events WHERE kind = 'kernel'"
    done = tbforge("sql", tmp_path / "kept", query, status=3)
    assert (done.stdout, "needs the dump" in done.stderr) == ("", True)
    (stored,) = tmp_path.rglob("report.pb")
    done = tbforge("sql", stored, tmp_path / "live", query, "--format=json", status=3)
    assert "report.pb: the table events needs the dump" in done.stderr
    assert json.loads(done.stdout)["rows"] == [{"count(*)": 12}]
    assert ask(stored, query + " AND run = 'live'", tmp_path / "live") == [(12,)]
    assert "has none" in tbforge("sql", FIXTURES / "hlo_profile", query, status=3).stderr


def training(gemm_us):
    """Three steps of 1 ms with a product and a tiny kernel in one layer. One product is slow."""
    events = []
    shapes = {"Input Dims": [[100, 100], [100, 100]], "Input type": ["float", "float"]}
    for step, at in enumerate([0, 1000, 2000]):
        is_slow = step == 2
        events += [
            event("user_annotation", f"ProfilerStep#{step}", at, 1900 if is_slow else 1000),
            event("python_function", "train.py(7): step", at + 1, 200),
            event("python_function", "nn.Module: Linear_0", at + 2, 100),
            *kernel("aten::relu", "relu", at + 10, at + 30, 4),
        ]
        product = kernel("aten::mm", "gemm", at + 40, at + 60 + step, gemm_us + 900 * is_slow)
        product[0]["args"] |= shapes
        events += product
    return events


def test_the_ten_questions(tmp_path):
    write(tmp_path / "before", training(500))
    write(tmp_path / "after", training(800))
    two_ranks(tmp_path / "ranks")
    assert len(QUESTIONS) == 10
    answers = [ask(tmp_path / "before", question) for question in QUESTIONS[:8]]
    kernels, layers, slowest, spread, tiny, queued, gaps, rates = answers
    assert kernels == [(2400, 3, "train.py:7", "gemm"), (12, 3, "train.py:7", "relu")]
    assert layers == [("Linear_0", "forward", 2412)]
    assert slowest[0][:2] == (2, "compute")
    assert sum(row[3] for row in slowest) == approx(1900)
    assert spread[0] == (500, 1400, "gemm")
    assert tiny == [("Linear_0", 3)]
    assert queued == [(0, 15), (1, 15.5), (2, 16)]
    assert gaps[0] == (1, 470, "relu")
    assert rates == [("train.py:7", approx(3 * 2e6 / 2412 / 1e6))]
    assert ask(tmp_path / "ranks", QUESTIONS[8]) == [("rank1", 12 * MS), ("rank0", 60 * MS)]
    assert ask(tmp_path, QUESTIONS[9])[0] == ("Linear_0", "aten::mm", approx(300))
