"""The PyTorch suite of scripts/bench: 200 MB and 2 GB made from a real trace of an H200."""

from pathlib import Path

from make_inputs import make_long_trace
from timing import ROOT, Contender, convert, fixture, made, print_heading, print_row, race, slower

PYTHON = ROOT / ".venv-peers" / "bin" / "python"
BREAK_DOWN = (
    "import sys; from hta.trace_analysis import TraceAnalysis;"
    "print(TraceAnalysis(trace_dir=sys.argv[1]).get_temporal_breakdown(visualize=False).columns)"
)
LOAD = "import json, sys; json.load(open(sys.argv[1] + '/200.pt.trace.json'))"


def trace_of(megabytes: int) -> Path:
    source = fixture("nvidia/torch_eager", "*.json.gz")
    name = f"{megabytes}.pt.trace.json"
    return made(name, lambda target: make_long_trace(source, target, megabytes * 10**6))


def main() -> None:
    contenders = [
        convert(),
        Contender(lambda at: [PYTHON, "-c", BREAK_DOWN, at], 3, b"compute_time"),
        Contender(lambda at: [PYTHON, "-c", LOAD, at], 3),
        convert(runs=3, files=[trace_of(2000)]),
    ]
    ours, holistic, load, large = race(contenders, [trace_of(200)])
    print_heading("Program", "Cost", "Time / tbforge's")
    print_row("tbforge, 200 MB", ours, slower(ours, ours))
    print_row("Holistic Trace Analysis", holistic, slower(holistic, ours))
    print_row("`json.load`", load, slower(load, ours))
    print_row("tbforge, 2 GB", large, slower(large, ours))


if __name__ == "__main__":
    main()
