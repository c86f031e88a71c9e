"""Records the XPlane fixtures on the CPU.

    python scripts/record/xplane.py NAME...

`sample` and `functions` need TensorFlow 2.19; `jax` needs JAX 0.10. The facts in
tests/fixtures/xplane/NAME.json follow from what the script does, not from the dump.
"""

import json
import os
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from anonymous import HOST, ROOT, blank_folders, rename_host

FIXTURES = ROOT / "tests" / "fixtures"


def record_sample(logdir: str) -> dict[str, Any]:
    """A training loop with a common fault: its learning rate is a Python number that changes."""
    import tensorflow as tf

    def decode(index: Any) -> Any:
        time.sleep(0.012)
        return tf.fill([256, 512], tf.cast(index, tf.float32) * 0.01)

    def load(index: Any) -> Any:
        return tf.ensure_shape(tf.py_function(decode, [index], tf.float32), [256, 512])

    tf.config.threading.set_intra_op_parallelism_threads(1)
    shapes = {"encoder/dense": (512, 768), "encoder/project": (768, 256), "head": (256, 10)}
    weights = {
        name: tf.Variable(tf.random.normal(shape, 0, 0.02)) for name, shape in shapes.items()
    }

    def train_step(batch: Any, rate: float) -> Any:
        with tf.GradientTape() as tape:
            for name, kernel in weights.items():
                with tf.name_scope(name):
                    batch = tf.tanh(batch @ kernel)
            with tf.name_scope("loss"):
                loss = tf.reduce_mean(tf.square(batch - 1))
        with tf.name_scope("update"):
            for name, gradient in tape.gradient(loss, weights).items():
                weights[name].assign_sub(rate * gradient)
        return loss

    compiled = tf.function(train_step, autograph=False)
    batches = iter(tf.data.Dataset.range(100).map(load))
    for _ in range(3):
        compiled(next(batches), 0.1)
    steps = range(20, 44)
    with tf.profiler.experimental.Profile(logdir):
        for step in steps:
            with tf.profiler.experimental.Trace("train", step_num=step, _r=1):
                compiled(next(batches), 0.1 / 2 ** ((step - 20) // 8)).numpy()
    return {"steps": list(steps), "retraced_at": [28, 36]}


def record_functions(logdir: str) -> dict[str, Any]:
    """Every mode in which a tf.function can be called."""
    import tensorflow as tf

    def named(name: str, body: Callable[..., Any], **options: Any) -> Any:
        body.__name__ = name
        return tf.function(body, autograph=False, **options)

    ones = tf.ones([4])
    plain = named("plain", lambda x: x * 2)
    scaled = named("scaled", lambda x, factor: x * factor)
    mixed = [named("mixed", lambda x: x + 1, jit_compile=xla) for xla in (False, True)]
    inner = named("inner", lambda x: tf.sin(x))
    outer = named("outer", lambda x: inner(x) + 1)
    concrete = named("saved", lambda x: x - 1).get_concrete_function(ones)
    with tf.profiler.experimental.Profile(logdir):
        for _ in range(3):
            for function in (plain, *mixed, concrete):
                function(ones)
        for factor in range(4):
            scaled(ones, factor)
        thread = threading.Thread(target=plain, args=(ones,))
        thread.start()
        thread.join()
        tf.config.run_functions_eagerly(True)
        outer(ones)
    return {
        "plain": {"traced": 1, "not_traced": 3},
        "mixed": {"traced": 2, "not_traced": 4},
        "saved": {"concrete": 3},
        "scaled": {"traced": 4},
        "outer": {"eager": 1},
        "inner": {"eager": 1},
    }


def record_jax(logdir: str) -> dict[str, Any]:
    """Steps that do not wait for their results, and one change of shape."""
    import jax
    import jax.numpy as jnp

    def loss(weights: Any, batch: Any) -> Any:
        with jax.named_scope("encoder"):
            batch = jnp.tanh(batch @ weights[0])
        with jax.named_scope("head"):
            return jnp.sum((batch @ weights[1]) ** 2)

    def train_step(weights: Any, batch: Any) -> Any:
        gradients = jax.grad(loss)(weights, batch)
        with jax.named_scope("update"):
            return [w - 1e-6 * g for w, g in zip(weights, gradients, strict=True)]

    compiled = jax.jit(train_step)
    batches = [jnp.ones((size, 768)) for size in (1024, 896)]
    weights = compiled([jnp.ones((768, 768)), jnp.ones((768, 8))], batches[0])
    jax.block_until_ready(weights)
    options = jax.profiler.ProfileOptions()
    options.python_tracer_level = 0
    steps = range(100, 108)
    with jax.profiler.trace(logdir, profiler_options=options):
        for step in steps:
            with jax.profiler.StepTraceAnnotation("train", step_num=step):
                weights = compiled(weights, batches[step >= 105])
        jax.block_until_ready(weights)
    return {"steps": list(steps), "recompiled_at": 105}


RECORDERS = {"sample": record_sample, "functions": record_functions, "jax": record_jax}


def main(name: str) -> None:
    target = FIXTURES / name if name == "sample" else FIXTURES / "xplane" / name
    with tempfile.TemporaryDirectory() as logdir:
        truth = RECORDERS[name](logdir)
        (dump,) = Path(logdir).rglob("*.xplane.pb")
        shutil.rmtree(target / "plugins", ignore_errors=True)
        capture = target / dump.parent.relative_to(logdir)
        capture.mkdir(parents=True)
        (capture / f"{HOST}.xplane.pb").write_bytes(rename_host(blank_folders(dump.read_bytes())))
    (FIXTURES / "xplane").mkdir(exist_ok=True)
    (FIXTURES / "xplane" / f"{name}.json").write_text(json.dumps(truth) + "\n")


if __name__ == "__main__":
    os.environ.update(JAX_PLATFORMS="cpu", NO_GCE_CHECK="true", TF_CPP_MIN_LOG_LEVEL="2")
    if len(sys.argv) < 2 or not set(sys.argv[1:]) <= RECORDERS.keys():
        sys.exit(__doc__)
    for argument in sys.argv[1:]:
        main(argument)
