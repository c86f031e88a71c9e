"""Records a small JAX job on the CPU with a Python callback, a first compilation in step 2 and a
recompilation in step 5. It keeps XLA's JSON trace beside the dump.

        python scripts/record/causes.py
"""

import gzip
import shutil
import tempfile
import time
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
from anonymous import HOST, ROOT, blank_folders, rename_host


def slow_identity(x: Any) -> Any:
    time.sleep(0.02)
    return x


@jax.jit  # type: ignore[untyped-decorator]
def train(x: Any) -> Any:
    return jax.pure_callback(slow_identity, jax.ShapeDtypeStruct(x.shape, x.dtype), x @ x)


@jax.jit  # type: ignore[untyped-decorator]
def fresh(x: Any) -> Any:
    time.sleep(0.3)  # This stands for a model that is slow to trace.
    return x.sum()


def keep(scratch: Path) -> None:
    (dump,), (trace,) = scratch.rglob("*.xplane.pb"), scratch.rglob("*.trace.json.gz")
    target = ROOT / "tests" / "fixtures" / "trace_json" / "causes"
    shutil.rmtree(target, ignore_errors=True)
    capture = target / dump.parent.relative_to(scratch)
    capture.mkdir(parents=True)
    (capture / f"{HOST}.xplane.pb").write_bytes(rename_host(blank_folders(dump.read_bytes())))
    text = blank_folders(gzip.decompress(trace.read_bytes()))
    (capture / f"{HOST}.trace.json.gz").write_bytes(gzip.compress(text, mtime=0))


def main(scratch: Path) -> None:
    small, large = jnp.ones((8, 8)), jnp.ones((16, 16))
    train(small).block_until_ready()
    options = jax.profiler.ProfileOptions()
    options.python_tracer_level = 0
    with jax.profiler.trace(scratch, profiler_options=options):
        for step in range(8):
            with jax.profiler.StepTraceAnnotation("train", step_num=step):
                result = train(small if step < 5 else large).block_until_ready()
                if step == 2:
                    fresh(result).block_until_ready()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
        keep(Path(folder))
