"""The PyTorch jobs that nvidia.py records."""

import time
from collections.abc import Callable, Iterator
from typing import Any

BATCH, TOKENS, WIDTH, HEADS, LAYERS = 16, 1024, 1024, 8, 2
STEPS = 4
LOAD_SECONDS = 0.01


def make_model() -> Any:
    import torch
    from torch import nn

    class Block(nn.Module):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            self.norm = nn.LayerNorm(WIDTH)
            self.qkv = nn.Linear(WIDTH, 3 * WIDTH)
            self.mlp = nn.Sequential(
                nn.Linear(WIDTH, 4 * WIDTH), nn.GELU(), nn.Linear(4 * WIDTH, WIDTH)
            )

        def forward(self, x: Any) -> Any:
            q, k, v = self.qkv(self.norm(x)).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
            mixed = nn.functional.scaled_dot_product_attention(q, k, v)
            return x + self.mlp(mixed.transpose(1, 2).flatten(2))

    return nn.Sequential(*(Block() for _ in range(LAYERS))).to("cuda", torch.bfloat16)


def make_step(model: Any) -> Callable[[Any], None]:
    import torch

    optimizer = torch.optim.SGD(model.parameters(), lr=1e-3)

    def train_step(batch: Any) -> None:
        optimizer.zero_grad()
        model(batch).float().square().mean().backward()
        optimizer.step()

    return train_step


def make_batch(rows: int = BATCH) -> Any:
    import torch

    return torch.randn(rows, TOKENS, WIDTH, device="cuda", dtype=torch.bfloat16)


def profile_steps(logdir: str, step: Callable[[int], None], **options: bool) -> dict[str, Any]:
    """Profiles steps that wait for the GPU, after one to wait and one to warm up."""
    import torch
    from torch import profiler

    times = []
    with profiler.profile(
        activities=[profiler.ProfilerActivity.CPU, profiler.ProfilerActivity.CUDA],
        schedule=profiler.schedule(wait=1, warmup=1, active=STEPS, repeat=1),
        on_trace_ready=profiler.tensorboard_trace_handler(logdir, worker_name="trainer"),
        **options,
    ) as session:
        for number in range(2 + STEPS):
            if number == 2:
                torch.cuda.reset_peak_memory_stats()
            started = time.perf_counter()
            step(number)
            torch.cuda.synchronize()
            times.append(round((time.perf_counter() - started) * 1e6, 1))
            session.step()
    return {
        "torch": torch.__version__,
        "device": torch.cuda.get_device_name(),
        "steps": list(range(2, 2 + STEPS)),
        "step_us": times[2:],
        "peak_bytes": torch.cuda.max_memory_allocated(),
    }


def record_eager(logdir: str) -> dict[str, Any]:
    """Steps that wait for a slow DataLoader, with every option of the profiler on."""
    import torch
    from torch.utils.flop_counter import FlopCounterMode

    batch, load_times = make_batch(), []

    class SlowData(torch.utils.data.IterableDataset):  # type: ignore[misc]
        def __iter__(self) -> Iterator[Any]:
            while True:
                started = time.perf_counter()
                time.sleep(LOAD_SECONDS)
                load_times.append(round((time.perf_counter() - started) * 1e6, 1))
                yield batch

    train_step = make_step(make_model())
    with FlopCounterMode(display=False) as counter:
        train_step(batch)
    batches = iter(torch.utils.data.DataLoader(SlowData(), batch_size=None))
    options = {"record_shapes": True, "with_stack": True, "profile_memory": True}
    truth = profile_steps(logdir, lambda _: train_step(next(batches)), **options)
    return truth | {"load_us": load_times[2:], "flops_per_step": counter.get_total_flops()}


def record_graphs(logdir: str) -> dict[str, Any]:
    """The whole step as one CUDA graph, with the profiler's default options."""
    import torch

    train_step, batch = make_step(make_model()), make_batch()
    with torch.cuda.stream(torch.cuda.Stream()):
        for _ in range(3):
            train_step(batch)
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        train_step(batch)
    return profile_steps(logdir, lambda _: graph.replay())


def record_compiled(logdir: str) -> dict[str, Any]:
    """A model under torch.compile, whose batch changes its shape in step 4."""
    import torch

    train_step = make_step(torch.compile(make_model(), dynamic=False))
    batches = [make_batch(), make_batch(BATCH // 2)]
    train_step(batches[0])
    truth = profile_steps(logdir, lambda number: train_step(batches[number >= 4]))
    return truth | {"recompiled_at": 4}
