"""The XPlane suites of scripts/bench."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import (
    CORPUS,
    INPUTS,
    PEERS,
    PROGRAM,
    ROOT,
    Contender,
    convert,
    generator,
    larger,
    print_heading,
    print_row,
    race,
    slower,
)

SCALED = ["tf219_keras_compute_bound", "gpu_v100_multi_worker", "tpu_v6e_jax"]
OVERVIEW = (
    "import sys; from xprof.convert.raw_to_tool_data import xspace_to_tool_data;"
    "print(xspace_to_tool_data(sys.argv[1:], 'overview_page', {})[0][:999])"
)
XPROF = Contender(lambda at: [PEERS / "python", "-c", OVERVIEW, *at.iterdir()], 3, b"cols")
XPROF_RS = Contender(lambda at: [PEERS / "xprof-rs", "get_overview", at], 9, b"performance_summary")
FLOOR = Contender(lambda at: [PROGRAM.with_name("decode_benchmark"), *at.iterdir()])


def scaled(case: str, size: str) -> Path:
    target = INPUTS / f"{case}-{size}.xplane.pb"
    if not target.exists():
        command = generator("xplane_large.py")
        source = min((CORPUS / "xplane" / case).rglob("*.xplane.pb"))
        unfinished = target.with_suffix(".tmp")
        subprocess.run([*command, source, unfinished, size], check=True, capture_output=True)
        unfinished.rename(target)
    return target


def xplane() -> None:
    print_heading(
        "200 MB from", "tbforge", "xprof-rs", "XProf", "Floor", "xprof-rs / tbforge",
        "XProf / tbforge", "tbforge / floor",
    )  # fmt: skip
    for case in SCALED:
        ours, rust, xprof, floor = race([convert(), XPROF_RS, XPROF, FLOOR], [scaled(case, "200M")])
        ratios = slower(rust, ours), slower(xprof, ours), slower(ours, floor)
        print_row(f"`{case}`", ours, rust, xprof, floor, *ratios)


def scaling() -> None:
    print_heading("Scaled from", "1 job / 2 jobs, 200 MB", "2 GB", "2 GB / 200 MB, time")
    for case in SCALED:
        tenfold = convert(files=[scaled(case, "2000M")])
        two, one, large = race([convert(2), convert(1), tenfold], [scaled(case, "200M")])
        speedup = f"{one.seconds / two.seconds:.2f}" if one and two else None
        print_row(f"`{case}`", speedup, large, slower(large, two))


def transformer() -> None:
    dump = INPUTS / "transformer.xplane.pb"
    if not dump.exists():
        INPUTS.mkdir(parents=True, exist_ok=True)
        subprocess.run([PEERS / "python", ROOT / "scripts/record/transformer.py", dump], check=True)
    ours, rust = race([convert(), XPROF_RS], [dump])
    table = subprocess.check_output([PROGRAM, "report", dump, "--format=json", "--table=ops"])
    ops = len(json.loads(table)["sources"][0]["tables"]["ops"])
    print_heading("Dump", "tbforge", "xprof-rs", "Time ratio", "Memory ratio")
    about = f"{dump.stat().st_size / 1e6:.0f} MB, {ops:,} distinct ops"
    print_row(about, ours, rust, slower(rust, ours), larger(rust, ours))


def small() -> None:
    cases = CORPUS / "xplane"
    dumps = sorted(set(cases.rglob("*.xplane.pb")) - set(cases.glob("corrupt*/**/*")))
    if not dumps:
        sys.exit(f"This suite needs the dumps in {CORPUS}.")
    print_heading("Not under 50 ms, nor faster than xprof-rs", "tbforge", "xprof-rs")
    others = []
    for dump in dumps:
        ours, rust = race([convert(), XPROF_RS], [dump])
        if ours and ours.seconds < max(0.05, rust.seconds if rust else 0):
            others.append(ours)
        else:
            print_row(f"`{dump.relative_to(cases).parts[0]}`, `{dump.name}`", ours, rust)
    slowest = max(others, key=lambda cost: cost.seconds, default=None)
    print(f"\nThe other {len(others)} dumps are. The slowest of them takes {slowest}.")


def rerun() -> None:
    """Spoils each dump but keeps its size and time, so a re-run that reads one fails."""
    (sample,) = (ROOT / "tests" / "fixtures" / "sample").rglob("*.xplane.pb")

    def timed(logdir: str) -> tuple[str, str]:
        began = time.perf_counter()
        said = subprocess.check_output([PROGRAM, "convert", logdir, "--jobs", "2"], text=True)
        summary = next(line for line in said.splitlines() if line.startswith("Sources:"))
        return f"{time.perf_counter() - began:.2f} s", summary

    INPUTS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=INPUTS) as logdir:
        dumps = [Path(logdir, f"plugins/profile/{i}/host.xplane.pb") for i in range(1000)]
        for dump in dumps:
            dump.parent.mkdir(parents=True)
            shutil.copyfile(sample, dump)
        print_heading("1,000 captures", "Time", "Result")
        print_row("First run", *timed(logdir))
        for dump in dumps:
            before = dump.stat()
            dump.write_bytes(b"\xff" * before.st_size)
            os.utime(dump, ns=(before.st_atime_ns, before.st_mtime_ns))
        print_row("Re-run", *timed(logdir))


SUITES = {suite.__name__: suite for suite in (xplane, scaling, transformer, small, rerun)}

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in SUITES:
        sys.exit(f"usage: dumps.py {'|'.join(SUITES)}")
    SUITES[sys.argv[1]]()
