"""The Tensor Tracer suite of scripts/bench: 5,000 tensors by 2,000 steps."""

import subprocess
import sys
from pathlib import Path

from timing import INPUTS, Contender, convert, generator, print_heading, print_row, race, slower

PYTHON = Contender(lambda at: [sys.executable, Path(__file__).with_name("tracer_peer.py"), at], 3)


def main() -> None:
    print_heading("Mode", "Input", "tbforge", "Python", "Python / tbforge", "Memory / input")
    for mode in ("summary", "norm"):
        folder = INPUTS / f"tracer-{mode}"
        if not folder.exists():
            sizes = ["--mode", mode, "--tensors", "5000", "--steps", "2000", "--nan", "1900:2500"]
            command = [*generator("tensor_tracer_large.py"), folder, *sizes]
            subprocess.run(command, check=True, capture_output=True)
        files = list(folder.iterdir())
        megabytes = sum(file.stat().st_size for file in files) / 1e6
        ours, python = race([convert(), PYTHON], files)
        memory = f"{ours.megabytes / megabytes:.1f}" if ours else None
        print_row(f"`{mode}`", f"{megabytes:.0f} MB", ours, python, slower(python, ours), memory)


if __name__ == "__main__":
    main()
