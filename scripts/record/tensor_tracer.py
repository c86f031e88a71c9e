"""Records the Tensor Tracer fixtures with TensorFlow's own tracer, on the CPU.

    python scripts/record/tensor_tracer.py [NAME...]

Needs TensorFlow 2.19. NAME is `sample` or a folder of tests/fixtures/tensor_tracer; the default
is all. The small fixtures trace one deterministic training run in different modes, so one file,
truth.json, holds the answers for all: numpy computes it from a run without the tracer.
"""

import contextlib
import json
import os
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from absl import flags as absl_flags
from tensorflow.python.tpu.tensor_tracer import TensorTracer
from tensorflow.python.util import deprecation

FIXTURES = Path(__file__).resolve().parents[2] / "tests" / "fixtures"
TEXT = "--trace_dir=. --report_file=report.txt"
MODES = {
    "summary": "--trace_mode=summary --trace_dir=. "
    "--signatures=size,mean,var,norm,max,min,max-abs,sparsity",
    "norm": f"--trace_mode=norm {TEXT}",
    "max_abs_inspect": f"--trace_mode=max-abs --inspect_trace=1 {TEXT}",
    "nan_inf": f"--trace_mode=nan-inf {TEXT}",
    "full_tensor": f"--trace_mode=full-tensor {TEXT}",
    "part_tensor_brief": f"--trace_mode=part-tensor --submode=brief {TEXT}",
    "norm_log": "--trace_mode=norm",
    "history_log": "--trace_mode=history --inspect_trace=1",
}
SAMPLE = "--trace_mode=summary --trace_dir=. --trace_scalar=1 --signatures=norm,max,min,mean"


@dataclass
class Training:
    graph: Any
    loss: Any
    update: Any
    feeds: list[dict[str, Any]]


def descend(loss: Any, rate: Any) -> Any:
    optimizer = tf.train.GradientDescentOptimizer(rate)
    gradients = optimizer.compute_gradients(loss)
    # The step moves on only after everything is traced, so the tracer's reading of it is steady.
    with tf.control_dependencies([loss, *(gradient for gradient, _ in gradients)]):
        return optimizer.apply_gradients(gradients, tf.train.get_or_create_global_step())


def dense(inputs: Any, width: int, seed: int) -> Any:
    start = tf.glorot_uniform_initializer(seed)
    kernel = tf.get_variable("kernel", [inputs.shape[1], width], initializer=start)
    return tf.matmul(inputs, kernel)


def classifier() -> Training:
    """Learns well until a faulty schedule raises the learning rate from step 40 on."""
    with tf.Graph().as_default() as graph:
        hidden = tf.placeholder(tf.float32, [32, 12], "input/features")
        labels = tf.placeholder(tf.float32, [32, 4], "input/labels")
        for layer in 1, 2:
            with tf.variable_scope(f"encoder/layer_{layer}"):
                hidden = tf.nn.relu(dense(hidden, 16, layer))
        with tf.variable_scope("head"):
            logits = dense(hidden, 4, 3)
        with tf.name_scope("loss"):
            odds = tf.exp(logits)
            shares = odds / tf.reduce_sum(odds, 1, keepdims=True)
            loss = -tf.reduce_mean(labels * tf.log(shares + 1e-30))
        update = descend(loss, tf.placeholder(tf.float32, [], "learning_rate"))
    random = np.random.default_rng(7)
    centres = random.normal(size=(4, 12))
    feeds = []
    for step in range(52):
        classes = random.integers(4, size=32)
        feeds.append(
            {
                "input/features:0": 0.6 * centres[classes] + random.normal(size=(32, 12)),
                "input/labels:0": np.eye(4)[classes],
                "learning_rate:0": 0.4 * 3.0 ** max(0, step - 39),
            }
        )
    return Training(graph, loss, update, feeds)


def regression() -> Training:
    """Six steps. In step 3 an input of zero makes features/Log infinite, and NaN follows."""
    with tf.Graph().as_default() as graph:
        counts = tf.placeholder(tf.float32, [8, 2], "counts")
        with tf.name_scope("features"):
            features = tf.log(counts)
        with tf.variable_scope("model"):
            guess = tf.tanh(dense(features, 2, 1))
        with tf.name_scope("loss"):
            loss = tf.reduce_sum(tf.square(guess - 0.5))
        update = descend(loss, 0.05)
    batches = np.random.default_rng(3).uniform(0.5, 4, size=(6, 8, 2))
    batches[3, 1, 0] = 0
    return Training(graph, loss, update, [{"counts:0": batch} for batch in batches])


def train(training: Training, fetches: Any) -> list[Any]:
    with training.graph.as_default(), tf.Session() as session:
        session.run([tf.global_variables_initializer(), tf.local_variables_initializer()])
        return [session.run([fetches, training.update], feed)[0] for feed in training.feeds]


@contextlib.contextmanager
def stderr_to(path: Path) -> Iterator[None]:
    saved = os.dup(2)
    with path.open("wb") as log:
        os.dup2(log.fileno(), 2)
        tf.logging.set_verbosity("INFO")
        try:
            yield
        finally:
            tf.logging.set_verbosity("ERROR")
            os.dup2(saved, 2)
            os.close(saved)


def record(folder: Path, flags: str, training: Training) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    os.environ["TENSOR_TRACER_FLAGS"] = f"--enable=1 {flags}"
    log = contextlib.nullcontext() if "trace_dir" in flags else stderr_to(folder / "train.log")
    with contextlib.chdir(folder), log:
        with training.graph.as_default():
            loss = TensorTracer().trace_cpu(training.graph, training.loss, training.update)
        train(training, loss)
    for events in list(folder.glob("events.out.tfevents.*")):
        seconds = events.name.split(".")[3]  # The host's name and the process id follow.
        events.rename(folder / f"events.out.tfevents.{seconds}.host.1.0.tensor_tracer")


def write_truth(path: Path) -> None:
    """For each float tensor that depends on the batch or the weights: its elements by step."""
    training = regression()
    kinds = {"Placeholder", "Log", "MatMul", "Tanh", "Sub", "Square", "Mul", "TanhGrad"}
    tensors = {
        op.outputs[0].name: op.outputs[0]
        for op in training.graph.get_operations()
        if op.type in kinds and "Initializer" not in op.name
    }
    steps = train(training, tensors)
    truth = {name: [" ".join(map(str, np.ravel(s[name]))) for s in steps] for name in tensors}
    path.write_text(json.dumps(truth, indent=1) + "\n")


def main() -> None:
    absl_flags.FLAGS.mark_as_parsed()
    tf.disable_eager_execution()
    tf.logging.set_verbosity("ERROR")
    with deprecation.silence():
        for name in sys.argv[1:] or ["sample", *MODES]:
            if name == "sample":
                record(FIXTURES / "sample" / "tensor_tracer", SAMPLE, classifier())
            else:
                record(FIXTURES / "tensor_tracer" / name, MODES[name], regression())
        write_truth(FIXTURES / "tensor_tracer" / "truth.json")


if __name__ == "__main__":
    main()
