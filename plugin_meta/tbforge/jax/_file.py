"""Writes the record, whose format is in proto/jax_trace.proto."""

import json
import os
import socket
import sys
import time
from collections.abc import Hashable
from itertools import count
from pathlib import Path
from typing import Any

VERSION = 1
_numbers = count()


def say(message: str) -> None:
    print(f"tbforge.jax: {message}", file=sys.stderr, flush=True)


class RecordFile:
    """A failure to write is told once, and never raised."""

    def __init__(self, logdir: Path) -> None:
        stem = f"{int(time.time())}.{socket.gethostname()}.{os.getpid()}.{next(_numbers)}"
        self.path = logdir.absolute() / f"{stem}.jax_trace.jsonl"
        self.has_failed = False
        self._site_numbers: dict[Hashable, int] = {}
        self._new_sites: list[dict[str, Any]] = []
        self.write(tbforge_jax_version=VERSION, start_time=time.time())

    def find_site(self, key: Hashable) -> int | None:
        return self._site_numbers.get(key)

    def add_site(self, key: Hashable, **site: Any) -> int:
        """The site is written with the next record."""
        self._new_sites.append(site)
        return self._site_numbers.setdefault(key, len(self._site_numbers))

    def write(self, **record: Any) -> None:
        if self._new_sites:
            record["sites"], self._new_sites = self._new_sites, []
        if self.has_failed:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a", encoding="ascii") as file:
                file.write(json.dumps(record, separators=(",", ":")) + "\n")
        except OSError as error:
            self.has_failed = True
            say(f"cannot write {self.path} ({error.strerror}). Training goes on unrecorded.")
