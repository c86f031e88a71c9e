import json

import pytest
from harness import CORPUS, only_source
from query_harness import tree

CASES = sorted(CORPUS.glob("hlo_profile/*/expected.json"))


@pytest.mark.parametrize("expected", CASES, ids=lambda path: path.parent.name)
def test_every_figure_matches(expected):
    source = only_source(expected.parent)
    computations, instructions = [], []
    for number, execution in enumerate(json.loads(expected.read_text())["executions"]):
        for block in execution["computations"]:
            key = {"execution": number, "computation": block["name"]}
            computations.append(key | {"is_entry": block["is_entry"]} | block["total"])
            instructions += [key | row for row in block["instructions"]]
    for name, wanted in ("hlo_computations", computations), ("hlo_instructions", instructions):
        for row, want in zip(source["tables"][name], wanted, strict=True):
            assert {key: row[key] for key in want} == pytest.approx(want)
    assert "hlo_total_mismatch" not in [finding["code"] for finding in source["findings"]]


def test_nested_loops_count_once(corpus):
    log = corpus / "hlo_profile/nested_while/log.txt"
    totals = [row for row in only_source(log)["tables"]["hlo_computations"] if row["is_entry"]]
    for step, total in enumerate(totals):
        root = tree(log, "scope", "-step", step)
        assert root["total_exec_micros"] == pytest.approx(total["usec"], rel=0.01)
    assert len(totals) == 2
