"""The XPlane suites of scripts/bench."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from make_inputs import make_wide_dump
from make_long_dump import make_long_dump, read_dump
from timing import (
    INPUTS,
    PEERS,
    PROGRAM,
    ROOT,
    Contender,
    convert,
    fixture,
    larger,
    made,
    print_heading,
    print_row,
    race,
    slower,
)

OWN_DUMPS = [Path(path) for path in os.environ.get("TBFORGE_BENCH_DUMPS", "").split(":") if path]
SOURCES = {str(path): path for path in OWN_DUMPS} or {
    name: fixture(name) for name in ("sample", "xplane/jax", "nvidia/jax_scan_no_graphs")
}
OVERVIEW = (
    "import sys; from xprof.convert.raw_to_tool_data import xspace_to_tool_data;"
    "print(xspace_to_tool_data(sys.argv[1:], 'overview_page', {})[0][:999])"
)
XPROF = Contender(lambda at: [PEERS / "python", "-c", OVERVIEW, *at.iterdir()], 3, b"cols")
XPROF_RS = Contender(lambda at: [PEERS / "xprof-rs", "get_overview", at], 9, b"performance_summary")
FLOOR = Contender(lambda at: [PROGRAM.with_name("decode_benchmark"), *at.iterdir()])


def scaled(case: str, megabytes: int) -> Path:
    name = f"{case.replace('/', '-')}-{megabytes}.xplane.pb"
    return made(name, lambda target: make_long_dump(SOURCES[case], target, megabytes * 10**6))


def xplane() -> None:
    print_heading(
        "200 MB from", "tbforge", "xprof-rs", "XProf", "Floor", "xprof-rs / tbforge",
        "XProf / tbforge", "tbforge / floor",
    )  # fmt: skip
    for case in SOURCES:
        ours, rust, xprof, floor = race([convert(), XPROF_RS, XPROF, FLOOR], [scaled(case, 200)])
        ratios = slower(rust, ours), slower(xprof, ours), slower(ours, floor)
        print_row(f"`{case}`", ours, rust, xprof, floor, *ratios)


def scaling() -> None:
    print_heading("Scaled from", "1 job / 2 jobs, 200 MB", "2 GB", "2 GB / 200 MB, time")
    for case in SOURCES:
        tenfold = convert(files=[scaled(case, 2000)])
        two, one, large = race([convert(2), convert(1), tenfold], [scaled(case, 200)])
        speedup = f"{one.seconds / two.seconds:.2f}" if one and two else None
        print_row(f"`{case}`", speedup, large, slower(large, two))


def transformer() -> None:
    record = [PEERS / "python", ROOT / "scripts/record/transformer.py"]
    dump = made("transformer.xplane.pb", lambda at: subprocess.run([*record, at], check=True))
    ours, rust = race([convert(), XPROF_RS], [dump])
    table = subprocess.check_output([PROGRAM, "report", dump, "--format=json", "--table=ops"])
    ops = len(json.loads(table)["sources"][0]["tables"]["ops"])
    print_heading("Dump", "tbforge", "xprof-rs", "Time ratio", "Memory ratio")
    about = f"{dump.stat().st_size / 1e6:.0f} MB, {ops:,} distinct ops"
    print_row(about, ours, rust, slower(rust, ours), larger(rust, ours))


def wide_dump() -> Path:
    return made("wide.xplane.pb", lambda target: make_wide_dump(target, 100_000))


def wide() -> None:
    dump = wide_dump()
    ours, rust = race([convert(), XPROF_RS], [dump])
    with tempfile.TemporaryDirectory(dir=INPUTS) as out:
        subprocess.run([PROGRAM, "convert", dump, "--out", out], check=True, capture_output=True)
        written = sum(file.stat().st_size for file in Path(out).rglob("*") if file.is_file())
    size = dump.stat().st_size
    print_heading("Dump", "tbforge", "xprof-rs", "Time ratio", "Memory ratio", "Output / dump")
    ratios = slower(rust, ours), larger(rust, ours), f"{written / size:.2f}"
    print_row(f"{size / 1e6:.0f} MB, 100,000 distinct ops", ours, rust, *ratios)


def million() -> None:
    dump = made("million.xplane.pb", lambda target: make_wide_dump(target, 1_000_000))
    diff = Contender(lambda at: [PROGRAM, "diff", at, at, "--jobs", "2"])
    print_heading("Dump", "`convert`", "`diff` with itself", "Ratio", "`--table steps`", "Ratio")
    about = f"{dump.stat().st_size / 1e6:.0f} MB, a million distinct ops"
    with tempfile.TemporaryDirectory(dir=INPUTS) as out:
        subprocess.run([PROGRAM, "convert", dump, "--out", out], check=True, capture_output=True)
        (stored,) = Path(out).rglob("report.pb")
        steps = Contender(lambda _: [PROGRAM, "report", stored, "--table=steps", "--jobs=2"])
        whole, both, table = race([convert(runs=5), diff, steps], [dump])
    print_row(about, whole, both, slower(both, whole, 2), table, slower(table, whole, 2))


def replay() -> None:
    """Both times are those of one thread."""
    print_heading("Dump", "`convert`", "Replay", "Share")
    dumps = {f"`{case}`, 200 MB": scaled(case, 200) for case in SOURCES}
    for name, dump in (dumps | {"100,000 ops": wide_dump()}).items():
        (whole,) = race([convert(1, runs=5)], [dump])
        timer = [PROGRAM.with_name("replay_benchmark"), dump]
        seconds = statistics.median(float(subprocess.check_output(timer)) for _ in range(5))
        share = f"{seconds / whole.seconds:.1%}" if whole else None
        print_row(name, whole, f"{seconds * 1000:.0f} ms", share)


def small() -> None:
    print_heading("Dump", "Size", "tbforge", "xprof-rs")
    for name, source in SOURCES.items():
        dump = INPUTS / "small.xplane.pb"
        INPUTS.mkdir(parents=True, exist_ok=True)
        dump.write_bytes(read_dump(source))
        size = f"{dump.stat().st_size / 1e6:.1f} MB"
        print_row(f"`{name}`", size, *race([convert(), XPROF_RS], [dump]))


def rerun() -> None:
    """Spoils each dump but keeps its size and time, so a re-run that reads one fails."""
    sample = fixture("sample")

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


ALL = xplane, scaling, transformer, wide, million, small, replay, rerun
SUITES = {suite.__name__: suite for suite in ALL}

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in SUITES:
        sys.exit(f"usage: dumps.py {'|'.join(SUITES)}")
    SUITES[sys.argv[1]]()
