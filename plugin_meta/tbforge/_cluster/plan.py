"""Lists objects and has the program plan the work; src/logdir/plan.h describes a unit."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence

from .._program import flag_words
from .ask import ask_json
from .storage import Catalogue, Listing, StorageError


@dataclasses.dataclass
class Unit:
    """Input that is converted, or skipped, as a whole."""

    kind: str  # "capture" or "folder"
    name: str
    path: str
    home: str
    run: str
    folder: str
    operand: str
    inputs: Listing
    settings: str  # A digest of the build and the flags that the output depends on.
    map_overrides: dict[str, object]


@dataclasses.dataclass
class Plan:
    units: list[Unit]
    output_folders: list[str]
    listed: list[str]  # The PATHs that could be listed.
    passed_over: list[str]
    unsupported: list[str]

    def notes(self) -> list[str]:
        """What the user should know about the objects that are not read."""
        notes = self.unsupported[:5]
        if len(self.unsupported) > len(notes):
            notes.append(
                f"{len(self.unsupported) - len(notes):,} more in formats that are not read"
            )
        if self.passed_over:
            notes.append(
                f"objects passed over because of their names: {len(self.passed_over):,}, "
                f"such as {self.passed_over[0]}. Give one's own URL to have it read."
            )
        return notes

    def of_kind(self, kind: str) -> list[Unit]:
        return [unit for unit in self.units if unit.kind == kind]


def make_plan(
    paths: Sequence[str], flags: Mapping[str, object], catalogue: Catalogue, problems: list[str]
) -> Plan:
    """`flags` are analysis flags and `out`."""
    listing: Listing = {}
    listed = []
    for path in paths:
        try:
            found = catalogue.under(path)
            listing |= catalogue.beside(path) | found if path in found else found
            listed.append(path)
        except StorageError as error:
            problems.append(str(error))
    plan = ask_json("plan", *flag_words(flags), "--", *paths, stdin="\0".join(listing))
    units = [
        Unit(**unit | {"inputs": {name: listing[name] for name in unit["inputs"]}})
        for unit in plan["units"]
    ]
    return Plan(units, plan["output_folders"], listed, plan["passed_over"], plan["unsupported"])


def find_inputs(location: str, catalogue: Catalogue, prefer: str = "") -> list[str]:
    """The object itself, or what a conversion would read under the prefix.

    If there are units of the kind `prefer`, the others are left out.
    """
    if location in catalogue.under(location):
        return [location]
    plan = make_plan([location], {}, catalogue, [])
    return sorted({name for unit in plan.of_kind(prefer) or plan.units for name in unit.inputs})
