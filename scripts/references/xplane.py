"""Holds tbforge's ops, kernels and memory against other tools' on the same dumps.

    xplane.py PROGRAM FOLDER...

Calls must be equal, and times and bytes within 0.1%. docs/xplane.md lists the cases where a
reference is not the truth; each is marked below.
"""

import gzip
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from xprof.convert import raw_to_tool_data
from xprof.protobuf import kernel_stats_pb2, tf_function_pb2, tf_stats_pb2

Row = dict[str, Any]
Sums = dict[Any, list[float]]  # By key: a count, then amounts.
PLACEHOLDERS = {"IDLE", "XlaModule", "dummy", "(null)", ""}


def summed(entries: Iterable[tuple[Any, ...]]) -> Sums:
    sums: Sums = {}
    for key, *values in entries:
        sums[key] = [a + b for a, b in zip(sums.get(key, [0] * len(values)), values, strict=True)]
    return sums


@dataclass
class Tally:
    compared: int = 0
    differences: list[str] = field(default_factory=list)

    def compare(self, what: str, ours: Sums, theirs: Sums, *, calls: bool = True) -> None:
        """A reference may stop at 500 rows, so only the rows that it has are compared."""
        for key, expected in theirs.items():
            self.compared += 1
            found = ours.get(key)
            if (
                found is None
                or (calls and found[0] != expected[0])
                or not all(
                    math.isclose(a, b, rel_tol=1e-3, abs_tol=1e-6)
                    for a, b in zip(found[1:], expected[1:], strict=True)
                )
            ):
                self.differences.append(f"{what} {key!r:.150}: {found} here, {expected} there")


class Ours:
    def __init__(self, program: str, dump: Path, out: Path) -> None:
        command = [program, "report", str(dump), "--format", "json"]
        (source,) = json.loads(subprocess.check_output(command))["sources"]
        self.tables: dict[str, list[Row]] = source["tables"]
        subprocess.run([program, "convert", dump, "--out", out], check=True, capture_output=True)
        self.function_db = next(out.rglob("tf_functions.pb")).read_bytes()

    def ops(self, placement: str) -> Sums:
        return summed(
            (op["name"], op["calls"], op["total_us"], op["self_us"])
            for op in self.tables["ops"]
            if op["placement"] == placement
        )

    def kernels(self) -> Sums:
        return summed(
            ((k["name"], k["grid"], k["block"]), k["calls"], k["total_us"])
            for k in self.tables["kernels"]
        )

    def program_peaks(self) -> dict[str, int]:
        return {row["module"]: row["peak_bytes"] for row in self.tables["programs"]}

    def peaks(self) -> Sums:
        return {row["allocator"]: [0, row["peak_bytes"]] for row in self.tables["memory"]}


def xprof(dump: Path, tool: str) -> Any:
    return json.loads(raw_to_tool_data.xspace_to_tool_data([str(dump)], tool, {})[0] or "{}")


def xprof_rows(dump: Path, tool: str) -> Iterator[Row]:
    table = xprof(dump, tool)
    table = table[0] if isinstance(table, list) else table
    for row in table.get("rows", []):
        yield {c["id"]: (v or {}).get("v") for c, v in zip(table["cols"], row["c"], strict=False)}


def peaks_of(profile: Row) -> Sums:
    return {
        name: [0, int(one["profileSummary"]["peakStats"]["peakBytesInUse"])]
        for name, one in profile.get("memoryProfilePerAllocator", {}).items()
    }


def compare_with_xprof(ours: Ours, dump: Path, tally: Tally) -> None:
    has_gpu = bool(ours.tables["kernels"])
    is_old_nvidia = has_gpu and b"level 0" in dump.read_bytes()
    host_ops = summed(
        (row["operation"], row["occurrences"], row["total_time"], row["total_self_time"])
        for row in xprof_rows(dump, "framework_op_stats")
        if row["host_or_device"] == "Host" and row["operation"] not in PLACEHOLDERS
    )
    # It counts the event of a compiled function beside the XLA ops within it.
    if any(op["module"] for op in ours.tables["ops"]):
        host_ops = {k: v for k, v in host_ops.items() if not k.startswith("__inference_")}
    if has_gpu or ours.tables["memory"]:
        # It takes launches and allocations for host ops of zero length.
        host_ops = {name: sums for name, sums in host_ops.items() if sums[1] > 0}
    tally.compare("XProf host op", ours.ops("host"), host_ops, calls=not is_old_nvidia)
    hlo_ops = summed(
        (row["hlo_op_name"], row["occurrences"], row["total_time"], row["total_self_time"])
        for row in xprof_rows(dump, "hlo_stats")
        if row["hlo_op_name"] not in PLACEHOLDERS
    )
    # On a GPU it counts kernels, not runs. The kernels table gives that count.
    kernel_counts = summed((k["op"], k["calls"]) for k in ours.tables["kernels"])
    per_kernel = {
        name: [kernel_counts.get(name, sums)[0], *sums[1:]]
        for name, sums in ours.ops("device").items()
    }
    tally.compare("XProf HLO op", per_kernel, hlo_ops)
    kernels = summed(
        (
            (k["kernel_name"], k["grid_dim"], k["block_dim"]),
            k["occurrences"],
            k["total_duration_us"],
        )
        for k in xprof_rows(dump, "kernel_stats")
    )
    tally.compare("XProf kernel", ours.kernels(), kernels)
    tally.compare("XProf peak", ours.peaks(), peaks_of(xprof(dump, "memory_profile")))


