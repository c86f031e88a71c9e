"""How often `check --baseline` errs on this machine, on real recordings of a JAX job.

The job is recorded eight times in turn with one that has a fifth layer, a quarter more work.
"""

import itertools
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
from timing import PROGRAM, print_heading, print_row

ROUNDS, STEPS = 8, 20


def loss(weights: Any, x: Any) -> Any:
    for layer in weights:
        x = jax.nn.gelu(x @ layer)
    return jnp.mean(x * x)


def record(logdir: Path, layers: int, step: Any) -> None:
    arguments = [jnp.eye(320)] * layers, jnp.ones((512, 320))
    jax.block_until_ready(step(*arguments))
    options = jax.profiler.ProfileOptions()
    options.python_tracer_level = 0
    with jax.profiler.trace(logdir, profiler_options=options):
        for number in range(STEPS):
            with jax.profiler.StepTraceAnnotation("train", step_num=number):
                jax.block_until_ready(step(*arguments))


def judge(base: Path, new: Path) -> tuple[bool, bool]:
    """Returns whether the check fails, and whether it blames the program."""
    command = [str(PROGRAM), "check", str(new), "--baseline", str(base), "--format=json"]
    done = subprocess.run(command, capture_output=True, text=True)
    findings = json.loads(done.stdout)["sources"][0]["findings"]
    return done.returncode != 0, any("program changed" in one["message"] for one in findings)


def main() -> None:
    step = jax.jit(jax.grad(loss))
    with tempfile.TemporaryDirectory() as scratch:
        same = [Path(scratch, f"same_{turn}") for turn in range(ROUNDS)]
        slower = [Path(scratch, f"slower_{turn}") for turn in range(ROUNDS)]
        for one, other in zip(same, slower, strict=True):
            record(one, 4, step)
            record(other, 5, step)
        print_heading("Pairs", "Count", "Failed", "Of those, blamed on the program")
        for label, pairs in [
            ("The same job", list(itertools.permutations(same, 2))),
            ("A quarter more work", list(itertools.product(same, slower))),
        ]:
            fails, blames = zip(*itertools.starmap(judge, pairs), strict=True)
            print_row(label, str(len(pairs)), str(sum(fails)), str(sum(blames)))


if __name__ == "__main__":
    main()
