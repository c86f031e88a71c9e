"""JAX scripts to record: `jax_job.py KIND`. Each prints a digest of its results."""

import functools
import hashlib
import os
import sys
import time

import jax
import jax.numpy as jnp
import numpy as np

STEPS = int(os.environ.get("STEPS", "70"))


def load_batch(step):  # line: load
    time.sleep(0.02)
    return np.full((128, 64), step / 100, np.float32)


def print_digest(tree):
    leaves = [np.asarray(leaf).tobytes() for leaf in jax.tree.leaves(tree)]
    print(hashlib.sha256(b"".join(leaves)).hexdigest(), flush=True)


def loss_of(weights, batch):
    return jnp.tanh(batch @ weights).mean()  # line: product


@functools.partial(jax.jit, donate_argnums=0)
def train_step(weights, batch):
    loss, gradient = jax.value_and_grad(loss_of)(weights, batch)
    return weights - 0.1 * gradient, loss


def train(step_function):
    weights = jnp.eye(64)
    for step in range(STEPS):
        weights, loss = step_function(weights, load_batch(step))
        float(loss)
    print_digest(weights)


def plain():
    normalise = jax.jit(lambda batch: batch - batch.mean())
    train(lambda weights, batch: train_step(weights, normalise(batch)))


def inline():
    weights, batch = jnp.eye(64), load_batch(0)
    for _ in range(STEPS):
        time.sleep(0.02)  # line: sleep
        weights, _loss = train_step(weights, batch)
    print_digest(weights)


def ahead_of_time():
    train(train_step.lower(jnp.eye(64), load_batch(0)).compile())


def inference():
    predict = jax.jit(loss_of)
    print_digest([predict(np.eye(64), load_batch(step)) for step in range(STEPS)])


def linen():
    import flax.linen as nn
    import optax
    from flax.training.train_state import TrainState

    model = nn.Sequential([nn.Dense(128), nn.relu, nn.Dense(64)])
    weights = jax.jit(model.init)(jax.random.key(0), load_batch(0))
    state = TrainState.create(apply_fn=model.apply, params=weights, tx=optax.sgd(0.1))

    @jax.jit
    def train_step(state, batch):
        gradient = jax.grad(lambda weights: model.apply(weights, batch).mean())(state.params)
        return state.apply_gradients(grads=gradient)

    for step in range(STEPS):
        state = train_step(state, load_batch(step))
    print_digest(state.params)


def nnx():
    import optax
    from flax import nnx

    model = nnx.Linear(64, 64, rngs=nnx.Rngs(0))
    optimizer = nnx.Optimizer(model, optax.sgd(0.1), wrt=nnx.Param)

    @nnx.jit
    def train_step(model, optimizer, batch):
        optimizer.update(model, nnx.grad(lambda model: model(batch).mean())(model))

    for step in range(STEPS):
        train_step(model, optimizer, load_batch(step))
    print_digest(nnx.state(model))


class Scaler:
    @functools.partial(jax.jit, static_argnums=0)
    def double(self, x):
        """Doubles."""
        return 2 * x


def uses_of_jit():
    import copy
    import inspect

    jitted = jax.jit(loss_of)
    arguments = jnp.eye(64), load_batch(1)
    print(jitted.__name__, inspect.signature(jitted), Scaler.double.__doc__, Scaler().double(1))
    print(isinstance(jitted, jax.stages.Wrapped), jax.eval_shape(jitted, *arguments))
    print(jax.make_jaxpr(jax.grad(jitted))(*arguments), jax.jit(jitted).lower(*arguments).as_text())
    print(copy.deepcopy(jitted)(*arguments))
    print(jax.jit(static_argnums=1)(lambda x, n: x * n)(1, 2), jax.pmap(jnp.sin)(jnp.ones(1)))
    print(
        jax.export.export(jitted)(*arguments).fun_name, jax.vmap(jitted, (None, 0))(*arguments)[0]
    )


def own_profiler():
    with jax.profiler.trace("own"):
        train(train_step)


def out_of_memory():
    @jax.jit
    def attend(x):
        scores = jnp.sort(x[:, None] * x[None, :])  # line: allocation
        return scores[0, 0] + scores[-1, -1]

    print(attend(jnp.ones(2**21)))


def ranks():
    jax.distributed.initialize(sys.argv[2], 2, int(sys.argv[3]))
    from jax.experimental.multihost_utils import sync_global_devices

    train(lambda *arguments: sync_global_devices("step") or train_step(*arguments))


def notebook():
    import tbforge

    jitted = train_step
    with tbforge.record("logs"):
        train(train_step)
    assert train_step is jitted


if __name__ == "__main__":
    globals()[sys.argv[1]]()