def compare_program_memory(ours: Ours, dump: Path, tally: Tally) -> None:
    """XProf's peak leaves out alignment and fragmentation, so it may be up to 2% lower."""
    peaks = ours.program_peaks()
    raw_to_tool_data.xspace_to_tool_names([str(dump)])  # This extracts the programs.
    names = [f.name.removesuffix(".hlo_proto.pb") for f in dump.parent.glob("*.hlo_proto.pb")]
    modules = Counter(name.rpartition("(")[0] for name in names)
    for name in sorted(names):
        module = name.rpartition("(")[0]
        if modules[module] > 1 or peaks.get(module) is None:
            continue
        options = {"module_name": name, "memory_space": "0"}
        viewer = raw_to_tool_data.xspace_to_tool_data([str(dump)], "memory_viewer", options)[0]
        answer = json.loads(viewer)
        if len(answer.get("heapSizes", [])) <= 1:
            continue  # Without a heap trace it drops the temporaries.
        tally.compared += 1
        theirs = answer["peakHeapMib"] * 2**20
        if not math.isclose(peaks[module], theirs, rel_tol=0.02, abs_tol=2**16):
            tally.differences.append(f"peak of {module}: {peaks[module]} here, {theirs:.0f} there")


def most_launches_of_one_kernel(dump: Path) -> Counter[str]:
    """By op, from the producer's own trace."""
    trace = dump.with_name(dump.name.replace("xplane.pb", "trace.json.gz"))
    events = json.loads(gzip.decompress(trace.read_bytes()))["traceEvents"]
    launches = Counter(
        (event["args"]["annotation"].partition(":")[0], event["name"])
        for event in events
        if "annotation" in event.get("args", {})
    )
    most: Counter[str] = Counter()
    for (op, _), count in launches.items():
        most[op] = max(most[op], count)
    return most


def compare_with_producer(ours: Ours, dump: Path, tally: Tally) -> None:
    def beside(suffix: str) -> bytes:
        return dump.with_name(dump.name.replace("xplane.pb", suffix)).read_bytes()

    records = tf_stats_pb2.TfStatsDatabase.FromString(beside("tensorflow_stats.pb")).with_idle
    for placement in ("host", "device"):
        # It sometimes leaves the type in the name.
        ops = summed(
            (name, op.occurrences, op.total_time_in_us, op.total_self_time_in_us)
            for op in records.tf_stats_record
            if op.host_or_device.lower() == placement and op.op_name not in PLACEHOLDERS
            for name in [op.op_name.removesuffix(":Transpose")]
        )
        found = ours.ops(placement)
        if placement == "device":
            # Where one run launches a kernel or copy several times, it counts each as a run.
            launches = most_launches_of_one_kernel(dump)
            for name, sums in ops.items():
                if name in found and found[name][0] < sums[0] == launches[name]:
                    sums[0] = found[name][0]
        tally.compare(f"producer's {placement} op", found, ops)
    # It gives every kernel the grid and block 1,1,1.
    reports = kernel_stats_pb2.KernelStatsDb.FromString(beside("kernel_stats.pb")).reports
    tally.compare(
        "producer's kernel",
        summed((name, *sums) for (name, _, _), sums in ours.kernels().items()),
        summed((k.name, k.occurrences, k.total_duration_ns / 1000) for k in reports),
    )
    memory = json.loads(gzip.decompress(beside("memory_profile.json.gz")))
    tally.compare("producer's peak", ours.peaks(), peaks_of(memory))


def compare_function_db(ours: Ours, tally: Tally) -> None:
    """Upstream's class must read from tf_functions.pb what the table says."""
    modes = {1: "eager", 2: "traced", 3: "not_traced", 4: "concrete"}
    db = tf_function_pb2.TfFunctionDb.FromString(ours.function_db)
    parsed = summed(
        ((name, modes[mode]), metrics.count, metrics.self_time_ps / 1e6, one.total_tracing_count)
        for name, one in db.tf_functions.items()
        for mode, metrics in one.metrics.items()
    )
    table = summed(
        ((row["function"], row["mode"]), row["calls"], row["self_us"], row["tracing_count"])
        for row in ours.tables["tf_functions"]
    )
    tally.compare("tf_functions.pb", parsed, table)


def check(program: str, dump: Path) -> bool:
    if subprocess.run([program, "report", dump], capture_output=True).returncode != 0:
        print(f"refused    {dump}")
        return True
    tally = Tally()
    with tempfile.TemporaryDirectory() as scratch:
        # XProf writes caches beside the dump and into the temporary folder.
        os.environ["TMPDIR"] = scratch
        ours = Ours(program, dump, Path(scratch, "out"))
        compare_function_db(ours, tally)
        if dump.stat().st_size > 0:
            copy = Path(shutil.copy(dump, scratch))
            compare_with_xprof(ours, copy, tally)
            compare_program_memory(ours, copy, tally)
        del os.environ["TMPDIR"]
    if any(dump.parent.glob("*.tensorflow_stats.pb")):
        compare_with_producer(ours, dump, tally)
    print(f"{tally.compared - len(tally.differences):4}/{tally.compared:<5} {dump}", flush=True)
    for difference in tally.differences:
        print(f"    {difference}")
    return not tally.differences


def main(program: str, *folders: str) -> int:
    dumps = [dump for folder in folders for dump in sorted(Path(folder).rglob("*.xplane.pb"))]
    print("Rows that agree, of those compared:")
    results = [check(program, dump) for dump in dumps]
    print(f"{results.count(True)} of {len(results)} dumps show no difference.")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
