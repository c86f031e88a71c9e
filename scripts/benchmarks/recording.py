"""What the recorder costs outside its steps, and how true its times are: give torch or jax.

Run it in that framework's environment. For the cost, steps with and without a waiting recorder take
turns, by CPU time. For the times, a report's figures are divided by the loop's own median step from
before the trace.
"""

import contextlib
import functools
import io
import itertools
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from typing import Any

from timing import PROGRAM, ROOT, print_heading, print_row

sys.path.append(str(ROOT / "plugin_meta"))
import tbforge

SECONDS_OF_TURNS, MOST_TURNS, SECONDS_IN_TURN = 30, 600, 0.002
RECORDINGS, STEPS_IN_RECORDING = 5, 35
FIRST_STEPS = 2  # In these a new recorder looks at the model, once.

jitted: Any = None  # A recording finds it as a global.


def torch_jobs() -> Iterator[tuple[str, Callable[[], object]]]:
    import torch
    from torch_steps import VOCABULARY, make_step

    torch.set_num_threads(1)
    batch = torch.randint(VOCABULARY, (8, 64))
    for width in (384, 128):
        step, model = make_step(2, width)
        yield f"PyTorch, a transformer {width} wide", functools.partial(step, batch)
        yield "Its inference", torch.no_grad()(functools.partial(model, batch))
    layer, one = torch.nn.Linear(1, 1), torch.ones(1)
    yield "One weight's inference", lambda: layer(one)
    optimizer = torch.optim.SGD(layer.parameters())
    yield "Its update", optimizer.step


def jax_jobs() -> Iterator[tuple[str, Callable[[], object]]]:
    import flax.linen as nn
    import jax
    from jax_steps import LAYERS, WIDTH, block

    global jitted
    model = nn.Sequential([layer for _ in range(LAYERS) for layer in block()])
    batch = jax.random.normal(jax.random.key(0), (8, 64, WIDTH))
    weights = model.init(jax.random.key(1), batch)
    jitted = jax.jit(jax.grad(lambda weights, x: model.apply(weights, x).var()))
    yield "JAX, a transformer", lambda: jax.block_until_ready(jitted(weights, batch))


def lengths(step: Callable[[], object], count: int, clock: Callable[[], float]) -> list[float]:
    seconds = []
    for _ in range(count):
        began = clock()
        step()
        seconds.append(clock() - began)
    return seconds


def cost_of_waiting(step: Callable[[], object], logdir: str) -> tuple[float, float]:
    """As a ratio, and in microseconds. Only a tiny step shows the latter above the noise."""
    count = min(200, max(1, int(SECONDS_IN_TURN / min(lengths(step, 3, time.process_time)))))

    def turn(is_waiting: bool) -> float:
        with tbforge.record(logdir, start=10**9) if is_waiting else contextlib.nullcontext():
            seconds = lengths(step, FIRST_STEPS + count, time.process_time)
        return statistics.median(seconds[FIRST_STEPS:])

    ratios, added = [], []
    deadline = time.monotonic() + SECONDS_OF_TURNS
    for number in itertools.takewhile(lambda _: time.monotonic() < deadline, range(MOST_TURNS)):
        seconds = {
            is_waiting: turn(is_waiting) for is_waiting in (number % 2 == 0, number % 2 == 1)
        }
        ratios.append(seconds[True] / seconds[False])
        added.append((seconds[True] - seconds[False]) * 1e6)
    return statistics.median(ratios), statistics.median(added)


def times_of_recording(step: Callable[[], object], logdir: str) -> tuple[float, float, float]:
    with tbforge.record(logdir, start=5) as recording:
        seconds = lengths(step, STEPS_IN_RECORDING, time.perf_counter)
    own_us = statistics.median(seconds[:15]) * 1e6
    figures: Any = tbforge.report(*recording.files).sources[0].figures
    return own_us, figures["unprofiled_step_us"] / own_us, figures["step_time_us"] / own_us


if __name__ == "__main__":
    os.environ["TBFORGE_PROGRAM"] = str(PROGRAM)
    print_heading("Job", "Step", "Added", "Waiting", "The headline's step", "While traced")
    for name, step in {"torch": torch_jobs, "jax": jax_jobs}[sys.argv[1]]():
        with (
            tempfile.TemporaryDirectory() as scratch,
            contextlib.redirect_stdout(io.StringIO()),
            contextlib.redirect_stderr(io.StringIO()),
        ):
            step()
            cost, added_us = cost_of_waiting(step, scratch)
            rounds = [times_of_recording(step, scratch) for _ in range(RECORDINGS)]
        own_us, *ratios = map(statistics.median, zip(*rounds, strict=True))
        print_row(
            name,
            f"{own_us / 1000:.1f} ms",
            f"{added_us:.0f} us",
            *(f"{ratio:.3f}" for ratio in (cost, *ratios)),
        )
