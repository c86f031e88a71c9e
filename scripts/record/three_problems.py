"""Records a JAX job on the CPU with a slow loader, a checkpoint and a recompilation.

    python scripts/record/three_problems.py LOGDIR [--prefetch]

--prefetch follows tbforge's advice for the loader, and runs it ahead in background threads.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

STEPS = 20


@jax.jit  # type: ignore[untyped-decorator]
def train_step(weights: Any, batch: Any) -> Any:
    return weights - 1e-3 * jax.grad(lambda w: jnp.mean(jnp.tanh(batch @ w) ** 2))(weights)


def load_batch(step: int) -> Any:
    time.sleep(0.06)  # A slow disk.
    return np.ones((768 if step < STEPS - 2 else 640, 512), np.float32)


def save_checkpoint() -> None:
    time.sleep(0.3)


def main(logdir: str, prefetches: bool) -> None:
    weights = train_step(jnp.eye(512), load_batch(0)).block_until_ready()
    with ThreadPoolExecutor(STEPS) as pool, jax.profiler.trace(logdir):
        ahead = pool.map(load_batch, range(STEPS) if prefetches else [])
        for step in range(STEPS):
            with jax.profiler.StepTraceAnnotation("train", step_num=step):
                batch = next(ahead) if prefetches else load_batch(step)
                weights = train_step(weights, batch).block_until_ready()
                if step == STEPS // 2:
                    save_checkpoint()


if __name__ == "__main__":
    main(sys.argv[1], "--prefetch" in sys.argv[2:])
