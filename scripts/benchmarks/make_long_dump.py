"""Makes a dump longer by repeating its events, with later times, step numbers and link ids.

The numbers that change all start high enough to keep the width of their varints. So each repeat of
a line is the same bytes with those numbers written over.
"""

import gzip
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from xspace import field, varint

KIND_OF_STAT = {
    "step_num": "step",
    "group_id": "group",
    "device_offset_ps": "time",
} | dict.fromkeys(("_p", "_c", "correlation_id", "run_id"), "link")
NO_ID = 2**64 - 1


def fields(message: bytes) -> Iterator[tuple[int, Any, bytes]]:
    """Each field's number, its value and all its bytes."""
    at = 0

    def take_varint() -> int:
        nonlocal at
        value = shift = 0
        while True:
            value, shift, at = value | (message[at] & 127) << shift, shift + 7, at + 1
            if message[at - 1] < 128:
                return value

    while at < len(message):
        start, tag = at, take_varint()
        if tag & 7 == 0:
            value: Any = take_varint()
        else:
            size = take_varint() if tag & 7 == 2 else {1: 8, 5: 4}[tag & 7]
            value, at = message[at : at + size], at + size
        yield tag >> 3, value, message[start:at]


def every(message: bytes, number: int) -> list[Any]:
    return [value for own, value, _ in fields(message) if own == number]


def one(message: bytes, number: int, default: Any = 0) -> Any:
    return next(iter(every(message, number)), default)


def kinds_of_stats(plane: bytes) -> dict[int, str | None]:
    names = {one(entry, 1): one(one(entry, 2), 2, b"") for entry in every(plane, 5)}
    return {key: KIND_OF_STAT.get(name.decode(errors="replace")) for key, name in names.items()}


class Counter:
    """The values of one kind. Each repeat moves them on by `stride`."""

    def __init__(self, kind: str, values: set[int], stride: int, repeats: int) -> None:
        self.ranks = {value: i for i, value in enumerate(sorted(values))} if kind == "link" else {}
        self.stride = len(values) if kind == "link" else stride
        highest = max(self.ranks.values() or values) + self.stride * repeats
        self.width = next(width for width in range(1, 10) if highest < 127 * 128 ** (width - 1))

    def first(self, value: int) -> int:
        return self.ranks.get(value, value) + (1 << 7 * (self.width - 1))


def parts_of_event(event: bytes, kinds: dict[int, str | None]) -> Iterator[tuple[bytes, str, int]]:
    """Each field as its bytes alone, or as a lead that a changing value of some kind follows."""
    for number, value, whole in fields(event):
        kind = kinds.get(one(value, 1)) if number == 4 else None
        held = [(own, v) for own, v, _ in fields(value) if own in (3, 4)] if kind else []
        if number == 2:
            yield whole[:1], "time", value
        elif kind and held and held[0][1] != NO_ID:
            yield field(1, one(value, 1)) + varint(held[0][0] << 3), kind, held[0][1]
        else:
            yield whole, "", 0


def lead(number: int, size: int) -> bytes:
    return bytes(varint(number << 3 | 2) + varint(size))


class RepeatedLine:
    def __init__(self, line: bytes, kinds: dict[int, str | None], counters: dict[str, Counter]):
        self.counters = counters
        self.header = b"".join(whole for number, _, whole in fields(line) if number != 4)
        self.events = bytearray()
        self.slots: dict[str, list[tuple[int, int]]] = defaultdict(list)  # Place and first value.
        for event in every(line, 4):
            body, slots = b"", []
            for part, kind, value in parts_of_event(event, kinds):
                width = counters[kind].width if kind else 0
                is_stat = kind and len(part) > 1
                body += (lead(4, len(part) + width) if is_stat else b"") + part + bytes(width)
                if kind:
                    slots.append((kind, len(body) - width, counters[kind].first(value)))
            self.events += lead(4, len(body))
            for kind, place, first in slots:
                self.slots[kind].append((len(self.events) + place, first))
            self.events += body

    def opening(self, repeats: int) -> bytes:
        return lead(3, len(self.header) + repeats * len(self.events)) + self.header

    def write_events(self, out: BinaryIO, repeats: int) -> None:
        batch = max(2**24 // max(len(self.events), 1), 1)
        for start in range(0, repeats, batch):
            numbers = np.arange(start, min(start + batch, repeats))[:, None]
            copies = np.tile(np.frombuffer(self.events, np.uint8), (len(numbers), 1))
            for kind, slots in self.slots.items():
                counter, (places, firsts) = self.counters[kind], np.array(slots).T
                values = firsts + numbers * counter.stride
                for byte in range(counter.width):
                    more = 128 if byte + 1 < counter.width else 0
                    copies[:, places + byte] = values >> 7 * byte & 127 | more
            out.write(copies.tobytes())


def make_counters(planes: list[bytes], repeats: int) -> dict[str, Counter]:
    values: dict[str, set[int]] = defaultdict(set)
    moments = []
    for plane in planes:
        kinds = kinds_of_stats(plane)
        for line in every(plane, 3):
            origin = one(line, 3) * 1000
            for event in every(line, 4):
                moments += [origin + one(event, 2), origin + one(event, 2) + one(event, 3)]
                for _, kind, value in parts_of_event(event, kinds):
                    values[kind].add(value)
    spans = {kind: max(own) - min(own) + 1 for kind, own in values.items()}
    spans["time"] = max(moments) - min(moments) + 1
    return {kind: Counter(kind, own, spans[kind], repeats) for kind, own in values.items()}


def read_dump(path: Path) -> bytes:
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def make_long_dump(source: Path, target: Path, size: int) -> None:
    space = read_dump(source)
    planes = every(space, 1)
    line_bytes = sum(len(line) for plane in planes for line in every(plane, 3))
    counters = make_counters(planes, 2 * size // line_bytes + 1)
    lines = [
        [RepeatedLine(line, kinds, counters) for line in every(plane, 3)]
        for plane, kinds in zip(planes, map(kinds_of_stats, planes), strict=True)
    ]
    repeats = max(size // sum(len(line.events) for own in lines for line in own), 1)
    with target.open("wb") as out:
        for plane, own in zip(planes, lines, strict=True):
            rest = b"".join(whole for number, _, whole in fields(plane) if number != 3)
            sizes = (len(line.opening(repeats)) + repeats * len(line.events) for line in own)
            out.write(lead(1, len(rest) + sum(sizes)) + rest)
            for line in own:
                out.write(line.opening(repeats))
                line.write_events(out, repeats)
        out.writelines(whole for number, _, whole in fields(space) if number != 1)
