"""The JAX jobs that nvidia.py records. JAX is imported late, once XLA's flags are set."""

import time
from typing import Any

LAYERS, BATCH, TOKENS, WIDTH, HEADS, VOCABULARY = 3, 16, 1024, 1024, 8, 8192
STEPS = 8
LAYER_SHAPES = {
    "qkv": (WIDTH, 3 * WIDTH),
    "out": (WIDTH, WIDTH),
    "up": (WIDTH, 4 * WIDTH),
    "down": (4 * WIDTH, WIDTH),
}


def transformer(scan: bool) -> tuple[Any, Any, Any]:
    """Returns a compiled training step, its weights and a batch.

    With `scan` the layers are a loop, recomputed in the backward pass, with cuDNN's attention.
    """
    import jax
    import jax.numpy as jnp
    import numpy as np

    def normalise(x: Any) -> Any:
        return x * jax.lax.rsqrt(jnp.mean(x * x, -1, keepdims=True) + 1e-6)

    def layer(x: Any, weights: Any) -> Any:
        with jax.named_scope("attention"):
            qkv = (normalise(x) @ weights["qkv"]).reshape(BATCH, TOKENS, 3, HEADS, -1)
            mixed = jax.nn.dot_product_attention(
                qkv[:, :, 0], qkv[:, :, 1], qkv[:, :, 2], implementation="cudnn" if scan else "xla"
            )
            x += mixed.reshape(x.shape) @ weights["out"]
        with jax.named_scope("mlp"):
            return x + jax.nn.gelu(normalise(x) @ weights["up"]) @ weights["down"]

    def loss(weights: Any, x: Any) -> Any:
        if scan:
            with jax.named_scope("layers"):
                body = jax.checkpoint(lambda x, w: (layer(x, w), None))
                x, _ = jax.lax.scan(body, x, weights["layers"])
        else:
            for index, layer_weights in enumerate(weights["layers"]):
                with jax.named_scope(f"layer_{index}"):
                    x = layer(x, layer_weights)
        with jax.named_scope("head"):
            return jnp.mean(jax.nn.logsumexp((x @ weights["head"]).astype(jnp.float32), -1))

    def train_step(weights: Any, x: Any) -> Any:
        value, gradients = jax.value_and_grad(loss)(weights, x)
        with jax.named_scope("update"):
            return jax.tree.map(lambda w, g: w - 1e-3 * g, weights, gradients), value

    random = np.random.default_rng(0)

    def draw(*shape: int) -> Any:
        return jax.device_put(random.normal(0, 0.02, shape).astype(jnp.bfloat16))

    layers: Any
    if scan:
        layers = {name: draw(LAYERS, *shape) for name, shape in LAYER_SHAPES.items()}
    else:
        layers = [{n: draw(*shape) for n, shape in LAYER_SHAPES.items()} for _ in range(LAYERS)]
    weights = {"layers": layers, "head": draw(WIDTH, VOCABULARY)}
    return jax.jit(train_step, donate_argnums=0), weights, draw(BATCH, TOKENS, WIDTH)


def forward_flops() -> dict[str, int]:
    """The matmul FLOPs of one forward pass through one layer's parts, and through the head."""
    rows = BATCH * TOKENS
    return {
        "attention": 2 * rows * WIDTH * 4 * WIDTH + 4 * rows * TOKENS * WIDTH,
        "mlp": 2 * rows * WIDTH * 8 * WIDTH,
        "head": 2 * rows * WIDTH * VOCABULARY,
    }


def describe(step: Any, *arguments: Any) -> dict[str, Any]:
    """What JAX itself says of the machine and of the compiled step's memory."""
    import jax

    memory = step.lower(*arguments).compile().memory_analysis()
    kinds = ("argument", "output", "alias", "temp")
    return {
        "jax": jax.__version__,
        "device": jax.devices()[0].device_kind,
        "memory": {f"{kind}_bytes": getattr(memory, f"{kind}_size_in_bytes") for kind in kinds},
    }


def profile(logdir: str, python_tracer: bool = False, **advanced: Any) -> Any:
    import jax

    options = jax.profiler.ProfileOptions()
    options.python_tracer_level = int(python_tracer)
    if advanced:
        options.advanced_configuration = advanced
    return jax.profiler.trace(logdir, profiler_options=options)


def time_steps(step: Any, weights: Any, batch: Any, count: int) -> tuple[Any, list[float]]:
    """Runs marked steps that wait for their results, and returns their times in microseconds."""
    import jax

    times = []
    for number in range(count):
        started = time.perf_counter()
        with jax.profiler.StepTraceAnnotation("train", step_num=number):
            weights, _ = jax.block_until_ready(step(weights, batch))
        times.append(round((time.perf_counter() - started) * 1e6, 1))
    return weights, times


