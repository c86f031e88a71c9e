"""Reads both trace formats into one form, and insists on what Perfetto needs of them."""

import json
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal

from google.protobuf.unknown_fields import UnknownFieldSet
from perfetto.protos.perfetto.trace import perfetto_trace_pb2 as schema


@dataclass
class Slice:
    process: str
    thread: str
    name: str
    start_ns: int
    end_ns: int
    args: dict
    flows_out: list = field(default_factory=list)
    flows_in: list = field(default_factory=list)


def read_trace(path):
    data = path.read_bytes()
    if path.suffix == ".gz":
        member = zlib.decompressobj(wbits=31)
        data = member.decompress(data)
        assert member.eof and not member.unused_data
    slices = read_json(data) if data.startswith(b"{") else read_perfetto(data)
    starts = sorted(flow for one in slices for flow in one.flows_out)
    assert starts == sorted({flow for one in slices for flow in one.flows_in})
    assert len(starts) == sum(len(one.flows_in) for one in slices)
    return slices


def arrows(slices):
    launches = {flow: one for one in slices for flow in one.flows_out}
    return [(launches[flow], one) for one in slices for flow in one.flows_in]


def read_json(data):
    names, slices, open_ends = {}, [], defaultdict(list)
    for event in json.loads(data, parse_float=Decimal)["traceEvents"]:
        track = event["pid"], event.get("tid")
        if event["ph"] == "M":
            names.setdefault(track, event["args"].get("name"))
            continue
        start = int(event["ts"] * 1000)
        if event["ph"] != "X":
            assert start == slices[-1].start_ns
            {"s": slices[-1].flows_out, "f": slices[-1].flows_in}[event["ph"]].append(event["id"])
            continue
        end = start + int(event["dur"] * 1000)
        ends = open_ends[track]
        while ends and ends[-1] <= start:
            ends.pop()
        assert 0 <= start <= end <= min(ends, default=end), "slices must nest"
        ends.append(end)
        args = event.get("args", {})
        args = {k: float(v) if isinstance(v, Decimal) else v for k, v in args.items()}
        slices.append(Slice(names[track[0], None], names[track], event["name"], start, end, args))
    return slices


def assert_in_schema(message):
    assert not UnknownFieldSet(message)
    for descriptor, value in message.ListFields():
        if descriptor.message_type:
            for child in [value] if hasattr(value, "ListFields") else value:
                assert_in_schema(child)


def read_annotations(event, texts):
    args = {}
    for annotation in event.debug_annotations:
        kind = annotation.WhichOneof("value")
        value = getattr(annotation, kind)
        name = texts["debug_annotation_names", annotation.name_iid].name
        if kind == "string_value_iid":
            value = texts["debug_annotation_string_values", value].str.decode()
        args[name] = value
    return args


def read_perfetto(data):
    trace = schema.Trace.FromString(data)
    assert_in_schema(trace)
    processes, tracks, texts, slices = {}, {}, {}, []
    stacks, clocks = defaultdict(list), defaultdict(int)
    for packet in trace.packet:
        assert packet.trusted_packet_sequence_id
        if packet.sequence_flags & packet.SEQ_INCREMENTAL_STATE_CLEARED:
            texts = {}
        for table, entries in packet.interned_data.ListFields():
            texts |= {(table.name, entry.iid): entry for entry in entries}
        track = packet.track_descriptor
        if track.HasField("process"):
            processes[track.process.pid] = track.process.process_name
        if track.HasField("thread"):
            tracks[track.uuid] = processes[track.thread.pid], track.thread.thread_name
        if not packet.HasField("track_event"):
            continue
        event, now = packet.track_event, packet.timestamp
        assert now >= clocks[event.track_uuid]
        clocks[event.track_uuid] = now
        if event.type == event.TYPE_SLICE_END:
            stacks[event.track_uuid].pop().end_ns = now
            continue
        name, args = texts["event_names", event.name_iid].name, read_annotations(event, texts)
        flows = list(event.flow_ids), list(event.terminating_flow_ids)
        slices.append(Slice(*tracks[event.track_uuid], name, now, now, args, *flows))
        if event.type == event.TYPE_SLICE_BEGIN:
            stacks[event.track_uuid].append(slices[-1])
    assert not any(stacks.values())
    return slices
