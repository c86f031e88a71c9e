"""Compares every recorded tfprof query: text, result tree, timelines and pprof files."""

import json
import re

import pytest
from harness import CORPUS
from query_harness import events, pprof_samples, query, table, walk

# The tables that tbforge corrects: tfprof's text, and the right one. The third correction is in
# check_advice. A profile has lost the output slots, so from one the first two stay as they were.
WRONG_SLOT = {
    ("while_loop", "q04"): ("Tanh, 0:16x1)", "Tanh, 0:16x24)"),
    ("while_loop", "q26"): (
        "0:16x1\t(run*5|defined*1)\texec_time: 6us",
        "0:16x24\t(run*5|defined*1)\texec_time: 6us",
    ),
}
SUMMED_TWICE = {("while_loop", "q25"): ("729.22k", "364.61k")}


def cases():
    for queries in sorted(CORPUS.glob("tfprof/*/queries.tsv")):
        for row in queries.read_text().splitlines():
            name, line = row.split("\t")
            yield pytest.param(queries.parent, name, line, id=f"{queries.parent.name}-{name}")


def flags(inputs, from_profile):
    checkpoint = f"--checkpoint_path={inputs}/model.ckpt"
    if from_profile:
        return [f"--profile_path={inputs}/profile.pb", checkpoint]
    steps = ",".join(f"{inputs}/run_meta_{step}" for step in range(3))
    files = [f"--graph_path={inputs}/graph.pbtxt", f"--op_log_path={inputs}/tfprof_log"]
    return [*files, f"--run_meta_path={steps}", checkpoint]


def canonical(value):
    """Proto3's JSON leaves out zeros and writes integers as strings."""
    if isinstance(value, list):
        return [canonical(item) for item in value]
    if isinstance(value, dict):
        return {key: canonical(item) for key, item in value.items() if item not in (0, [], {})}
    return int(value) if isinstance(value, str) and re.fullmatch(r"-?\d+", value) else value


def without_shapes(root):
    for node in walk(root):
        for item in [node, *node.get("graph_nodes", [])]:
            item["input_shapes"] = sorted(item.get("input_shapes", []))
    return root


def tables(text):
    return re.findall(r"^Profile:\n.*?(?=\nDoc:|\Z)", text, re.S | re.M)


def spans(path):
    kept = [event for event in events(path) if event["ph"] in "XMC"]
    for event in kept:
        event["args"] = {key: value for key, value in event["args"].items() if value != "N/A"}
    return sorted(json.dumps(event, sort_keys=True) for event in kept)


def flows(path):
    kept = [event for event in events(path) if event["ph"] in "st"]
    return sorted(json.dumps(event | {"id": 0}, sort_keys=True) for event in kept)


def checkers(text):
    blocks = re.split(r"^(\w+Checker):\n", text, flags=re.MULTILINE)[1:]
    return dict(zip(blocks[::2], (block.strip() for block in blocks[1::2]), strict=True))


def check_advice(ours, theirs):
    def without_scope_times(text):
        return checkers(re.sub(r"(graph node: \S+), .*", r"\1", text))

    assert without_scope_times(ours) == without_scope_times(theirs)
    assert "graph node" in ours
    assert not re.search(r"graph node: .*total: 0us", ours)


def check_files(folder, expected, name):
    written = [
        path for path in expected.glob(f"{name}.*") if re.search("timeline_|pprof$", path.name)
    ]
    for path in written:
        ours = folder / path.name
        if path.suffix == ".pprof":
            assert pprof_samples(ours) == pprof_samples(path)
        elif path.parts[-3] == "while_loop" and name == "q37":
            # tfprof drops an op that starts in the same microsecond as another.
            runs = [{(e["name"], e["ts"]) for e in events(p) if "ts" in e} for p in (ours, path)]
            assert runs[0] >= runs[1]
        else:
            assert spans(ours) == spans(path)
            assert flows(ours) == flows(path)
    if (report := expected / f"{name}.report").exists():
        assert table((folder / report.name).read_text()) == table(report.read_text())


@pytest.mark.parametrize("from_profile", [False, True], ids=["files", "profile"])
@pytest.mark.parametrize(("model", "name", "line"), list(cases()))
def test_recorded_query(model, name, line, from_profile, tmp_path):
    expected = model / "expected"

    def recorded(suffix):
        own = expected / f"{name}.from_profile{suffix}"
        return own if from_profile and own.exists() else expected / f"{name}{suffix}"

    def ask(*extra, **options):
        script = line.replace(" ; ", "\n") + "\n"
        start_up = flags(model / "inputs", from_profile)
        return query(*start_up, *extra, input=script, cwd=tmp_path, **options)

    theirs = recorded(".txt").read_text()
    if line == "advise":
        check_advice(ask().stdout, theirs)
        return
    result = json.loads(recorded(".json").read_text()) if recorded(".json").exists() else {}
    if not theirs and recorded(".err").exists():
        done = ask(status=2)
        assert (done.stdout, done.stderr.count("E: ")) == ("", 1)
        return

    case = (model.name, name)
    if correction := (SUMMED_TWICE if from_profile else SUMMED_TWICE | WRONG_SLOT).get(case):
        assert correction[0] in theirs
        theirs = theirs.replace(*correction)
    assert tables(ask().stdout) == tables(theirs)
    check_files(tmp_path, expected, name)
    if result and case not in SUMMED_TWICE:
        last = json.loads(ask("--format", "json").stdout.splitlines()[-1])
        if not from_profile:
            last, result = without_shapes(last), without_shapes(result)
        assert canonical(last) == canonical(result)
