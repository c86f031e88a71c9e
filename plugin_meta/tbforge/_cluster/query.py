"""`query` on URLs. The program keeps the terminal and the working folder, for its prompt."""

from __future__ import annotations

import re
import signal
import subprocess
import sys
from collections.abc import Sequence
from posixpath import basename

from .._location import program_path
from . import is_url
from .plan import find_inputs
from .shadow import Shadow, make_shadow
from .storage import Catalogue, Storage, StorageError, location_of

_COMMANDS = frozenset({"scope", "graph", "code", "op", "advise", "help"})
_LIST_FLAGS = ("profile_path", "run_meta_path")
_CHECKPOINT_FILE = re.compile(r"(.*)\.(index|data-\d+-of-\d+)", re.DOTALL)


def _find_checkpoint(location: str, catalogue: Catalogue) -> list[str]:
    """The files of the checkpoint with this prefix or index file, or else those in this folder."""
    prefix = location.removesuffix(".index")
    beside = map(_CHECKPOINT_FILE.fullmatch, catalogue.beside(location))
    return [file[0] for file in beside if file and file[1] == prefix] or [
        name
        for name in catalogue.beside(f"{location}/checkpoint")
        if _CHECKPOINT_FILE.fullmatch(basename(name))
    ]


def _stage(flag: str, path: str, catalogue: Catalogue, shadow: Shadow) -> str:
    """Returns the local path that stands for `path`."""
    if not is_url(path):
        return path
    location = location_of(path)
    if not is_url(location):
        return location
    find = _find_checkpoint if flag == "checkpoint_path" else find_inputs
    shadow.stage(find(location, catalogue))
    return str(shadow.file_of(location))


def _with_local_paths(words: Sequence[str], catalogue: Catalogue, shadow: Shadow) -> list[str]:
    local = []
    for before, word in zip(["", *words], words, strict=False):
        flag = before.lstrip("-") if before.startswith("-") else ""
        paths = word.split(",") if flag in _LIST_FLAGS else [word]
        if flag != "output":
            paths = [_stage(flag, path, catalogue, shadow) for path in paths]
        local.append(",".join(paths))
    return local


def query(words: Sequence[str], storage: Storage) -> subprocess.CompletedProcess[str]:
    """In `words`, a URL is a word of its own. The result has what the caller still has to print."""
    problems: list[str] = []
    with make_shadow(storage) as shadow:
        local = _with_local_paths(words, Catalogue(storage, problems), shadow)
        if problems:
            raise StorageError(problems[0])
        has_prompt = _COMMANDS.isdisjoint(words) and sys.stdin is not None and sys.stdin.isatty()
        # Ctrl-C is the program's to judge: at its prompt, it only drops the line.
        before = signal.signal(signal.SIGINT, lambda *_: None)
        try:
            done = subprocess.run(
                [program_path(), "query", *local],
                stderr=None if has_prompt else subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
            )
        finally:
            signal.signal(signal.SIGINT, before)
        done.stdout, done.stderr = "", done.stderr or ""
        return shadow.with_urls(done)
