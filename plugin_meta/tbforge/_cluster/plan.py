"""From listings to work, without opening an object. It follows the program's own search."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Sequence
from posixpath import basename, dirname

from . import is_url
from .storage import Catalogue, Listing, StorageError, is_within

MANIFEST = "tbforge.manifest"
LEDGER = "tbforge.ledger.json"

_DUMP = re.compile(r"(.*)\.xplane\.(pb|pb\.gz|riegeli)", re.DOTALL)

# The program tells other input by its contents, but a bucket also holds terabytes of checkpoints.
_INPUT_NAME = re.compile(
    r"""( .*\.tensor_tracer | tensor_tracer_report.* | compact_trace\.\d+ | trace\.all
        | graph.*\.(pb|pbtxt) | .*run_?meta.* | .*(tfprof|op)_log.* | profile(_\d+)?(\.pb)?
        | .*\.(log|txt|out|err|report)(\.\d+)? | .*\.[oe]\d+ | stdout | stderr
        )(\.gz)?""",
    re.VERBOSE | re.DOTALL,
)


@dataclasses.dataclass
class Unit:
    """Input that is converted, or skipped, as a whole."""

    path: str  # The first PATH that leads to it.
    home: str  # Where the output of that PATH goes.
    run: str  # Its output goes under <run>/tbforge.
    folder: str
    inputs: Listing


class Capture(Unit):
    """The dumps of all hosts."""

    @property
    def name(self) -> str:
        return f"xplane-{min(basename(dirname(dump)) for dump in self.inputs)}"


@dataclasses.dataclass
class Folder(Unit):
    """The other files of one folder, which may hold any number of sources."""

    operand: str  # The PATH to give the program, once only `inputs` are staged.


@dataclasses.dataclass
class Plan:
    captures: list[Capture] = dataclasses.field(default_factory=list)
    folders: list[Folder] = dataclasses.field(default_factory=list)
    listed: list[str] = dataclasses.field(default_factory=list)  # The PATHs that could be listed.
    passed_over: int = 0  # Objects that were not looked into, because of their names.


def is_dump(location: str) -> bool:
    return _DUMP.fullmatch(location) is not None


def run_folder_of(capture: str) -> str:
    return re.sub(r"/plugins/profile/[^/]+$", "", capture)


def _mirror_names(paths: Sequence[str]) -> dict[str, str]:
    """The folder under --out for each PATH: as many last parts as tell it from the others."""
    if len(paths) == 1:
        return {paths[0]: ""}
    parts = {path: [part for part in path.replace("://", "/").split("/") if part] for path in paths}
    names: dict[str, str] = {}
    for count in range(max(map(len, parts.values())), 0, -1):
        owners: dict[str, list[str]] = {}
        for path in parts:
            owners.setdefault("/".join(["", *parts[path][-count:]]), []).append(path)
        names |= {same[0]: ending for ending, same in owners.items() if len(same) == 1}
    return {path: names.get(path, "") for path in paths}


def _without_output(listing: Listing) -> Listing:
    outputs = {dirname(name) for name in listing if basename(name) == MANIFEST}
    return {
        name: entry
        for name, entry in listing.items()
        if dirname(name) not in outputs and basename(name) != LEDGER
    }


def _is_report(location: str) -> bool:
    return "report" in basename(location) and bool(_INPUT_NAME.fullmatch(basename(location)))


class _Planner:
    def __init__(self, catalogue: Catalogue, one_capture: bool) -> None:
        self.plan = Plan()
        self._catalogue = catalogue
        self._one_capture = one_capture
        self._captures: dict[str, Capture] = {}
        self._folders: dict[str, Folder] = {}
        self._hosts: set[str] = set()

    def add(self, path: str, mirror: str | None) -> None:
        listing = _without_output(self._catalogue.under(path))
        self.plan.listed.append(path)
        others: dict[str, Listing] = {}
        for name, entry in listing.items():
            if dump := _DUMP.fullmatch(name):
                # A dump sorts before its gzipped copy, which must not count as a second host.
                if dump[1] not in self._hosts:
                    self._hosts.add(dump[1])
                    self._capture_for(name, path, mirror).inputs[name] = entry
            elif name == path or not is_url(name) or _INPUT_NAME.fullmatch(basename(name)):
                others.setdefault(dirname(name), {})[name] = entry
            else:
                self.plan.passed_over += 1
        only_reports = [one for one in others if all(map(_is_report, others[one]))]
        for folder, inputs in others.items():
            if path in inputs:
                nearby = self._catalogue.beside(path)
            else:
                nearby = {
                    name: entry
                    for other in only_reports
                    if is_within(folder, other) or is_within(other, dirname(folder))
                    for name, entry in others[other].items()
                }
            # Tensor Tracer's records have no names without a report, which may lie elsewhere.
            reports = {name: entry for name, entry in nearby.items() if _is_report(name)}
            self._add_folder(folder, inputs | reports, path, mirror)

    @staticmethod
    def _place(run: str, path: str, mirror: str | None) -> tuple[str, str]:
        """A unit's `home` and `run`."""
        if is_within(run, path):
            return mirror or path, (mirror or path) + run[len(path) :]
        return mirror or run, mirror or run

    def _capture_for(self, dump: str, path: str, mirror: str | None) -> Capture:
        run = run_folder_of(dirname(dump))
        folder = run if self._one_capture else dirname(dump)
        if folder not in self._captures:
            self._captures[folder] = Capture(path, *self._place(run, path, mirror), folder, {})
            self.plan.captures.append(self._captures[folder])
        return self._captures[folder]

    def _add_folder(self, folder: str, inputs: Listing, path: str, mirror: str | None) -> None:
        if known := self._folders.get(folder):
            if known.operand in known.inputs and known.operand != path:
                known.operand = folder
            known.inputs |= inputs
            return
        self._folders[folder] = Folder(
            path, *self._place(folder, path, mirror), folder, inputs, path
        )
        self.plan.folders.append(self._folders[folder])


def make_plan(
    paths: Sequence[str],
    out: str | None,
    one_capture: bool,
    catalogue: Catalogue,
    problems: list[str],
) -> Plan:
    planner = _Planner(catalogue, one_capture)
    for path, name in _mirror_names(paths).items():
        try:
            planner.add(path, None if out is None else out + name)
        except StorageError as error:
            problems.append(str(error))
    return planner.plan


def find_inputs(location: str, catalogue: Catalogue) -> list[str]:
    """The object itself, or what a conversion would read under the prefix."""
    if location in catalogue.under(location):
        return [location]
    planner = _Planner(catalogue, one_capture=False)
    planner.add(location, None)
    units = [*planner.plan.captures, *planner.plan.folders]
    return sorted({name for unit in units for name in unit.inputs})
