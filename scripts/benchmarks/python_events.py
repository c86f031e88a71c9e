"""What reading the Python tracer's events costs, on a real dump that consists mostly of them.

The other side is the same dump with those events renamed to ones that the reader passes over.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from timing import INPUTS, PEERS, convert, larger, print_heading, print_row, race, slower


def tokenize(word: int) -> int:
    return len(str(word))


def load_batch() -> list[int]:
    return [tokenize(word) for word in range(20_000)]


def record(target: Path) -> None:
    import jax
    import jax.numpy as jnp

    step = jax.jit(lambda weights: jnp.tanh(weights @ weights))
    weights: Any = step(jnp.eye(256))
    with tempfile.TemporaryDirectory() as logdir:
        with jax.profiler.trace(logdir):
            for number in range(100):
                with jax.profiler.StepTraceAnnotation("train", step_num=number):
                    load_batch()
                    weights = step(weights).block_until_ready()
        target.write_bytes(next(Path(logdir).rglob("*.xplane.pb")).read_bytes())


def main() -> None:
    read, skipped = INPUTS / "python.xplane.pb", INPUTS / "python_skipped.xplane.pb"
    if not skipped.exists():
        INPUTS.mkdir(parents=True, exist_ok=True)
        subprocess.run([PEERS / "python", __file__, read], check=True)
        dump = read.read_bytes()
        for name in (b"$python_events.py", b"$builtins"):
            dump = dump.replace(name, b"NVTX:" + name[5:])
        skipped.write_bytes(dump)
    ours, floor = race([convert(), convert(files=[skipped])], [read])
    print_heading("Dump", "Python events read", "Passed over", "Time ratio", "Memory ratio")
    size = f"{read.stat().st_size / 1e6:.0f} MB, 4 million calls"
    print_row(size, ours, floor, slower(ours, floor), larger(ours, floor))


if __name__ == "__main__":
    record(Path(sys.argv[1])) if sys.argv[1:] else main()
