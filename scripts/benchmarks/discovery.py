"""What files that are no input cost, and how re-runs grow with the number of sources."""

import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import INPUTS, PROGRAM, ROOT, Command, print_heading, print_row

FIXTURES = ROOT / "tests" / "fixtures"


def seconds(command: Command, runs: int = 5) -> float:
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def megabytes(command: Command) -> str:
    """A child starts with its parent's peak, so a small process in between does the measuring."""
    return subprocess.check_output([sys.executable, __file__, *command], text=True).strip()


def crowded(logdir: Path, ending: str, content: bytes) -> None:
    shutil.copytree(FIXTURES / "sample", logdir)
    for number in range(200_000):
        folder = logdir / "samples" / str(number // 1000)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{number}{ending}").write_bytes(content)
    command: Command = [PROGRAM, "convert", logdir]
    ours = seconds(command)
    names, sizes = seconds(["find", logdir]), seconds(["find", logdir, "-size", "+1M"])
    ratios = f"{ours / names:.1f}", f"{ours / sizes:.1f}"
    print_row(f"`*{ending}`", f"{ours * 1000:.0f} ms, {megabytes(command)} MB", *ratios)
    shutil.rmtree(logdir)


def long_log(logdir: Path) -> None:
    shutil.copytree(FIXTURES / "sample", logdir)
    with (logdir / "train.log").open("wb") as log:
        for _ in range(1000):
            log.write(b"I0101 00:00:00 train.py:12] step 1: loss 0.50000\n" * 20_000)
    command: Command = [PROGRAM, "convert", logdir]
    first, again = seconds(command, 1), seconds(command)
    print_heading("A 1 GB log without input", "First run", "Re-run", "`grep -F`")
    search = seconds(["sh", "-c", f"! grep -qF replica-id {logdir}/train.log"])
    print_row("", *(f"{one * 1000:.0f} ms" for one in (first, again, search)))
    shutil.rmtree(logdir)


def many_sources(scratch: Path, count: int) -> tuple[float, float]:
    runs, traces = scratch / f"runs{count}", scratch / f"traces{count}"
    summary = FIXTURES / "tensor_tracer" / "summary"
    shutil.copytree(summary, traces)
    (events,) = traces.glob("events*")
    for number in range(count):
        shutil.copytree(FIXTURES / "tensor_tracer" / "norm", runs / str(number))
        shutil.copy(events, traces / f"events.out.tfevents.{number}.host.{number}.0.tensor_tracer")
    seconds([PROGRAM, "convert", runs, "--out", runs / "out"], 1)
    seconds([PROGRAM, "convert", traces], 1)
    return seconds([PROGRAM, "report", runs], 3), seconds([PROGRAM, "convert", traces], 3)


def main() -> None:
    INPUTS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=INPUTS) as scratch:
        print_heading("200,000 files of 5 kB", "tbforge", "/ `find`", "/ `find -size`")
        crowded(Path(scratch, "logs"), ".png", b"\x89PNG\r\n\x1a\n" + bytes(range(250)) * 20)
        crowded(Path(scratch, "logs"), ".txt", b"a caption\n" * 500)
        print()
        long_log(Path(scratch, "logs"))
        print()
        print_heading("", "1,000", "1,000 / 250")
        labels = "`report` on runs beside their `--out`", "Re-run on tracer files in one folder"
        few, many = many_sources(Path(scratch), 250), many_sources(Path(scratch), 1000)
        for label, small, large in zip(labels, few, many, strict=True):
            print_row(label, f"{large * 1000:.0f} ms", f"{large / small:.1f}")


if __name__ == "__main__":
    if sys.argv[1:]:
        subprocess.run(sys.argv[1:], capture_output=True, check=True)
        print(round(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6))
    else:
        main()
