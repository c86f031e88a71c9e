"""Records the fixtures of compiled programs on two virtual CPU devices, with JAX 0.10.

    python scripts/record/programs.py

One training step is left as a profile, and as --xla_dump_to writes it in text and as a proto. The
truth in tests/fixtures/xla_dump/truth.json comes from closed forms and from JAX.
"""

import json
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

from anonymous import HOST, ROOT, blank_folders, rename_host

FIXTURES = ROOT / "tests" / "fixtures"
DEVICES, BATCH, SIDE, CHANNELS, WIDTH, LAYERS, STEPS = 2, 8, 16, 8, 128, 3, 4


def compile_step() -> tuple[Any, tuple[Any, Any]]:
    import jax
    import jax.numpy as jnp
    from jax.sharding import PartitionSpec

    def loss(weights: Any, images: Any) -> Any:
        with jax.named_scope("conv"):
            x = jax.lax.conv(images, weights["kernel"], (2, 2), "VALID").reshape(len(images), -1)
        with jax.named_scope("project"):
            x = x @ weights["project"]
        with jax.named_scope("layers"):
            layer = jax.checkpoint(lambda x, w: (jnp.tanh(x @ w), None))
            x, _ = jax.lax.scan(layer, x, weights["layers"])
        return jnp.sum(x * x)

    def train_step(weights: Any, images: Any) -> Any:
        gradients = jax.grad(loss)(weights, images)
        with jax.named_scope("update"):
            return jax.tree.map(lambda w, g: w - jax.lax.psum(g, "data"), weights, gradients)

    mesh = jax.sharding.Mesh(jax.devices(), ("data",))
    specs = PartitionSpec(), PartitionSpec("data")
    step = jax.shard_map(train_step, mesh=mesh, in_specs=specs, out_specs=specs[0], check_vma=False)
    weights = {
        "kernel": jnp.zeros((CHANNELS, CHANNELS, 2, 2)),
        "project": jnp.zeros((CHANNELS * SIDE * SIDE // 4, WIDTH)),
        "layers": jnp.zeros((LAYERS, WIDTH, WIDTH)),
    }
    arguments = jax.device_put(
        (weights, jnp.ones((DEVICES * BATCH, CHANNELS, SIDE, SIDE))),
        tuple(jax.sharding.NamedSharding(mesh, spec) for spec in specs),
    )
    return jax.jit(step, donate_argnums=0).lower(*arguments).compile(), arguments


def closed_forms() -> dict[str, Any]:
    """The matmul FLOPs of one step on one device. The images get no gradient."""
    layer = 2 * BATCH * WIDTH * WIDTH
    return {
        "matmul_flops": {
            "conv": 2 * (2 * BATCH * CHANNELS * CHANNELS * SIDE * SIDE),
            "project": 3 * (2 * BATCH * CHANNELS * SIDE * SIDE // 4 * WIDTH),
            "layers": 4 * LAYERS * layer,
        },
        "recomputed_flops": LAYERS * layer,
        "reduced_bytes": 4
        * (4 * CHANNELS**2 + CHANNELS * SIDE**2 // 4 * WIDTH + LAYERS * WIDTH**2),
    }


def keep_dump(folder: Path) -> None:
    for form in ("text", "proto"):
        shutil.rmtree(FIXTURES / "xla_dump" / form, ignore_errors=True)
        (FIXTURES / "xla_dump" / form).mkdir(parents=True)
    for ending in (".hlo.pb", ".txt", "-buffer-assignment.txt", "-live-range.txt"):
        (file,) = folder.glob(f"*train_step*after_optimizations{ending}")
        form = "proto" if ending == ".hlo.pb" else "text"
        (FIXTURES / "xla_dump" / form / file.name).write_bytes(blank_folders(file.read_bytes()))


def main(scratch: Path) -> None:
    os.environ["JAX_PLATFORMS"] = "cpu"
    os.environ["XLA_FLAGS"] = (
        f"--xla_force_host_platform_device_count={DEVICES} --xla_dump_to={scratch}"
        " --xla_dump_hlo_as_text --xla_dump_hlo_as_proto"
    )
    import jax

    step, (weights, images) = compile_step()
    options = jax.profiler.ProfileOptions()
    options.python_tracer_level = 0
    with jax.profiler.trace(scratch, profiler_options=options):
        for number in range(STEPS):
            with jax.profiler.StepTraceAnnotation("train", step_num=number):
                weights = jax.block_until_ready(step(weights, images))
    keep_dump(scratch)
    (dump,) = scratch.rglob("*.xplane.pb")
    target = FIXTURES / "xplane" / "programs"
    shutil.rmtree(target, ignore_errors=True)
    capture = target / dump.parent.relative_to(scratch)
    capture.mkdir(parents=True)
    (capture / f"{HOST}.xplane.pb").write_bytes(rename_host(blank_folders(dump.read_bytes())))

    analysis = step.memory_analysis()
    kinds = "argument", "output", "alias", "temp"
    memory = {f"{kind}_bytes": getattr(analysis, f"{kind}_size_in_bytes") for kind in kinds}
    truth = closed_forms() | {"devices": DEVICES, "steps": STEPS, "memory": memory}
    (FIXTURES / "xla_dump" / "truth.json").write_text(json.dumps(truth, indent=1) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
