#!/usr/bin/env python3
"""Times loading a large graph and one scope query, in tbforge and in TensorFlow's tfprof.

    python scripts/benchmarks/tfprof.py [--program build/tbforge] [--inputs DIR]

Needs TensorFlow. Without --inputs it makes up a model of --nodes nodes, each with a stack trace,
and one step. tbforge is measured as a whole process. tfprof is measured from after the import of
TensorFlow, and its memory is the growth from there. The two answers must be equal.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

QUERY = ["scope", "-select", "micros,bytes", "-order_by", "micros"]
LAYER_OPS = ("VariableV2", "Identity", "MatMul", "BiasAdd", "Relu")


def make_inputs(folder: Path, count: int) -> None:
    from tensorflow.core.framework import graph_pb2
    from tensorflow.core.profiler import tfprof_log_pb2
    from tensorflow.core.protobuf import config_pb2

    graph, run, log = graph_pb2.GraphDef(), config_pb2.RunMetadata(), tfprof_log_pb2.OpLogProto()
    records = run.step_stats.dev_stats.add(device="/job:localhost/device:CPU:0").node_stats
    log.id_to_string.update({n: f"library/module_{n}.py" for n in range(16)} | {16: "call"})
    shape = {"dim": [{"size": 32}, {"size": 256}]}
    for index in range(count):
        layer, op = index // len(LAYER_OPS), LAYER_OPS[index % len(LAYER_OPS)]
        name = f"network/tower_{layer // 256}/unit_{layer // 16 % 16}/layer_{layer % 16}/{op}"
        inputs = [] if op == "VariableV2" else [node.name for node in graph.node[-2:]]
        node = graph.node.add(name=name, op=op, input=inputs)
        node.attr["_output_shapes"].list.shape.add(**shape)
        entry = log.log_entries.add(name=name, float_ops=2**22 * (op == "MatMul"))
        for depth in range(16):
            entry.code_def.traces.add(file_id=depth, function_id=16, lineno=index % (depth + 1))
        record = records.add(
            node_name=name, all_start_micros=10**15 + 100 * index, op_end_rel_micros=index % 97
        )
        record.memory.add(allocator_name="cpu", total_bytes=2**15, peak_bytes=2**15)
        record.output.add(
            tensor_description={
                "shape": shape,
                "allocation_description": {"requested_bytes": 2**15},
            }
        )
    for name, message in {"graph.pb": graph, "run_meta_0": run, "tfprof_log": log}.items():
        (folder / name).write_bytes(message.SerializeToString())


def run_tfprof(folder: Path, answer: Path) -> None:
    from tensorflow.core.profiler import tfprof_options_pb2
    from tensorflow.python.util import _pywrap_tfprof

    options = tfprof_options_pb2.OptionsProto(
        max_depth=10,
        step=-1,
        order_by="micros",
        select=["micros", "bytes"],
        output=f"file:outfile={answer}",
        **{f"{kind}_regexes": [".*"] for kind in ("account_type", "start_name", "show_name")},
    )
    resident_kib = (
        int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() >> 10
    )
    start = time.perf_counter()
    _pywrap_tfprof.NewProfiler(*((folder / n).read_bytes() for n in ("graph.pb", "tfprof_log")))
    _pywrap_tfprof.AddStep(0, b"", (folder / "run_meta_0").read_bytes(), b"")
    _pywrap_tfprof.Profile(b"scope", options.SerializeToString())
    seconds = time.perf_counter() - start
    grown_kib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - resident_kib
    print(json.dumps([seconds, grown_kib / 1024]))


def in_child(*arguments: object) -> str:
    """Keeps TensorFlow out of this process, whose memory a child's peak would inherit."""
    command = [sys.executable, __file__, *map(str, arguments)]
    quiet = os.environ | {"TF_CPP_MIN_LOG_LEVEL": "3"}
    return subprocess.run(command, env=quiet, check=True, stdout=subprocess.PIPE, text=True).stdout


def run_tbforge(program: Path, folder: Path, answer: Path) -> list[float]:
    files = {"graph": "graph.pb", "run_meta": "run_meta_0", "op_log": "tfprof_log"}
    flags = [f"--{flag}_path={folder / name}" for flag, name in files.items()]
    command = [str(program), "query", *flags, *QUERY, "-output", f"file:outfile={answer}"]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(program, command, os.environ), 0)
    seconds = time.perf_counter() - start
    if status != 0:
        sys.exit("tbforge failed")
    return [seconds, usage.ru_maxrss / 1024]


def compare(program: Path, folder: Path, scratch: Path, runs: int) -> None:
    ours, theirs = [], []
    for _ in range(runs):
        ours.append(run_tbforge(program, folder, scratch / "ours"))
        printed = in_child("--inputs", folder, "--tfprof-answer", scratch / "theirs")
        theirs.append(json.loads(printed.splitlines()[-1]))
    if len({(scratch / n).read_text().partition("Profile:")[2] for n in ("ours", "theirs")}) > 1:
        sys.exit("the answers differ")
    (time_a, memory_a), (time_b, memory_b) = (
        [statistics.median(column) for column in zip(*rows, strict=True)] for rows in (ours, theirs)
    )
    print(f"| Median of {runs} | Load and query | Peak memory |\n|---|---|---|")
    print(f"| tbforge | {time_a:.2f} s | {memory_a:.0f} MiB |")
    print(f"| tfprof | {time_b:.2f} s | {memory_b:.0f} MiB |")
    print(f"| tfprof / tbforge | {time_b / time_a:.1f} | {memory_b / memory_a:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--program", type=Path, default=Path("build/tbforge"))
    parser.add_argument("--inputs", type=Path, help="holds graph.pb, run_meta_0 and tfprof_log")
    parser.add_argument("--nodes", type=int, default=50_000)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--make-inputs", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--tfprof-answer", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.make_inputs:
        make_inputs(args.make_inputs, args.nodes)
    elif args.tfprof_answer:
        run_tfprof(args.inputs, args.tfprof_answer)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            if not args.inputs:
                in_child("--make-inputs", scratch, "--nodes", args.nodes)
            compare(args.program, args.inputs or Path(scratch), Path(scratch), args.runs)


if __name__ == "__main__":
    main()
