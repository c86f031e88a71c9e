"""Real dumps of JAX on an H200, from scripts/record/nvidia.py, against the clocks of their runs."""

import json
from statistics import median

import pytest
from harness import FIXTURES, column, findings, only_source, tbforge
from pytest import approx

NVIDIA = FIXTURES / "nvidia"


def truth(case):
    return json.loads((NVIDIA / f"{case}.json").read_text())


def scopes(source):
    return {row["scope"]: row["total_us"] for row in source["tables"]["scopes"]}


@pytest.mark.parametrize("case", ["jax_graphs", "jax_no_graphs", "jax_scan_graphs"])
def test_steps_agree_with_the_clock(case):
    source = only_source(NVIDIA / case)
    assert source["figures"]["step_time_us"] == approx(median(truth(case)["step_us"]), rel=0.02)
    assert all(column(source, "steps", "is_complete"))


@pytest.mark.parametrize(("model", "tolerance"), [("jax", 0.015), ("jax_scan", 0.04)])
def test_graphs_give_the_layers_that_plain_launches_give(model, tolerance):
    inferred = only_source(NVIDIA / f"{model}_graphs")
    stated = scopes(only_source(NVIDIA / f"{model}_no_graphs"))
    large = {scope: us for scope, us in stated.items() if us > 2000}
    assert len(large) >= 4
    assert {scope: scopes(inferred)[scope] for scope in large} == approx(large, rel=tolerance)
    assert inferred["figures"]["op_coverage_percent"] > 99
    assert any("inferred from their name" in note["message"] for note in inferred["diagnostics"])


def test_truncation_is_found_although_the_dump_does_not_mention_it():
    source = only_source(NVIDIA / "jax_truncated")
    assert column(source, "steps", "is_complete") == [True] * 2 + [False] * 6
    assert source["findings"][0]["code"] == "truncated_profile"
    whole = only_source(NVIDIA / "jax_graphs")["figures"]["device_time_us"]
    assert source["figures"]["device_time_us"] == approx(whole, rel=0.01)


def test_rare_stalls_show_in_the_mean():
    source, clocks = only_source(NVIDIA / "jax_stalls"), truth("jax_stalls")
    period = clocks["wall_us"] / clocks["steps"]
    assert source["figures"]["mean_step_period_us"] == approx(period, rel=0.02)
    assert [finding["step"] for finding in findings(source, "slow_step")] == [4, 9]
    tbforge("check", NVIDIA / "jax_stalls", "--max-step-time", "15ms")
    tbforge("check", NVIDIA / "jax_stalls", "--max-mean-step-period", "15ms", status=1)
    tbforge("check", NVIDIA / "jax_stalls", "--max-stall", "40", status=1)
