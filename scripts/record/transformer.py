"""Records a deep, narrow JAX transformer on the CPU: a large dump with many distinct ops.

    python scripts/record/transformer.py OUT.xplane.pb [LAYERS]

Needs JAX 0.10. Compiling the layers takes some minutes.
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

WIDTH, HEADS, TOKENS, STEPS = 32, 4, 16, 44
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


def compile_layer(index: int) -> tuple[Any, Any]:
    """Each layer is two programs: compiling the whole model as one runs out of memory."""

    def forward(weights: dict[str, Any], x: Any) -> Any:
        with jax.named_scope(f"layer_{index}"):
            return block(weights, x)

    def backward(weights: dict[str, Any], x: Any, slope: Any) -> Any:
        gradients, slope = jax.vjp(forward, weights, x)[1](slope)
        with jax.named_scope("update"):
            return jax.tree.map(lambda w, g: w - 1e-4 * g, weights, gradients), slope

    forward.__name__, backward.__name__ = f"forward_{index}", f"backward_{index}"
    return jax.jit(forward), jax.jit(backward)


def train_step(programs: list[tuple[Any, Any]], layers: list[dict[str, Any]], x: Any) -> None:
    inputs = []
    for (forward, _), weights in zip(programs, layers, strict=True):
        inputs.append(x)
        x = forward(weights, x)
    slope = x  # Of half the squared output.
    for index in reversed(range(len(layers))):
        layers[index], slope = programs[index][1](layers[index], inputs[index], slope)
    jax.block_until_ready(layers)


def main(target: str, layer_count: str = "220") -> None:
    random = np.random.default_rng(0)

    def draw(shape: tuple[int, int]) -> Any:
        return jnp.asarray(random.normal(0, 0.02, shape).astype("float32"))

    programs = [compile_layer(index) for index in range(int(layer_count))]
    layers = [{name: draw(shape) for name, shape in SHAPES.items()} for _ in programs]
    x = draw((TOKENS, WIDTH))
    train_step(programs, layers, x)
    options = jax.profiler.ProfileOptions()
    options.python_tracer_level = 0
    with tempfile.TemporaryDirectory() as logdir:
        with jax.profiler.trace(logdir, profiler_options=options):
            for step in range(STEPS):
                with jax.profiler.StepTraceAnnotation("train", step_num=step):
                    train_step(programs, layers, x)
        shutil.copy(next(Path(logdir).rglob("*.xplane.pb")), target)


if __name__ == "__main__":
    main(*sys.argv[1:])
