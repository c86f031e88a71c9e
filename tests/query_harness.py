"""Helpers for the tests of `tbforge query`."""

import gzip
import json

from harness import FIXTURES, tbforge

TFPROF = FIXTURES / "tfprof"


def query(*args, **options):
    return tbforge("query", *args, **({"input": ""} | options))


def table(text):
    """The part of a report that equals tfprof's."""
    return text[text.index("Profile:\n") :]


def rows(*args, **options):
    """The lines below the legend."""
    return table(query(*args, **options).stdout).splitlines()[2:]


def tree(*args, **options):
    return json.loads(query(*args, "--format", "json", **options).stdout)


def walk(node):
    """The nodes of a result tree, depth first."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending += reversed(node.get("children", []))


def by_name(root):
    return {node["name"]: node for node in walk(root)}


def events(path):
    return json.loads(path.read_text())["traceEvents"]


def _varint(data, at):
    value = shift = 0
    while True:
        value |= (data[at] & 127) << shift
        shift, at = shift + 7, at + 1
        if data[at - 1] < 128:
            return value, at


def _fields(data):
    found, at = {}, 0
    while at < len(data):
        tag, at = _varint(data, at)
        value, at = _varint(data, at)
        if tag & 7 == 2:
            value, at = data[at : at + value], at + value
        found.setdefault(tag >> 3, []).append(value)
    return found


def _packed(chunks):
    data, at = b"".join(chunks), 0
    while at < len(data):
        value, at = _varint(data, at)
        yield value


def pprof_samples(path):
    """The sample types, and {graph node: (values, [(function, file, line), ...])}."""
    profile = _fields(gzip.decompress(path.read_bytes()))
    text = [item.decode() for item in profile[6]]
    functions = {f[1][0]: (text[f[2][0]], text[f[4][0]]) for f in map(_fields, profile.get(5, []))}
    locations = {}
    for location in map(_fields, profile.get(4, [])):
        line = _fields(location[4][0])
        locations[location[1][0]] = (*functions[line[1][0]], line.get(2, [0])[0])
    samples = {
        text[_fields(sample[3][0])[2][0]]: (
            list(_packed(sample[2])),
            [locations[number] for number in _packed(sample.get(1, []))],
        )
        for sample in map(_fields, profile.get(2, []))
    }
    return [(text[t[1][0]], text[t[2][0]]) for t in map(_fields, profile[1])], samples
