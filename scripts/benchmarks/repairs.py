"""Holds the predicted saving of a repair against the clock of the repaired job, unprofiled."""

import json
import os
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from gpu_job import GpuJob
from timing import PROGRAM, ROOT, print_heading, print_row

JOBS = Path(__file__).with_name("repair_jobs.py")
STEPS = 12
METHODS = ("record", "stacks")
JOB_VARIABLES = {
    # One core computes, as a device would, and the other is the host's.
    "OMP_NUM_THREADS": "1",
    "PJRT_NPROC": "1",
    "PYTHONPATH": str(ROOT / "plugin_meta"),
    "TBFORGE_PROGRAM": str(PROGRAM),
}


@dataclass(frozen=True)
class Pair:
    name: str
    profile: Path
    code: str
    faulty_us: float
    repaired_us: dict[str, list[float]]  # By the way of profiling, for each round.


def recorded(framework: str, folder: Path, ranks: int = 0) -> Iterator[Pair]:
    environment = "jax" if framework == "JAX" else "torch"
    command = [str(ROOT / f".venv-{environment}-newest/bin/python"), str(JOBS), framework]
    folder.mkdir()
    processes = [
        subprocess.Popen(
            [*command, str(folder), *rank],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | JOB_VARIABLES,
        )
        for rank in [[str(rank)] for rank in range(ranks)] or [[]]
    ]
    outputs = [process.communicate()[0] for process in processes]
    if any(process.returncode for process in processes):
        raise SystemExit(f"{' '.join(command)} failed")
    for line in outputs[0].splitlines():
        name, code, faulty_us, repaired_us = json.loads(line)
        yield Pair(f"{framework}: {name}", folder / name, code, faulty_us, repaired_us)


def hidden_loader(faulty: bool) -> list[GpuJob]:
    job = GpuJob()
    for _ in job.steps(STEPS):
        job.python("train.py(3): load", 14_000 if faulty else 0)
        job.compute(10_000)
    return [job]


def read(faulty: bool) -> list[GpuJob]:
    job = GpuJob()
    for _ in job.steps(STEPS):
        job.python("train.py(3): load", 3000)
        job.python("train.py(8): log", 2000)
        job.compute(10_000)
        if faulty:
            job.read()
    return [job]


def pipeline(faulty: bool) -> list[GpuJob]:
    """Four stages pass on 4 micro-batches, or the same work as 64."""
    stages, parts = [GpuJob() for _ in range(4)], 4 if faulty else 64
    for _ in zip(*(job.steps(STEPS) for job in stages), strict=True):
        for _ in range(parts):
            for job, following in zip(stages, [*stages[1:], None], strict=True):
                job.compute(64_000 // parts)
                if following is not None:
                    ready = max(job.free_at, following.free_at, job.now + 10, following.now + 10)
                    for side in (job, following):
                        side.enqueue("ncclDevKernel_SendRecv", 5, ready=ready)
        ready = max(job.free_at for job in stages)
        for job in stages:
            job.enqueue("ncclDevKernel_AllReduce", 20, ready=ready)
            job.read()
    return stages


def built(name: str, code: str, play: Callable[[bool], list[GpuJob]], folder: Path) -> Pair:
    faulty, repaired = play(True), play(False)
    for rank, job in enumerate(faulty):
        job.write(folder / code, rank, len(faulty))
    before, after = (max(job.free_at for job in jobs) / STEPS for jobs in (faulty, repaired))
    return Pair(f"Built: {name}", folder / code, code, before, {way: [after] for way in METHODS})


def pairs(folder: Path) -> Iterator[Pair]:
    yield from recorded("PyTorch", folder / "torch")
    yield from recorded("PyTorch", folder / "ranks", ranks=2)
    yield from recorded("JAX", folder / "jax")
    yield built("half-hidden loader", "host_stall", hidden_loader, folder)
    yield built("`.item()`", "blocking_read", read, folder)
    yield built("pipeline", "pipeline_bubble", pipeline, folder)


def predict(profile: Path) -> tuple[str, float, float]:
    """The first row's code and saving, and the step after it."""
    printed = subprocess.check_output([PROGRAM, "report", profile, "--format", "json"])
    (source,) = json.loads(printed)["sources"]
    rows, figures = source["tables"]["opportunities"], source["figures"]
    step_us = figures.get("steady_step_us", figures["mean_step_period_us"])
    saving_us = rows[0]["saving_us"] if rows else 0
    predicted_us = step_us - figures.get("profiler_overhead_us", 0) - saving_us
    return rows[0]["code"] if rows else "nothing", saving_us, predicted_us


def print_table(all_pairs: list[Pair], method: str) -> None:
    print_heading(
        f"Job, by {method}", "Step", "Named first", "Saving", "Predicted", "Repaired step",
        "Predicted", "Error",
    )  # fmt: skip
    errors, hits = [], 0
    for pair in all_pairs:
        rounds = sorted(pair.profile.glob(f"{method}/[0-9]")) or [pair.profile]
        codes, savings, steps = zip(*map(predict, rounds), strict=True)
        first, clocks = statistics.mode(codes), pair.repaired_us[method]
        hits += first == pair.code
        ratio = statistics.median(step / clock for step, clock in zip(steps, clocks, strict=True))
        errors.append(100 * abs(ratio - 1))
        repaired_us = statistics.median(clocks)
        saving_us = statistics.median(savings)
        times = [pair.faulty_us - repaired_us, saving_us, repaired_us, ratio * repaired_us]
        print_row(
            pair.name,
            f"{pair.faulty_us / 1000:.1f}",
            f"`{first}`" + ("" if first == pair.code else f", not `{pair.code}`"),
            *(f"{us / 1000:.1f}" for us in times),
            f"{errors[-1]:.0f}%",
        )
    print(f"\nThe right cause came first in {hits} of {len(errors)} pairs. ", end="")
    print(f"The median error is {statistics.median(errors):.0f}%, the worst {max(errors):.0f}%.\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measured = list(pairs(Path(scratch)))
        for way in METHODS:
            print_table(measured, way)
