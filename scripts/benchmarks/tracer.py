"""The Tensor Tracer suite of scripts/bench: 5,000 tensors by 2,000 steps."""

import sys
from functools import partial
from pathlib import Path

from make_inputs import make_tracer_folder
from timing import Contender, convert, made, print_heading, print_row, race, slower

PYTHON = Contender(lambda at: [sys.executable, Path(__file__).with_name("tracer_peer.py"), at], 3)


def main() -> None:
    print_heading("Mode", "Input", "tbforge", "Python", "Python / tbforge", "Memory / input")
    for mode in ("summary", "norm"):
        make = partial(make_tracer_folder, mode=mode, tensors=5000, steps=2000)
        folder = made(f"tracer-{mode}", make)
        files = list(folder.iterdir())
        megabytes = sum(file.stat().st_size for file in files) / 1e6
        ours, python = race([convert(), PYTHON], files)
        memory = f"{ours.megabytes / megabytes:.1f}" if ours else None
        print_row(f"`{mode}`", f"{megabytes:.0f} MB", ours, python, slower(python, ours), memory)


if __name__ == "__main__":
    main()
