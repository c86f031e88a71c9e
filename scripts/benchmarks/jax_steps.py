"""What tbforge.jax adds to the step of a small Flax transformer. Run in .venv-peers."""

import statistics
import sys
import tempfile
import time
from typing import Any

import flax.linen as nn
import jax
import jax.numpy as jnp
import optax
from timing import ROOT, print_heading, print_row

sys.path.append(str(ROOT / "plugin_meta"))
import tbforge.jax

LAYERS, WIDTH, TURNS = 2, 128, 60


def block() -> list[Any]:
    attention = nn.MultiHeadDotProductAttention(4)
    return [
        nn.LayerNorm(),
        attention,
        nn.LayerNorm(),
        nn.Dense(4 * WIDTH),
        nn.gelu,
        nn.Dense(WIDTH),
    ]


def main(logdir: str) -> None:
    model = nn.Sequential([layer for _ in range(LAYERS) for layer in block()])
    batch = jax.random.normal(jax.random.key(0), (8, 64, WIDTH))
    optimizer = optax.adamw(1e-3)

    def train(state: Any, x: Any) -> Any:
        gradients = jax.grad(lambda weights: jnp.mean((model.apply(weights, x) - x) ** 2))(state[0])
        updates, moments = optimizer.update(gradients, state[1], state[0])
        return optax.apply_updates(state[0], updates), moments

    plain = jax.jit(train, donate_argnums=0)
    steps = {
        "Plain": plain,
        "Tested": tbforge.jax.trace(plain, logdir),
        "Recorded": tbforge.jax.trace(plain, logdir, every=1),
    }
    weights = model.init(jax.random.key(1), batch)
    state = weights, optimizer.init(weights)
    times: dict[str, list[float]] = {name: [] for name in steps}
    for _ in range(TURNS):
        for name, step in steps.items():
            began = time.perf_counter()
            state = jax.block_until_ready(step(state, batch))
            times[name].append(time.perf_counter() - began)
    print_heading("Step", "Median", "/ plain")
    for name, own in times.items():
        median = statistics.median(own)
        print_row(
            name, f"{median * 1000:.1f} ms", f"{median / statistics.median(times['Plain']):.2f}"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
