"""Records a deep, narrow JAX transformer on the CPU: a large dump with many distinct ops.

    python scripts/record/transformer.py OUT.xplane.pb

Needs JAX 0.10. Compiling the unrolled layers takes some minutes.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

os.environ.update(JAX_PLATFORMS="cpu", XLA_FLAGS="--xla_backend_optimization_level=0")

import jax
import jax.numpy as jnp
import numpy as np

LAYERS, WIDTH, HEADS, TOKENS, STEPS = 240, 32, 4, 16, 44
SHAPES = {
    "query": (WIDTH, WIDTH),
    "key": (WIDTH, WIDTH),
    "value": (WIDTH, WIDTH),
    "out": (WIDTH, WIDTH),
    "up": (WIDTH, 4 * WIDTH),
    "down": (4 * WIDTH, WIDTH),
}


def normalise(x: Any) -> Any:
    with jax.named_scope("norm"):
        return (x - x.mean(-1, keepdims=True)) * jax.lax.rsqrt(x.var(-1, keepdims=True) + 1e-6)


def block(weights: dict[str, Any], x: Any) -> Any:
    with jax.named_scope("attention"):
        h = normalise(x)
        q, k, v = ((h @ weights[n]).reshape(TOKENS, HEADS, -1) for n in ("query", "key", "value"))
        scores = jax.nn.softmax(jnp.einsum("thd,shd->hts", q, k))
        x += jnp.einsum("hts,shd->thd", scores, v).reshape(x.shape) @ weights["out"]
    with jax.named_scope("mlp"):
        return x + jax.nn.gelu(normalise(x) @ weights["up"]) @ weights["down"]


def loss(layers: list[dict[str, Any]], x: Any) -> Any:
    for index, weights in enumerate(layers):
        with jax.named_scope(f"layer_{index}"):
            x = block(weights, x)
    return jnp.mean(x**2)


def train_step(layers: list[dict[str, Any]], x: Any) -> Any:
    gradients = jax.grad(loss)(layers, x)
    with jax.named_scope("update"):
        return jax.tree.map(lambda w, g: w - 1e-4 * g, layers, gradients)


def main(target: str) -> None:
    random = np.random.default_rng(0)

    def draw(shape: tuple[int, int]) -> Any:
        return random.normal(0, 0.02, shape).astype("float32")

    compiled = jax.jit(train_step)
    x = draw((TOKENS, WIDTH))
    layers = compiled([{n: draw(shape) for n, shape in SHAPES.items()} for _ in range(LAYERS)], x)
    jax.block_until_ready(layers)
    options = jax.profiler.ProfileOptions()
    options.python_tracer_level = 0
    with tempfile.TemporaryDirectory() as logdir:
        with jax.profiler.trace(logdir, profiler_options=options):
            for step in range(STEPS):
                with jax.profiler.StepTraceAnnotation("train", step_num=step):
                    layers = jax.block_until_ready(compiled(layers, x))
        shutil.copy(next(Path(logdir).rglob("*.xplane.pb")), target)


if __name__ == "__main__":
    main(*sys.argv[1:])
