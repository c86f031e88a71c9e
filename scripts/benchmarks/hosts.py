#!/usr/bin/env python3
"""Times the conversion of one capture with 100 and with 1,000 hosts, and takes its peak memory.

Each host has the same 1,000 steps. "Staged" is the path that URLs take, run on file:// URLs:
one `tbforge map` process a dump and a tree of merges, without a network. Its memory is that of the
largest single process.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from make_inputs import make_steps_dump
from timing import INPUTS, PROGRAM, ROOT, Contender, convert, made, print_heading, print_row, race

HOST_COUNTS = (100, 1000)


def main() -> None:
    dump = made("steps.xplane.pb", lambda target: make_steps_dump(target, 1000))
    os.environ.update(TBFORGE_PROGRAM=str(PROGRAM), PYTHONPATH=str(ROOT / "plugin_meta"))
    package = [sys.executable, "-m", "tbforge"]
    staged = Contender(lambda folder: [*package, "convert", f"file://{folder}", "-j2"], runs=1)
    print_heading("Hosts", "Dumps", "`tbforge convert`", "Staged")
    INPUTS.mkdir(parents=True, exist_ok=True)
    for count in HOST_COUNTS:
        with tempfile.TemporaryDirectory(dir=INPUTS) as scratch:
            hosts = [Path(scratch, f"host{index}.xplane.pb") for index in range(count)]
            for host in hosts:
                shutil.copyfile(dump, host)
            costs = race([convert(runs=3), staged], hosts)
        print_row(f"{count:,}", f"{count * dump.stat().st_size / 1e6:.0f} MB", *costs)


if __name__ == "__main__":
    main()
