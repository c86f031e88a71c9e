"""Builds synthetic XPlane dumps. Times are in microseconds.

space = Space()
space.host.line("python").add("train", 0, 100, step_num=7, _r=1)
space.plane("/device:GPU:0").line("Stream #1").add("gemm", 10, 50, kernel_details="grid:1,1,1")
space.write(logdir)
"""

import struct


def varint(number):
    if 0 <= number < 128:
        return bytes([number])
    number &= 2**64 - 1
    groups = [number >> shift & 127 for shift in range(0, max(number.bit_length(), 1), 7)]
    return bytes([group | 128 for group in groups[:-1]] + groups[-1:])


def field(number, value):
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    if isinstance(value, float):
        return varint(number << 3 | 1) + struct.pack("<d", value)
    payload = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(payload)) + payload


def picoseconds(microseconds):
    return round(microseconds * 1e6)


class Interned(str):
    """Text that a stat refers to in its plane's table, as profilers store what recurs."""


class Line:
    def __init__(self, plane, name, line_id, timestamp_ns):
        self.plane = plane
        self.head = field(1, line_id) + field(2, name) + field(3, timestamp_ns)
        self.events = []

    def add(self, name, start, duration, /, **stats):
        """With `start` None, the stat `occurrences` makes it an aggregated event."""
        place = (
            field(5, stats.pop("occurrences")) if start is None else field(2, picoseconds(start))
        )
        event = field(1, self.plane.declare(name)) + place + field(3, picoseconds(duration))
        self.events.append(field(4, event + self.plane.encode_stats(4, stats)))
        return self

    def encode(self):
        return self.head + b"".join(self.events)


class Plane:
    def __init__(self, name, stats):
        self.name = name
        self.lines = {}
        self.event_types = {}
        self.stat_ids = {}
        self.stats = self.encode_stats(6, stats)

    def line(self, name, line_id=None, timestamp_ns=0):
        line_id = len(self.lines) + 1 if line_id is None else line_id
        if name not in self.lines:
            self.lines[name] = Line(self, name, line_id, timestamp_ns)
        return self.lines[name]

    def declare(self, name, display_name="", /, **stats):
        """Returns the id of an event type, whose stats hold for all its events."""
        if name not in self.event_types:
            body = field(2, name) + field(4, display_name) + self.encode_stats(5, stats)
            self.event_types[name] = (len(self.event_types) + 1, body)
        return self.event_types[name][0]

    def encode_stats(self, number, stats):
        value_fields = {float: 2, int: 4, str: 5, bytes: 6, Interned: 7}
        encoded = b""
        for name, value in stats.items():
            stat_id = self.stat_ids.setdefault(name, len(self.stat_ids) + 1)
            kind = value_fields[type(value)]
            if isinstance(value, Interned):
                value = self.stat_ids.setdefault(value, len(self.stat_ids) + 1)
            encoded += field(number, field(1, stat_id) + field(kind, value))
        return encoded

    def encode(self):
        parts = [field(2, self.name), *(field(3, line.encode()) for line in self.lines.values())]
        parts += [
            field(4, field(1, key) + field(2, body)) for key, body in self.event_types.values()
        ]
        parts += [
            field(5, field(1, key) + field(2, field(2, name)))
            for name, key in self.stat_ids.items()
        ]
        return b"".join(parts) + self.stats


class Space:
    def __init__(self, errors=()):
        self.planes = {}
        self.errors = errors
        self.host = self.plane("/host:CPU")

    def plane(self, name, **stats):
        return self.planes.setdefault(name, Plane(name, stats))

    def encode(self):
        planes = b"".join(field(1, plane.encode()) for plane in self.planes.values())
        return planes + b"".join(field(2, error) for error in self.errors)

    def write(self, logdir, host="host0", capture="2026_01_01_00_00_00"):
        """Returns the dump's path."""
        path = logdir / "plugins" / "profile" / capture / f"{host}.xplane.pb"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.encode())
        return path


MS = 1000


def mark(space, step, start, duration, name="train"):
    space.host.line("python").add(name, start, duration, step_num=step, _r=1)


def launch(space, link, at, name, start, duration, stream="Stream #1", **stats):
    space.host.line("python").add("cuLaunchKernel", at, 1, correlation_id=link)
    space.plane("/device:GPU:0").line(stream).add(
        name, start, duration, correlation_id=link, **stats
    )


def add_program(space, name, program_id, instructions, devices=1):
    """Each instruction is its name, opcode, op_name and perhaps a call target."""
    body = b""
    for number, (own_name, opcode, op_name, *target) in enumerate(instructions, 1):
        own = field(1, own_name) + field(2, opcode) + field(7, field(2, op_name))
        body += field(2, own + field(35, number) + field(28, "".join(target)))
    module = field(1, name) + field(3, body + field(5, 1)) + field(6, 1)
    proto = field(1, module + field(15, field(1, devices) + field(2, 1)))
    space.plane("/host:metadata").declare(f"{name}({program_id})", **{"Hlo Proto": proto})
