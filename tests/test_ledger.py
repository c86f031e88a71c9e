"""What must hold of the time in every recorded profile."""

import json
from collections import Counter

import pytest
from harness import FIXTURES, ROOT, column, only_source, report, tbforge
from pytest import approx
from xspace import MS, Space, launch, mark


@pytest.mark.parametrize("folder", ["nvidia", "xplane", "trace_json"])
def test_the_ledger_of_each_fixture_balances(folder):
    sources = [one for one in report(FIXTURES / folder) if one["tables"].get("steps")]
    assert sources
    for source in sources:
        tables, figures = source["tables"], source["figures"]
        booked = Counter()
        for row in tables["ledger"]:
            booked[row["host"], row["step"]] += row["time_us"]
        for row in tables["steps"]:
            booked[row["host"], row["step"]] -= row["wall_us"]
        assert list(booked.values()) == approx([0] * len(booked), abs=1e-3)
        assert sum(column(source, "opportunities", "saving_us")) < figures["mean_step_period_us"]
        assert figures.get("replay_error_percent", 0) <= 3


@pytest.mark.parametrize(
    "name", ["load", "data: load", "Data:Load", "body", "item", "then", "gradients", "replica"]
)
def test_a_users_name_changes_only_names(name, tmp_path):
    space = Space()
    python = space.host.line("python")
    for step in range(5):
        at = 15 * MS * step
        python.add(name, at, 5 * MS).add("PjitFunction(step)", at + 5 * MS, 10)
        op = f"jit(step)/{name.replace(':', '')}/dot:dot"
        launch(space, step + 1, at + 5 * MS + 2, "gemm", at + 5 * MS + 10, 9 * MS, tf_op=op)
        mark(space, step, at, 15 * MS)
    source = only_source(space.write(tmp_path))
    assert column(source, "opportunities", "subject")[0] == name
    assert column(source, "scopes", "scope") == [name.replace(":", "")]


@pytest.mark.parametrize("scope", ["jvp(/encoder)", "jvp(a//b)", "jvp(a/)", "jvp(/)", "./model"])
def test_the_costliest_scope_is_a_row_whatever_its_slashes(scope, tmp_path):
    space = Space()
    for step in range(3):
        at = 10 * MS * step
        launch(space, step + 1, at + 2, "gemm", at + 10, 9 * MS, tf_op=f"jit(f)/{scope}/dot:dot")
        mark(space, step, at, 10 * MS)
    source = only_source(space.write(tmp_path))
    innermost = max(column(source, "scopes", "scope"), key=len)
    assert source["headline"].endswith(f"The costliest scope is {innermost}")


def test_the_page_of_findings_is_that_of_the_rules():
    assert tbforge("internal", "findings").stdout == (ROOT / "docs" / "findings.md").read_text()


def test_the_page_lists_every_finding_of_the_fixtures():
    page = (ROOT / "docs" / "findings.md").read_text()
    pair = FIXTURES / "nvidia" / "torch_compiled", FIXTURES / "nvidia" / "torch_eager"
    compared = json.loads(tbforge("diff", *pair, "--format", "json").stdout)
    sources = report(FIXTURES) + compared["sources"]
    codes = {finding["code"] for source in sources for finding in source["findings"]}
    assert {"input_bound", "out_of_memory", "first_nonfinite", "regression"} <= codes
    assert not {code for code in codes if f"| `{code}` |" not in page}
