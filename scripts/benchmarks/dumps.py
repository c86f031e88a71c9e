"""The XPlane suites of scripts/bench."""

import json
import subprocess
import sys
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
XPROF = Contender(lambda at: [PEERS / "python", "-c", OVERVIEW, *at.iterdir()], 1, b"cols")
XPROF_RS = Contender(lambda at: [PEERS / "xprof-rs", "get_overview", at], 3, b"performance_summary")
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
        two, one = race([convert(2, runs=9), convert(1, runs=9)], [scaled(case, "200M")])
        (large,) = race([convert(runs=3)], [scaled(case, "2000M")])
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
    results = []
    for dump in sorted((CORPUS / "xplane").rglob("*.xplane.pb")):
        ours, rust = race([convert(), XPROF_RS], [dump])
        if ours:
            results.append((ours, rust, dump.relative_to(CORPUS / "xplane").parts[0]))
    if not results:
        sys.exit(f"This suite needs the dumps in {CORPUS}.")
    good = sum(ours.seconds < max(0.05, rust.seconds if rust else 0) for ours, rust, _ in results)
    ours, rust, case = max(results, key=lambda result: result[0].seconds)
    print_heading("Dumps under 50 ms or faster than xprof-rs", "Slowest", "tbforge", "xprof-rs")
    print_row(f"{good} of {len(results)}", f"`{case}`", ours, rust)


SUITES = {suite.__name__: suite for suite in (xplane, scaling, transformer, small)}

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in SUITES:
        sys.exit(f"usage: dumps.py {'|'.join(SUITES)}")
    SUITES[sys.argv[1]]()
