"""A dump of TensorFlow's debugger with a million traces, beside its own DebugDataReader.

Run in .venv-tensorflow. With a folder as its argument, this records the dump there.
"""

import functools
import subprocess
import sys

from timing import INPUTS, Contender, convert, print_heading, print_row, race, slower

READ = (
    "import sys; from tensorflow.python.debug.lib.debug_events_reader import DebugDataReader;"
    "reader = DebugDataReader(sys.argv[1]); reader.update();"
    "print(reader.num_graph_execution_traces() // 1_000_000, 'million')"
)


def record(folder: str) -> None:
    import tensorflow as tf

    writer = tf.debugging.experimental.enable_dump_debug_info(folder, "FULL_HEALTH", -1)
    step = tf.function(lambda x: functools.reduce(lambda y, _: tf.tanh(y), range(500), x))
    for _ in range(2000):
        step(tf.ones(4))
    writer.FlushNonExecutionFiles()
    writer.FlushExecutionFiles()


def main() -> None:
    folder = INPUTS / "debugger"
    if not folder.exists():
        subprocess.run([sys.executable, __file__, folder], check=True, capture_output=True)
    reader = Contender(lambda at: [sys.executable, "-c", READ, at], 1, b"1 million")
    ours, theirs = race([convert(), reader], list(folder.iterdir()))
    print_heading("tbforge", "`DebugDataReader`", "Time ratio")
    print_row(ours, theirs, slower(theirs, ours))


if __name__ == "__main__":
    record(sys.argv[1]) if sys.argv[1:] else main()
