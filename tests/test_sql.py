"""`tbforge sql` over the tables of the report. test_sql_events.py covers `events`."""

import json
import shutil
import statistics

import pytest
from harness import FIXTURES, only_source, tbforge

JAX = FIXTURES / "nvidia" / "jax_stalls"


def ask(path, query, *flags, **options):
    """The rows of the answer, as tuples."""
    done = tbforge("sql", path, "--format", "json", *flags, "--", query, **options)
    return [tuple(row.values()) for row in json.loads(done.stdout)["rows"]]


@pytest.mark.parametrize("folder", ["nvidia/torch_graphs", "tensor_tracer/norm", "xla_dump/text"])
def test_every_table_has_the_rows_of_the_report(folder):
    source = only_source(FIXTURES / folder)
    for name, rows in source["tables"].items():
        expected = [(".", source["name"], *row.values()) for row in rows]
        assert ask(FIXTURES / folder, f'SELECT * FROM "{name}"') == expected, name
    assert dict(ask(FIXTURES / folder, "SELECT name, value FROM figures")) == source["figures"]
    codes = [(finding["code"],) for finding in source["findings"]]
    assert ask(FIXTURES / folder, "SELECT code FROM findings") == codes


def test_a_table_on_demand_is_there_and_nan_is_not_unknown():
    trace = FIXTURES / "tensor_tracer" / "norm"
    values = only_source(trace, "--table", "tensor_values")["tables"]["tensor_values"]
    count = sum(row["value"] == "nan" for row in values)
    assert count > 0
    assert ask(trace, "SELECT count(*) FROM tensor_values WHERE value = 'nan'") == [(count,)]
    assert "take numbers" in (
        tbforge("sql", trace, "SELECT median(value) FROM tensor_values", status=2).stderr
    )


def test_runs_are_told_apart_and_can_be_joined(tmp_path):
    for run in ("before", "job/after"):
        shutil.copytree(JAX, tmp_path / run)
    assert ask(tmp_path, "SELECT run FROM sources") == [("before",), ("job/after",)]
    query = """SELECT count(*), sum(a.self_us = b.self_us) FROM ops a JOIN ops b
               ON (a.placement, a.module, a.name) IS (b.placement, b.module, b.name)
               WHERE a.run = 'before' AND b.run = 'job/after'"""
    count = len(only_source(JAX)["tables"]["ops"])
    assert ask(tmp_path, query) == [(count, count)]
    assert ask(tmp_path / "before", query, tmp_path / "job") == [(count, count)]


def test_a_join_finds_what_sqlite_takes_for_equal():
    query = """WITH wanted(step) AS (VALUES (2), (3.0), ('4'), (NULL), ('x'))
               SELECT steps.step FROM wanted CROSS JOIN steps USING (step)"""
    assert ask(JAX, query) == [(2,), (3,), (4,)]
    query = """SELECT count(*) FROM steps a CROSS JOIN steps b
               ON b.host = upper(a.host) COLLATE NOCASE AND a.step = b.step"""
    assert ask(JAX, query) == ask(JAX, "SELECT count(*) FROM steps")


def test_stored_reports_have_the_tables(tmp_path):
    tbforge("convert", JAX, "--out", tmp_path / "kept")
    (stored,) = tmp_path.rglob("report.pb")
    assert ask(stored, "SELECT * FROM steps") == ask(JAX, "SELECT * FROM steps")
    shutil.copy(stored, tmp_path / "main.pb")
    assert ask(stored, "SELECT run FROM sources", tmp_path / "main.pb")[1] == ("main.pb",)
    assert ask(tmp_path, "SELECT run FROM sources WHERE run = 'kept'") == [("kept",)]


