#!/usr/bin/env python3
"""Records tests/fixtures/tfprof: a small model's profiling files and tfprof's own answers.

Needs TensorFlow 2. Timings differ on every run, so files and answers are replaced together.
"""

import gzip
import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.core.profiler import tfprof_log_pb2

OUT = Path(__file__).resolve().parents[2] / "tests" / "fixtures" / "tfprof"
FIGURES = "bytes,peak_bytes,residual_bytes,output_bytes,micros,params,float_ops"
QUERIES = [
    f"scope -max_depth 3 -select {FIGURES},occurrence",
    "scope -account_type_regexes _trainable_variables -select params -order_by params",
    "scope -start_name_regexes encoder -trim_name_regexes .*/w -select device,op_types",
    "scope -start_name_regexes encoder -hide_name_regexes .*/w.* -select input_shapes",
    "scope -start_name_regexes report -select occurrence,float_ops,cpu_micros",
    "scope -start_name_regexes report -select occurrence,float_ops -step 0",
    "scope -min_float_ops 1 -select float_ops -order_by float_ops -account_displayed_op_only true",
    "scope -min_micros 10 -min_output_bytes 100 -order_by micros -step 1",
    "scope -min_occurrence 1 -min_bytes 1 -min_peak_bytes 1 -select bytes -order_by peak_bytes",
    "scope -min_params 1 -min_residual_bytes 0 -select params,accelerator_micros",
    "graph -max_depth 4 -select occurrence,op_types",
    "graph -max_depth 50 -account_type_regexes MatMul,VariableV2 -select params,float_ops",
    "graph -max_depth 50 -min_cpu_micros 20 -order_by cpu_micros -account_displayed_op_only true",
    f"op -max_depth 50 -order_by micros -select {FIGURES},occurrence",
    "op -account_type_regexes MatMul -select input_shapes,device,op_types -step 1",
    "op -max_depth 50 -order_by occurrence -min_occurrence 3 -select occurrence",
    "op -start_name_regexes Mat.* -trim_name_regexes Sum -select bytes -hide_name_regexes Mul",
    "op -show_name_regexes M.* -max_depth 50 -select float_ops -account_displayed_op_only true",
    "op -min_accelerator_micros 1 -order_by accelerator_micros",
    "code -max_depth 5 -select micros,params,occurrence,input_shapes",
    "code -max_depth 50 -show_name_regexes tfprof.* -select float_ops -order_by float_ops",
    "code -max_depth 50 -account_type_regexes MatMul -select device,op_types -min_float_ops 1",
    "code -max_depth 50 -start_name_regexes .*:layer -trim_name_regexes dispatch.* -step 1",
]


def layer(name: str, x: Any, width: int) -> Any:
    with tf.variable_scope(name):
        shape = (int(x.shape[1]), width)
        start = np.arange(np.prod(shape), dtype=np.float32).reshape(shape) / 64
        return tf.tanh(tf.matmul(x, tf.get_variable("w", initializer=start)))


def build() -> tuple[Any, Any, Any]:
    """Returns the input, the training op, and an op that only the last step runs."""
    x = tf.placeholder(tf.float32, [16, 4], "x")
    loss = tf.nn.l2_loss(layer("decoder", layer("encoder", x, 3), 2), name="loss")
    with tf.name_scope("report"):
        _, wide = tf.split(x, [1, 3], 1)
        report = tf.square(wide, name="wide")
    tf.Variable([7, -8], name="counts", dtype=tf.int64, trainable=False)
    tf.Variable([0.5, -1024.0], name="halves", dtype=tf.float16, trainable=False)
    tf.Variable("text", name="label", trainable=False)
    return x, tf.train.GradientDescentOptimizer(0.1).minimize(loss), report


def without_folders(message: Any) -> bytes:
    for key, text in list(message.id_to_string.items()):
        if text.endswith(".py"):
            message.id_to_string[key] = Path(text).name
    return bytes(message.SerializeToString(deterministic=True))


def answer(profiler: Any, query: str, scratch: Path) -> str:
    view, *words = query.split()
    options: dict[str, Any] = {"select": ["micros"], "output": f"file:outfile={scratch}/answer"}
    options |= {f"{kind}_regexes": [".*"] for kind in ("account_type", "start_name", "show_name")}
    for flag, value in zip(words[::2], words[1::2], strict=True):
        if flag.endswith(("regexes", "select")):
            options[flag[1:]] = value.split(",")
        else:
            options[flag[1:]] = value if flag == "-order_by" else json.loads(value)
    method = {"scope": "name_scope", "graph": "graph", "op": "operations", "code": "python"}[view]
    getattr(profiler, f"profile_{method}")(options)
    return "Profile:" + (scratch / "answer").read_text().partition("Profile:")[2]


def main() -> None:
    shutil.rmtree(OUT, ignore_errors=True)
    files = OUT / "files"
    files.mkdir(parents=True)
    tf.disable_v2_behavior()
    x, train, report = build()
    graph, start, saver = (
        tf.get_default_graph(),
        tf.global_variables_initializer(),
        tf.train.Saver(),
    )
    runs = [tf.RunMetadata(), tf.RunMetadata()]
    with tf.Session() as session:
        session.run(start)
        saver.save(session, str(files / "model.ckpt"), write_meta_graph=False, write_state=False)
        for step, run in enumerate(runs):
            trace = tf.RunOptions(trace_level=tf.RunOptions.FULL_TRACE)
            session.run([train, report][: step + 1], {x: np.ones((16, 4))}, trace, run)
            (files / f"run_meta_{step}").write_bytes(run.SerializeToString())

    profiler = tf.profiler.Profiler(graph)
    for step, run in enumerate(runs):
        profiler.add_step(step, run)
    profile = tfprof_log_pb2.ProfileProto.FromString(profiler.serialize_to_string())
    (OUT / "profile.gz").write_bytes(gzip.compress(without_folders(profile), mtime=0))
    graph_def = graph.as_graph_def(add_shapes=True)
    (files / "graph.pb").write_bytes(graph_def.SerializeToString(deterministic=True))
    (OUT / "graph.pbtxt.gz").write_bytes(gzip.compress(str(graph_def).encode(), mtime=0))
    with tempfile.TemporaryDirectory() as scratch:
        tf.profiler.write_op_log(graph, scratch)
        log = tfprof_log_pb2.OpLogProto.FromString(Path(scratch, "tfprof_log").read_bytes())
        (files / "tfprof_log").write_bytes(without_folders(log))
        answers = [f"> {query}\n{answer(profiler, query, Path(scratch))}" for query in QUERIES]
    (OUT / "answers.txt").write_text("".join(answers))


if __name__ == "__main__":
    main()
