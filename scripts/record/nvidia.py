"""Records the fixtures that need an NVIDIA GPU, each with its clocks.

    python scripts/record/nvidia.py OUT [CASE...]

It needs JAX with its CUDA plugin, and PyTorch. Each case runs in a process of its own, because XLA
reads its flags once, and leaves a logdir OUT/CASE and its true answers in OUT/CASE.json. Those come
from the script's clocks, from closed forms and from the framework, never from the profile.
"""

import functools
import gzip
import json
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nvidia_jax
import nvidia_torch
from anonymous import HOST, blank_folders, rename_host

WITHOUT_GRAPHS = "--xla_gpu_enable_command_buffer="

# Each case has a recorder, which takes a logdir and returns the truth, and XLA's flags.
CASES: dict[str, tuple[Callable[[str], dict[str, Any]], str]] = {
    "jax_graphs": (nvidia_jax.record_steps, ""),
    "jax_no_graphs": (nvidia_jax.record_steps, WITHOUT_GRAPHS),
    "jax_truncated": (functools.partial(nvidia_jax.record_steps, max_events=500), ""),
    "jax_scan_graphs": (functools.partial(nvidia_jax.record_steps, scan=True), ""),
    "jax_scan_no_graphs": (functools.partial(nvidia_jax.record_steps, scan=True), WITHOUT_GRAPHS),
    "jax_stalls": (nvidia_jax.record_stalls, ""),
    "jax_convnet": (nvidia_jax.record_convnet, ""),
    "jax_out_of_memory": (nvidia_jax.record_out_of_memory, "--xla_dump_to={logdir}"),
    "torch_eager": (nvidia_torch.record_eager, ""),
    "torch_graphs": (nvidia_torch.record_graphs, ""),
    "torch_compiled": (nvidia_torch.record_compiled, ""),
}


def keep(file: Path, logdir: Path, target: Path) -> None:
    """Copies a profile or a compiled program, without this machine's names, and packs a profile."""
    name = str(file.relative_to(logdir)).replace(socket.gethostname(), HOST)
    content = blank_folders(file.read_bytes())
    if name.endswith(".xplane.pb"):
        name, content = f"{name}.gz", gzip.compress(rename_host(content), mtime=0)
    elif name.endswith(".pt.trace.json"):
        content = content.replace(f'"{socket.gethostname()}"'.encode(), f'"{HOST}"'.encode())
        name, content = f"{name}.gz", gzip.compress(content, mtime=0)
    elif not ("train_step" in name and "after_optimizations" in name):
        return
    (target / name).parent.mkdir(parents=True, exist_ok=True)
    (target / name).write_bytes(content)


def record(out: Path, case: str) -> None:
    recorder, flags = CASES[case]
    with tempfile.TemporaryDirectory() as logdir:
        os.environ["XLA_FLAGS"] = flags.format(logdir=logdir)
        truth = recorder(logdir)
        for file in Path(logdir).rglob("*"):
            if file.is_file():
                keep(file, Path(logdir), out / case)
    (out / f"{case}.json").write_text(json.dumps(truth, indent=1) + "\n")


def main(out: str, *cases: str) -> int:
    Path(out).mkdir(parents=True, exist_ok=True)
    if len(cases) == 1:
        record(Path(out), cases[0])
        return 0
    command = [sys.executable, __file__, out]
    failed = [case for case in cases or CASES if subprocess.run([*command, case]).returncode]
    if failed:
        print("These cases failed:", *failed, file=sys.stderr)
    return bool(failed)


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= CASES.keys():
        sys.exit(__doc__)
    sys.exit(main(*sys.argv[1:]))
