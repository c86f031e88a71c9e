"""Small jobs with one planted mistake each, and their repairs; see repairs.py.

    repair_jobs.py FRAMEWORK FOLDER [RANK]

For each job it profiles the faulty loop into FOLDER/NAME/METHOD/ROUND. A shared machine's speed
drifts, so the repaired loop is timed just before and after each profile. It prints JSON lines.
"""

import collections
import contextlib
import gc
import importlib
import io
import json
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

STEPS = 20
ROUNDS = 5

Step = Callable[[int], object]
# A job's name, the code of its cause, and what makes its step, with the mistake or without.
Job = tuple[str, str, Callable[[bool], Step]]


def load_batch(seconds: float) -> float:
    time.sleep(seconds)
    return seconds


def write_log(seconds: float) -> float:
    time.sleep(seconds)
    return seconds


def collecting(train: Step) -> Callable[[bool], Step]:
    def make(faulty: bool) -> Step:
        gc.unfreeze() if faulty else gc.freeze()
        return lambda step: (train(step), step % 10 == 5 and gc.collect())

    return make


def torch_jobs() -> Iterator[Job]:
    torch = importlib.import_module("torch")
    checkpoint = importlib.import_module("torch.utils.checkpoint").checkpoint
    model = torch.nn.Sequential(*(torch.nn.Linear(384, 384) for _ in range(4)))
    optimizer = torch.optim.SGD(model.parameters(), lr=1e-3)
    batch = torch.randn(256, 384)

    def train(_step: int, forward: Callable[[Any], Any] = model) -> Any:
        optimizer.zero_grad()
        forward(batch).square().mean().backward()
        return optimizer.step()

    def loading(faulty: bool) -> Step:
        def collate(_items: object) -> None:
            load_batch(0.006 * faulty)

        batches = iter(torch.utils.data.DataLoader(range(10**6), collate_fn=collate))
        return lambda step: (next(batches), train(step))

    def again(inputs: Any) -> Any:
        return checkpoint(model, inputs, use_reentrant=True)

    batch.requires_grad_()
    yield "slow function", "host_stall", lambda bad: lambda i: (write_log(0.005 * bad), train(i))
    yield (
        "rare save",
        "host_stall",
        lambda bad: lambda i: (train(i), bad and i % 10 == 5 and write_log(0.08)),
    )
    yield "slow loader", "input_bound", loading
    yield "garbage collector", "garbage_collection", collecting(train)
    yield "checkpointing", "recomputation", lambda bad: lambda i: train(i, again if bad else model)


def rank_jobs(folder: Path, rank: int) -> Iterator[Job]:
    torch = importlib.import_module("torch")
    store = f"file://{folder}/store"
    torch.distributed.init_process_group("gloo", store, rank=rank, world_size=2)
    weights, gradient = torch.randn(384, 384), torch.zeros(16)

    def step(products: int, seconds: float) -> None:
        load_batch(seconds)
        for _ in range(products):
            weights @ weights
        torch.distributed.all_reduce(gradient)

    yield "late rank", "host_stall", lambda bad: lambda _: step(8, 0.008 * (bad and rank))
    yield "straggler", "straggler", lambda bad: lambda _: step(16 if bad and rank else 8, 0)