@pytest.mark.parametrize(
    "statement",
    [
        "ATTACH 'new.db' AS other",
        "VACUUM INTO 'new.db'",
        "CREATE TABLE t(x)",
        "CREATE TEMP TABLE t(x)",
        "DELETE FROM ops",
        "UPDATE sqlite_master SET name = 'x'",
        "PRAGMA temp_store_directory = '.'",
        "SELECT 1; VACUUM INTO 'new.db'",
        "SELECT load_extension('absent')",
    ],
)
def test_it_only_reads(statement, tmp_path):
    done = tbforge("sql", FIXTURES / "hlo_profile", statement, status=2, cwd=tmp_path)
    assert done.stdout == ""
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT * FROM step", "no such table: step; the nearest are steps,"),
        ("SELECT 1,\n  s.duration FROM steps s", "line 2, column 3: no such column: s.duration"),
        ("SELECT duration FROM steps", "the nearest are duration_us,"),
        ('SELECT "slef_us" FROM ops', "the nearest are self_us,"),
        ("SELECT layer FROM events", "the nearest are scope,"),
        ('SELECT 1 FROM events WHERE kind = "copy"', "Text takes single quotes"),
        (".tables", "--schema lists the tables"),
        ("-- a comment\nSELECT nothing_here", "line 2"),
        ("SELECT 1; SELECT 2", "one query at a time"),
        ("/* nothing */", "the query is empty"),
        ("SELECT 'a' REGEXP '('", "REGEXP: missing )"),
        ("SELECT percentile(1, 101)", "from 0 to 100"),
    ],
)
def test_a_mistake_is_explained(query, message):
    done = tbforge("sql", JAX, query, "--format", "csv", status=2)
    assert (done.stdout, message in done.stderr) == ("", True), done.stderr


def test_input_that_cannot_be_read_is_no_mistake_in_the_query(tmp_path):
    (tmp_path / "host.xplane.pb").write_bytes(b"\xff" * 99)
    assert "no such" not in tbforge("sql", tmp_path, "SELECT * FROM ops", status=3).stderr


def test_the_added_functions():
    times = [row["duration_us"] for row in only_source(JAX)["tables"]["steps"]]
    ninetieth = statistics.quantiles(times, n=10, method="inclusive")[-1]
    query = """SELECT median(t), percentile(t, 90), percentile(t, 100), stddev(t), median(NULL),
               'gemm_64' REGEXP 'm_\\d+$' FROM (SELECT duration_us AS t FROM steps)"""
    expected = (statistics.median(times), ninetieth, max(times), statistics.stdev(times), None, 1)
    assert ask(JAX, query) == [pytest.approx(expected)]


def test_formats_keep_names_as_text_and_the_query_may_come_from_stdin():
    query = "-- why\nSELECT '=a|<b>' || char(27) AS x, 1234567.25 AS x, NULL AS y; -- done"

    def printed(name):
        return tbforge("sql", FIXTURES / "hlo_profile", "--format", name, input=query).stdout

    assert printed("csv") == "x,x:2,y\n'=a|<b>\\x1b,1234567.25,\n"
    assert printed("text").split() == ["x", "x:2", "y", "=a|<b>\\x1b", "1234567.25", "-"]
    assert "<b>" not in printed("markdown").replace("\\<", "")
    assert printed("markdown").replace("\\|", "").splitlines()[2].count("|") == 4
    assert json.loads(printed("json")) == {
        "schema_version": 1,
        "columns": ["x", "x:2", "y"],
        "rows": [{"x": "=a|<b>\x1b", "x:2": 1234567.25, "y": None}],
    }


def test_the_schema_has_units():
    listing = tbforge("sql", JAX, "--schema").stdout
    assert ["self_us", "us"] in [line.split()[:2] for line in listing.splitlines()]
    rows = json.loads(tbforge("sql", JAX, "--schema", "--format", "json").stdout)["rows"]
    assert {row["table_name"] for row in rows} >= set(only_source(JAX)["tables"])


def test_every_column_has_a_meaning():
    assert ask(FIXTURES, "SELECT table_name, column_name FROM columns WHERE meaning IS NULL") == []
