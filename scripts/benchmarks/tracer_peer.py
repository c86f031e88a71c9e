"""What a user might write instead of tbforge: Tensor Tracer values to scalars, in plain Python.

    tracer_peer.py FOLDER

It writes as much as tbforge does, 1,000 series of 1,000 points, with TensorBoard's writer. In its
favour it puts a step's values into one event, checks no checksum, looks up no name and makes no
diagnosis.
"""

import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.summary.writer.event_file_writer import EventFileWriter

SERIES, POINTS = 1000, 1000


def read_steps(folder: Path) -> Iterator[Any]:
    for path in folder.glob("compact_trace.*"):
        for line in path.read_text().splitlines():
            if line.startswith(" ["):
                yield np.array(line.strip(" []").split(), dtype=np.float32)
    for path in folder.glob("*tfevents*"):
        with path.open("rb") as file:
            while header := file.read(12):
                record = file.read(struct.unpack("<QI", header)[0] + 4)[:-4]
                for value in Event.FromString(record).summary.value:
                    yield np.frombuffer(value.tensor.tensor_content, np.float32)


def main(folder: Path) -> None:
    steps = list(read_steps(folder))
    writer = EventFileWriter(str(folder / "out"))
    for step in range(0, len(steps), max(len(steps) // POINTS, 1)):
        event = Event(step=step)
        for index, value in enumerate(steps[step][:SERIES].tolist()):
            event.summary.value.add(tag=f"norm/layer_{index}/tensor:0", simple_value=value)
        writer.add_event(event)
    writer.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