def record_steps(logdir: str, scan: bool = False, max_events: int = 0) -> dict[str, Any]:
    """Healthy steps. `max_events` lowers CUPTI's cap, so that later steps lose their kernels."""
    step, weights, batch = transformer(scan)
    truth = describe(step, weights, batch) | {"layers": LAYERS, "forward_flops": forward_flops()}
    weights, unprofiled = time_steps(step, weights, batch, 20)
    advanced: dict[str, Any] = {}
    if max_events:
        advanced["gpu_max_activity_api_events"] = max_events

    with profile(logdir, **advanced):
        _, times = time_steps(step, weights, batch, STEPS)
    return truth | {"step_us": times, "unprofiled_step_us": unprofiled[-STEPS:]}


def load_batch(number: int) -> None:
    time.sleep(0.15 if number == 4 else 0.002)


def save_checkpoint(weights: Any) -> None:
    import jax

    jax.block_until_ready(weights)
    time.sleep(0.08)


def record_stalls(logdir: str) -> dict[str, Any]:
    """A loop as most people write it: no markers, no waiting, and the Python tracer left on."""
    import jax

    step, weights, batch = transformer(scan=False)
    truth = describe(step, weights, batch)
    weights, unprofiled = time_steps(step, weights, batch, 20)
    with profile(logdir, python_tracer=True):
        started = time.perf_counter()
        for number in range(12):
            load_batch(number)
            weights, _ = step(weights, batch)
            if number == 8:
                save_checkpoint(weights)
        jax.block_until_ready(weights)
        wall_us = round((time.perf_counter() - started) * 1e6, 1)
    return truth | {"steps": 12, "wall_us": wall_us, "unprofiled_step_us": unprofiled[-STEPS:]}


def record_convnet(logdir: str) -> dict[str, Any]:
    """Convolutions and a dense layer in 32 bits, whose weights are not donated."""
    import jax
    import jax.numpy as jnp
    import numpy as np

    images, side, channels, classes = 64, 32, 128, 512

    def loss(weights: Any, x: Any) -> Any:
        for index, kernel in enumerate(weights["convolutions"]):
            with jax.named_scope(f"conv_{index}"):
                layout = ("NHWC", "HWIO", "NHWC")
                x = jax.lax.conv_general_dilated(
                    x, kernel, (1, 1), "SAME", dimension_numbers=layout
                )
                x = jax.nn.relu(x)
        with jax.named_scope("dense"):
            return jnp.mean((x.reshape(images, -1) @ weights["dense"]) ** 2)

    def train_step(weights: Any, x: Any) -> Any:
        value, gradients = jax.value_and_grad(loss)(weights, x)
        with jax.named_scope("update"):
            return jax.tree.map(lambda w, g: w - 1e-3 * g, weights, gradients), value

    def draw(*shape: int) -> Any:
        return jax.device_put(np.random.default_rng(0).normal(0, 0.02, shape).astype("float32"))

    weights = {
        "convolutions": [draw(3, 3, channels, channels) for _ in range(3)],
        "dense": draw(side * side * channels, classes),
    }
    step, batch = jax.jit(train_step), draw(images, side, side, channels)
    truth = describe(step, weights, batch)
    weights, _ = time_steps(step, weights, batch, 20)
    with profile(logdir):
        _, times = time_steps(step, weights, batch, STEPS)
    taps = (3 * side - 2) ** 2  # The taps that fall on padding are free.
    flops = {
        "conv": 2 * images * channels * channels * taps,
        "dense": 2 * images * side * side * channels * classes,
    }
    return truth | {"step_us": times, "forward_flops": flops}


def record_out_of_memory(logdir: str) -> dict[str, Any]:
    """A step whose attention scores do not fit. It leaves no profile, only XLA's dump."""
    import jax
    import jax.numpy as jnp
    import numpy as np

    def train_step(queries: Any, keys: Any) -> Any:
        with jax.named_scope("attention"):
            scores = jnp.einsum("htd,hsd->hts", queries, keys)
            return jnp.einsum("hts,hsd->htd", jax.nn.softmax(scores), keys)

    x = jax.device_put(np.ones((64, 32768, 64), "float32"))
    quick = {"xla_gpu_autotune_level": 0}  # Autotuning would run out of memory before the dump.
    try:
        jax.block_until_ready(jax.jit(train_step, compiler_options=quick)(x, x))
    except jax.errors.JaxRuntimeError as error:
        return {"jax": jax.__version__, "error": str(error).splitlines()[0]}
    raise RuntimeError("The step fitted in this GPU's memory.")
