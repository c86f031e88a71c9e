"""Records a JAX training step for the NaN diagnosis.

    train_step = tbforge.jax.trace(train_step, "logs")

This is the only part of tbforge that imports JAX. docs/nan.md is its manual.
"""

from tbforge.jax._step import TracedStep, trace

__all__ = ["TracedStep", "trace"]
