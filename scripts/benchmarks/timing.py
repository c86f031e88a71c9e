"""Times whole processes in turn, each on a fresh copy of its input."""

import os
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("TBFORGE_PROGRAM", ROOT / "build" / "tbforge")).resolve()
FIXTURES = ROOT / "tests" / "fixtures"
INPUTS = Path(os.environ.get("TBFORGE_BENCH_DIR", ROOT / "build" / "bench"))
PEERS = ROOT / ".venv-peers" / "bin"

# The peak of a process that Python starts itself is never below the size of Python.
MEASURE_MEMORY = ["/usr/bin/time", "--format=%M", "--output"]
LONG_SECONDS = 60  # What takes longer is run once.
MEMORY_LIMIT = 12 * 10**9  # A contender that asks for more fails, and the machine stays up.

# Every contender inherits these two cores and this limit.
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # Peak resident size, mapped pages included.

    def __str__(self) -> str:
        time = f"{self.seconds:.3g} s" if self.seconds >= 1 else f"{self.seconds * 1000:.0f} ms"
        return f"{time}, {self.megabytes:,.0f} MB"


@dataclass(frozen=True)
class Contender:
    command: Callable[[Path], Command]  # Given the folder that holds the input.
    runs: int = 5
    answer: bytes = b""  # What its output must hold to count as an answer.
    files: Sequence[Path] = ()  # If it has an input of its own.


def convert(jobs: int = 2, runs: int = 9, files: Sequence[Path] = ()) -> Contender:
    return Contender(lambda at: [PROGRAM, "convert", at, "--jobs", str(jobs)], runs, files=files)


def made(name: str, make: Callable[[Path], object]) -> Path:
    """The input of that name, which is made the first time that it is asked for."""
    target = INPUTS / name
    if not target.exists():
        INPUTS.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=INPUTS) as scratch:
            make(Path(scratch, name))
            Path(scratch, name).rename(target)
    return target


def fixture(folder: str, pattern: str = "*.xplane.pb*") -> Path:
    return min((FIXTURES / folder).rglob(pattern))


def run_once(contender: Contender, files: Iterable[Path]) -> Cost | None:
    """None if it gives no answer. Hard links make the copy, so the input is in the page cache."""
    INPUTS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=INPUTS) as scratch, tempfile.TemporaryFile() as output:
        folder = Path(scratch, "capture")
        folder.mkdir()
        for file in files:
            (os.link if file.is_relative_to(INPUTS) else shutil.copy)(file, folder / file.name)
        began = time.perf_counter()
        process = subprocess.Popen(
            [*MEASURE_MEMORY, Path(scratch, "peak"), *contender.command(folder)],
            stdout=output,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"TMPDIR": scratch, "NO_GCE_CHECK": "true"},
        )
        status = process.wait()
        seconds = time.perf_counter() - began
        output.seek(0)
        if status != 0 or contender.answer not in output.read():
            return None
        return Cost(seconds, int(Path(scratch, "peak").read_text()) * 1024 / 1e6)


def race(contenders: Sequence[Contender], files: Sequence[Path]) -> list[Cost | None]:
    """The medians of each. They take turns, so that a busy moment falls on all alike."""
    costs: list[list[Cost | None]] = [[] for _ in contenders]
    for turn in range(max(contender.runs for contender in contenders)):
        for contender, own in zip(contenders, costs, strict=True):
            if turn < contender.runs and all(c and c.seconds < LONG_SECONDS for c in own):
                own.append(run_once(contender, contender.files or files))
    return [
        None
        if None in own
        else Cost(
            statistics.median(cost.seconds for cost in own if cost),
            statistics.median(cost.megabytes for cost in own if cost),
        )
        for own in costs
    ]


def slower(cost: Cost | None, than: Cost | None, digits: int = 1) -> str:
    return f"{cost.seconds / than.seconds:.{digits}f}" if cost and than else "-"


def larger(cost: Cost | None, than: Cost | None) -> str:
    return f"{cost.megabytes / than.megabytes:.1f}" if cost and than else "-"


def print_heading(*titles: str) -> None:
    print_row(*titles)
    print("|---" * len(titles) + "|")


def print_row(*cells: object) -> None:
    print(
        "|",
        " | ".join("no answer" if cell is None else str(cell) for cell in cells),
        "|",
        flush=True,
    )
