"""Builds the inputs that are no longer forms of a recorded dump."""

import gzip
import json
import re
from pathlib import Path

import numpy as np
import tracer_files
from xspace import Interned, Space, launch, mark

LAUNCH = Interned("regs:40 static_shared:0 dynamic_shared:0 grid:128,1,1 block:256,1,1 occ_pct:75")


def make_wide_dump(target: Path, ops: int) -> None:
    """Three steps on a GPU. Each launches every op once, as one of a thousand kernels."""
    space, period = Space(), (ops + 2) * 12
    for step in range(3):
        mark(space, step, step * period + 1, period - 2)
        for op in range(ops):
            layer = f"network/tower_{op // 4096}/block_{op // 64 % 64}/layer_{op // 8 % 8}"
            kernel = f"void cutlass::Kernel<cutlass::gemm::GemmUniversal<half, 128, {op % 1000}>>()"
            at = step * period + (op + 1) * 12
            stats = {"tf_op": Interned(f"{layer}/Einsum_{op % 8}:Einsum"), "kernel_details": LAUNCH}
            launch(space, step * ops + op + 1, at, kernel, at + 2, 1 + op % 9, **stats)
    target.write_bytes(space.encode())


def make_steps_dump(target: Path, steps: int) -> None:
    """Steps of one kernel each, whose lengths vary a little."""
    space = Space()
    for step in range(steps):
        mark(space, step, step * 1000 + 1, 990)
        stats = {"tf_op": "dense/MatMul:MatMul", "kernel_details": LAUNCH}
        launch(
            space, step + 1, step * 1000 + 10, "gemm", step * 1000 + 20, 900 + step % 37, **stats
        )
    target.write_bytes(space.encode())


def make_long_trace(source: Path, target: Path, size: int) -> None:
    """Repeats the events of a PyTorch trace, with later times, step numbers and ids."""
    trace = json.loads(gzip.decompress(source.read_bytes()))
    events = trace.pop("traceEvents")
    once = [event for event in events if event["ph"] == "M" or event.get("cat") in (None, "Trace")]
    events = [event for event in events if event not in once]
    period = max(e["ts"] + e.get("dur", 0) for e in events) - min(e["ts"] for e in events)
    counted = r'"(?:ts|id|correlation|External id|Python id|Python parent id|Sequence number)": '
    parts = re.split(
        rf"({counted}|ProfilerStep#)(\d+)", "".join(f",\n{json.dumps(e)}" for e in events)
    )
    leads, firsts = parts[1::3], np.array(parts[2::3], np.int64)
    steps = len({n for lead, n in zip(leads, firsts, strict=True) if lead == "ProfilerStep#"})
    stride_of = {'"ts": ': int(period) + 1, "ProfilerStep#": steps}
    strides = np.array([stride_of.get(lead, 10_000) for lead in leads])
    template = "".join("%d" if i % 3 == 2 else p.replace("%", "%%") for i, p in enumerate(parts))
    with target.open("w") as out:
        out.write(json.dumps(trace | {"traceEvents": once}).removesuffix("]}"))
        for repeat in range(size // len(template % tuple(firsts.tolist()))):
            out.write(template % tuple((firsts + repeat * strides).tolist()))
        out.write("]}\n")


def make_tracer_folder(folder: Path, mode: str, tensors: int, steps: int) -> None:
    """A chain of ops with steady values, whose second half goes NaN near the end."""
    names = [f"network/block_{i // 100}/layer_{i // 10 % 10}/mul_{i % 10}" for i in range(tensors)]
    random = np.random.default_rng(0)
    values = random.uniform(0.1, 10, tensors) * random.uniform(0.98, 1.02, (steps, tensors))
    values[steps * 19 // 20 :, tensors // 2 :] = np.nan
    folder.mkdir()
    if mode == "summary":
        tracer_files.write_report_proto(folder, names, ["max-abs", "norm"])
        both = np.stack([values, values * 30], axis=-1).astype(np.float32)
        tracer_files.write_events(folder, [(step, one[None]) for step, one in enumerate(both)])
    else:
        chain = [(name, "Mul", {i - 1}) for i, name in enumerate(names)]
        (folder / "report.txt").write_text(tracer_files.text_report(chain))
        records = ([f"{value:.9g}" for value in step] for step in values.tolist())
        (folder / "compact_trace.0").write_text(tracer_files.compact(records))
