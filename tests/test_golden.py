"""The whole output for each shipped fixture. `scripts/golden` writes the expected files anew."""

import gzip
import json
import os
import shutil

import pytest
from harness import FIXTURES, ROOT, tbforge
from tensorboard.backend.event_processing.event_file_loader import RawEventFileLoader
from tensorboard.compat.proto.event_pb2 import Event

GOLDEN = ROOT / "tests" / "golden"
CASES = sorted(
    str(folder.relative_to(FIXTURES))
    for pattern in (
        "sample",
        "hlo_profile",
        "tfprof/files",
        "xplane/*",
        "tensor_tracer/*",
        "xla_dump/*",
        "torch_snapshot",
        "jax_trace/*",
        "torch_trace/*",
        "debugger_v2/function",
        "nvidia/jax_stalls",
        "nvidia/torch_eager",
    )
    for folder in FIXTURES.glob(pattern)
    if folder.is_dir()
)
# What each case is compared with. One that is not listed takes the next case of its folder.
BASELINES = {
    "sample": "xplane/jax",
    "debugger_v2/function": "debugger_v2/eager",
    "nvidia/jax_stalls": "nvidia/jax_graphs",
    "nvidia/torch_eager": "nvidia/torch_graphs",
}
COMMANDS = [
    "convert in --out out",
    "report in",
    "query in scope -order_by micros -max_depth 3",
    "query in code -max_depth 6",
    "diff other in",
    "check in --max-step-time 10ms",
]


def line_of(value):
    return json.dumps(value, ensure_ascii=False)


def report_lines(source):
    """A source's JSON with a line for each row, so that a change makes a small diff."""
    for key, value in source.items():
        if key in ("tables", "trees"):
            for name, rows in value.items():
                yield f"{key}.{name}: {line_of(list(rows[0]) if rows else [])}"
                yield from (f"  {line_of(list(row.values()))}" for row in rows)
        elif isinstance(value, list | dict):
            items = value.items() if isinstance(value, dict) else value
            yield from (f"{key}: {line_of(item)}" for item in items)
        else:
            yield f"{key}: {line_of(value)}"


def overview_lines(blob):
    """What only the tab is told. The rows themselves are those of the report."""
    for key, value in json.loads(gzip.decompress(blob)).items():
        for item in value if isinstance(value, list) else [value]:
            for column in item.get("columns", []) if key == "tables" else []:
                del column["values"]
            if key in ("tables", "trees"):
                del item["crc32"]  # The packed bytes depend on the version of the compressor.
            yield f"  {key}: {line_of(item)}"


def tag_lines(event_file):
    steps = {}
    for record in RawEventFileLoader(str(event_file)).Load():
        event = Event.FromString(record)
        for value in event.summary.value:
            steps.setdefault(value.tag, []).append(event.step)
            if value.tag == "tbforge/overview":
                yield from overview_lines(value.tensor.string_val[0])
    for tag, numbers in steps.items():
        yield f"{tag}: {len(numbers)} from step {numbers[0]} to {numbers[-1]}"


def transcript(folder):
    for command in COMMANDS:
        done = tbforge(*command.split(), status=None, cwd=folder)
        yield f"$ tbforge {command}\n{done.stdout}{done.stderr}[status {done.returncode}]\n"
    yield "$ tbforge report in --format json"
    done = tbforge("report", "in", "--format", "json", cwd=folder)
    for source in json.loads(done.stdout)["sources"]:
        yield from report_lines(source)
    for event_file in sorted((folder / "out").rglob("*tfevents*")):
        yield f"\nThe tags in {event_file.parent.relative_to(folder)}"
        yield from tag_lines(event_file)


def baseline_of(case):
    alike = [other for other in CASES if other.split("/")[0] == case.split("/")[0]]
    return BASELINES.get(case, alike[(alike.index(case) + 1) % len(alike)])


def cut_short(folder):
    """Makes a baseline for the only case of its kind: it lacks a file, or half of the only one."""
    *others, last = sorted(file for file in folder.rglob("*") if file.is_file())
    if others:
        last.unlink()
    else:
        lines = last.read_bytes().splitlines(keepends=True)
        last.write_bytes(b"".join(lines[: len(lines) // 2]))


@pytest.mark.parametrize("case", CASES)
def test_the_output_is_the_golden_one(case, tmp_path):
    shutil.copytree(FIXTURES / case, tmp_path / "in")
    shutil.copytree(FIXTURES / baseline_of(case), tmp_path / "other")
    if baseline_of(case) == case:
        cut_short(tmp_path / "other")
    output = "\n".join(transcript(tmp_path)) + "\n"
    golden = GOLDEN / f"{case.replace('/', '-')}.txt"
    if os.environ.get("TBFORGE_WRITE_GOLDEN"):
        golden.write_text(output)
    assert output == golden.read_text(), "If the change is meant, run scripts/golden."
