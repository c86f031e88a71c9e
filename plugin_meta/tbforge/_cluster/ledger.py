"""What earlier conversions made from which objects, so that unchanged ones are not downloaded.

The program's own manifests cannot tell: they describe staged copies. A ledger is one JSON object,

    {"format_version": 1,
     "units": {KEY: {"recipe": SHA256, "sources": [NAME], "outputs": {"NAME/FILE": SIZE},
                     "failures": TEXT}}}

and is only a cache. If it is lost, damaged or overwritten, work is done again.
"""

from __future__ import annotations

import hashlib
import json
from typing import Any, NamedTuple

from . import LEDGER
from .plan import Unit
from .shadow import make_shadow
from .storage import Catalogue, Listing, Storage


class Record(NamedTuple):
    recipe: str
    sources: list[str]  # Folders under <run>/tbforge. None at all if nothing was recognised.
    outputs: dict[str, int]
    failures: str

    def is_whole(self, run: str, found: Listing) -> bool:
        sizes = {name: entry.size for name, entry in found.items()}
        return all(
            sizes.get(f"{run}/tbforge/{name}") == size for name, size in self.outputs.items()
        )


def recipe_of(unit: Unit, flag_files: Listing) -> str:
    """`flag_files` are the input files that flags name."""
    described = json.dumps([unit.inputs, unit.settings, flag_files], sort_keys=True)
    return hashlib.sha256(described.encode()).hexdigest()


def _key_of(unit: Unit) -> str:
    return f"{unit.kind} {unit.folder} -> .{unit.run[len(unit.home) :]} {unit.name}".rstrip()


def _parse_record(stored: Any) -> Record:
    return Record(
        str(stored["recipe"]),
        [str(name) for name in stored["sources"]],
        dict(stored["outputs"]),
        str(stored["failures"]),
    )


class Ledger:
    """That of one `Unit.home`."""

    def __init__(self, home: str, storage: Storage, catalogue: Catalogue) -> None:
        self._location = f"{home}/tbforge/{LEDGER}"
        self._storage = storage
        self._records: dict[str, Record] = {}
        self._has_changed = False
        if self._location in catalogue.under(f"{home}/tbforge"):
            self._load()

    def _load(self) -> None:
        with make_shadow(self._storage) as shadow:
            shadow.stage([self._location])
            try:
                stored = json.loads(shadow.file_of(self._location).read_bytes())
                if stored["format_version"] == 1:
                    self._records = {k: _parse_record(v) for k, v in stored["units"].items()}
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                self._has_changed = True

    def find(self, unit: Unit) -> Record | None:
        return self._records.get(_key_of(unit))

    def note(self, unit: Unit, record: Record | None) -> None:
        """With None, the unit will be converted again."""
        self._has_changed |= self._records.pop(_key_of(unit), None) != record
        if record is not None:
            self._records[_key_of(unit)] = record

    def save(self) -> None:
        # A logdir with nothing for us is left as it is.
        if not self._has_changed or not any(one.sources for one in self._records.values()):
            return
        units = {key: record._asdict() for key, record in sorted(self._records.items())}
        with make_shadow(self._storage) as shadow:
            file = shadow.root / LEDGER
            file.write_text(json.dumps({"format_version": 1, "units": units}))
            self._storage.put(file, self._location)
        self._has_changed = False