def jax_jobs() -> Iterator[Job]:
    jax = importlib.import_module("jax")
    numpy = jax.numpy
    state = [[numpy.full((256, 256), 0.001) for _ in range(12)]]
    batch = numpy.ones((128, 256))

    def loss_of(layers: Any) -> Any:
        values = batch
        for weights in layers:
            values = numpy.tanh(values @ weights)
        return numpy.mean(values**2)

    def descend(layers: Any, gradients: Any) -> Any:
        return jax.tree.map(lambda w, g: w - 1e-3 * numpy.clip(g, -1, 1), layers, gradients)

    def update(layers: Any, calls_back: bool = False, _variant: int = 0) -> Any:
        loss, gradients = jax.value_and_grad(loss_of)(layers)
        if calls_back:
            loss = jax.pure_callback(lambda x: (write_log(0.006), x)[1], jax.typeof(loss), loss)
        gradients = jax.tree.map(lambda g: g * loss, gradients)
        return descend(layers, gradients), loss

    compiled, gradient = jax.jit(update, static_argnums=(1, 2)), jax.jit(jax.grad(loss_of))
    variants = iter(range(1, 10**6))

    def train(_step: int, *static: object) -> Any:
        state[0], loss = compiled(state[0], *static)
        return loss

    def reading(faulty: bool) -> Step:
        def step(number: int) -> Any:
            load_batch(0.002)
            write_log(0.002)
            loss = train(number)
            return float(loss) if faulty else loss

        return step

    def eager(_step: int) -> Any:
        state[0] = descend(state[0], gradient(state[0]))
        return state[0]

    def recompiling(step: int) -> Any:
        return train(step, False, next(variants) if step % 10 == 3 else 0)

    yield "half-hidden loader", "host_stall", lambda b: lambda i: (load_batch(0.02 * b), train(i))
    yield (
        "rare save",
        "host_stall",
        lambda bad: lambda i: (bad and i % 10 == 5 and write_log(0.3), train(i)),
    )
    yield "float(loss)", "blocking_read", reading
    yield "update outside jit", "eager_ops", lambda bad: eager if bad else train
    yield "callback", "python_callback", lambda bad: lambda i: train(i, bad)
    yield "static argument", "recompilation", lambda bad: recompiling if bad else train


def clock_us(step: Step, finish: Callable[[object], object]) -> float:
    finish(step(0))
    start = time.perf_counter()
    for number in range(STEPS):
        result = step(number)
    finish(result)
    return (time.perf_counter() - start) / STEPS * 1e6


def profile_torch(step: Step, folder: Path) -> None:
    profiler = importlib.import_module("torch.profiler")
    with profiler.profile(
        schedule=profiler.schedule(wait=0, warmup=1, active=STEPS, repeat=1),
        on_trace_ready=profiler.tensorboard_trace_handler(str(folder)),
        with_stack=True,
    ) as session:
        for number in range(STEPS + 1):
            step(number)
            session.step()


def profile_jax(step: Step, folder: Path) -> None:
    jax = importlib.import_module("jax")
    with jax.profiler.trace(folder):
        for number in range(STEPS):
            with jax.profiler.StepTraceAnnotation("train", step_num=100 + number):
                result = step(number)
        jax.block_until_ready(result)


def record(step: Step, folder: Path) -> None:
    tbforge = importlib.import_module("tbforge")
    with (
        contextlib.redirect_stdout(io.StringIO()),
        tbforge.record(folder, start=2, steps=STEPS) as recording,
    ):
        for number in range(2 * STEPS + 10):
            recording.step()
            step(number)


def main() -> None:
    framework, folder = sys.argv[1], Path(sys.argv[2])
    finish: Callable[[object], object] = id
    if framework == "JAX":
        jobs, profile = jax_jobs(), profile_jax
        finish = importlib.import_module("jax").block_until_ready
    else:
        jobs = rank_jobs(folder, int(sys.argv[3])) if sys.argv[3:] else torch_jobs()
        profile = profile_torch
    for name, code, make in jobs:
        faulty, repaired = [], collections.defaultdict(list)
        for number in range(ROUNDS):
            faulty.append(clock_us(make(True), finish))
            before = clock_us(make(False), finish)
            for method, take in [("record", record), ("stacks", profile)]:
                take(make(True), folder / name / method / str(number))
                after = clock_us(make(False), finish)
                repaired[method].append((before + after) / 2)
                before = after
        print(json.dumps([name, code, statistics.median(faulty), repaired]), flush=True)


if __name__ == "__main__":
    main()
