"""Takes a program's output apart into named values, so that a difference can be named."""

import gzip
import json
import struct
import zlib
from collections.abc import Iterator
from typing import Any

Leaves = Iterator[tuple[str, Any]]


def of_json(value: Any, path: str) -> Leaves:
    if isinstance(value, dict):
        for key, member in value.items():
            yield from of_json(member, f"{path}.{key}")
    elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
        for index, item in enumerate(value):
            yield from of_json(item, f"{path}[{index}]")
    else:
        yield path, value


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for shift in range(0, 70, 7):
        value |= (data[at] & 127) << shift
        at += 1
        if data[at - 1] < 128:
            return value, at
    raise ValueError("a varint is too long")


def _fields(data: bytes) -> list[tuple[int, int | bytes]]:
    """Raises ValueError or IndexError if `data` is no protobuf message."""
    fields: list[tuple[int, int | bytes]] = []
    at = 0
    while at < len(data):
        tag, at = _varint(data, at)
        if tag < 8 or tag & 7 not in (0, 1, 2, 5):
            raise ValueError("not a field")
        size, at = _varint(data, at) if tag & 7 in (0, 2) else (8 if tag & 7 == 1 else 4, at)
        if tag & 7 == 0:
            fields.append((tag >> 3, size))
            continue
        if at + size > len(data):
            raise ValueError("a field is cut short")
        fields.append((tag >> 3, data[at : at + size]))
        at += size
    return fields


def of_message(data: bytes, path: str) -> Leaves:
    """Follows a protobuf message by its field numbers, and into any gzipped JSON within it."""
    try:
        if data.startswith(b"\x1f\x8b"):
            yield from of_json(json.loads(gzip.decompress(data)), path)
            return
        fields = None if data.isascii() and data.decode().isprintable() else _fields(data)
    except (ValueError, IndexError, OSError, EOFError, zlib.error):
        fields = None
    if fields is None:
        yield path, data
        return
    counts: dict[int, int] = {}
    for number, value in fields:
        counts[number] = counts.get(number, -1) + 1
        below = f"{path}.{number}[{counts[number]}]"
        yield from of_message(value, below) if isinstance(value, bytes) else [(below, value)]


def of_event_file(data: bytes, path: str) -> Leaves:
    at = index = 0
    while at < len(data):
        (size,) = struct.unpack_from("<Q", data, at)
        yield from of_message(data[at + 12 : at + 12 + size], f"{path}[{index}]")
        at, index = at + size + 16, index + 1


def of_output(name: str, data: bytes) -> Leaves:
    if "tfevents" in name:
        return of_event_file(data, "events")
    if name.endswith((".pb", ".manifest")):
        return of_message(data, name.rpartition("/")[2])
    if name == "stdout" and data.startswith(b"{"):
        return of_json(json.loads(data), name)
    return ((f"{name}[{number}]", line) for number, line in enumerate(data.split(b"\n")))
