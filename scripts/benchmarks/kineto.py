"""The PyTorch suite of scripts/bench: 200 MB and 2 GB made from a real trace of an A100."""

import subprocess
from pathlib import Path

from timing import (
    CORPUS,
    INPUTS,
    ROOT,
    Contender,
    convert,
    generator,
    print_heading,
    print_row,
    race,
    slower,
)

PYTHON = ROOT / ".venv-peers" / "bin" / "python"
BREAK_DOWN = (
    "import sys; from hta.trace_analysis import TraceAnalysis;"
    "print(TraceAnalysis(trace_dir=sys.argv[1]).get_temporal_breakdown(visualize=False).columns)"
)
LOAD = "import json, sys; json.load(open(sys.argv[1] + '/large.pt.trace.json'))"


def trace_of(size: str) -> Path:
    trace = INPUTS / f"kineto-{size}" / "large.pt.trace.json"
    if not trace.exists():
        trace.parent.mkdir(parents=True, exist_ok=True)
        source = CORPUS / "kineto" / "a100_ddp_2024" / "nccl_data.json.gz"
        command = [*generator("kineto_large.py"), source, trace, size]
        subprocess.run(command, check=True, capture_output=True)
    return trace


def main() -> None:
    contenders = [
        convert(),
        Contender(lambda at: [PYTHON, "-c", BREAK_DOWN, at], 3, b"compute_time"),
        Contender(lambda at: [PYTHON, "-c", LOAD, at], 3),
        convert(runs=3, files=[trace_of("2G")]),
    ]
    ours, holistic, load, large = race(contenders, [trace_of("200M")])
    print_heading("Program", "Cost", "Time / tbforge's")
    print_row("tbforge, 200 MB", ours, slower(ours, ours))
    print_row("Holistic Trace Analysis", holistic, slower(holistic, ours))
    print_row("`json.load`", load, slower(load, ours))
    print_row("tbforge, 2 GB", large, slower(large, ours))


if __name__ == "__main__":
    main()
