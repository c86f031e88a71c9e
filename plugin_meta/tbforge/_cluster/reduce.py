"""From dumps to one Partial for each capture: `tbforge map`, then a tree of `tbforge merge`."""

from __future__ import annotations

import collections
import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from pathlib import Path
from posixpath import basename, dirname
from typing import Any, NamedTuple

from .._program import Error
from . import is_url
from .engines import Engine, Task
from .plan import Unit
from .shadow import Shadow, make_shadow
from .storage import Storage

FAN_IN = 16


class Reduced(NamedTuple):
    capture: Unit
    partial: bytes | None  # None if every dump was lost.
    failures: str  # What the program said of damaged dumps. The Partial carries that too.
    losses: list[str]  # Why dumps did not reach the program. Another try may do better.


def _write_partial(
    shadow: Shadow, command: str, flags: Mapping[str, object], operands: Sequence[str]
) -> tuple[bytes, str]:
    done = shadow.run(command, {**flags, "partial": "partial"}, operands)
    if (shadow.root / "partial").exists():
        return (shadow.root / "partial").read_bytes(), done.stderr
    said = done.stderr.partition("\n")[0].removeprefix("tbforge: ")
    raise Error(said or f"tbforge {command} ended with status {done.returncode}")


def map_dump(storage: Storage, dump: str, flags: Mapping[str, object]) -> tuple[bytes, None]:
    with make_shadow(storage) as shadow:
        if is_url(dump):
            storage.fetch(dump, shadow.file_of(dump))
        return _write_partial(shadow, "map", flags, [dump])[0], None


def _merge(partials: Sequence[bytes], missing: Sequence[str]) -> tuple[bytes, str]:
    with make_shadow(Storage()) as shadow:
        for index, partial in enumerate(partials):
            (shadow.root / str(index)).write_bytes(partial)
        # The program notes a file that is not there in the Partial, and so in the overview.
        absent = [
            f"{basename(dirname(dump))}/{basename(dump)} (lost on the way)" for dump in missing
        ]
        names = [*map(str, range(len(partials))), *absent]
        return _write_partial(shadow, "merge", {"jobs": 1}, names)


def merge_partials(*partials: bytes) -> tuple[bytes, None]:
    return _merge(partials, [])[0], None


class _Node(NamedTuple):
    task: Task
    level: int
    dumps: list[str]


@dataclasses.dataclass
class _Tree:
    """Merges Partials as they arrive, so at most FAN_IN - 1 of each level wait."""

    capture: Unit
    awaited: int  # Tasks that have not ended, counting maps that have not begun.
    waiting: dict[int, list[_Node]] = dataclasses.field(default_factory=dict)
    losses: dict[str, str] = dataclasses.field(default_factory=dict)  # By dump.

    def lose(self, node: _Node, cause: str) -> None:
        for dump in node.dumps:
            self.losses[dump] = cause if dump in cause else f"{dump}: {cause}"

    def receive(self, node: _Node, engine: Engine) -> _Node | None:
        """Takes a task that has ended, and returns the merge that this starts, if any."""
        self.awaited -= 1
        if error := node.task.ended.exception():
            self.lose(node, engine.cause_of(error))
            return None
        self.waiting.setdefault(node.level, []).append(node)
        if len(self.waiting[node.level]) < FAN_IN:
            return None
        nodes = self.waiting.pop(node.level)
        self.awaited += 1
        task = engine.submit(merge_partials, *(one.task.partial for one in nodes))
        return _Node(task, node.level + 1, [dump for one in nodes for dump in one.dumps])

    def finish(self, engine: Engine) -> Reduced:
        partials = []
        while self.waiting:
            for node in self.waiting.popitem()[1]:
                try:
                    partials.append(engine.collect(node.task.partial))
                except Exception as error:  # Its machine has gone, and so have the retries.
                    self.lose(node, engine.cause_of(error))
        losses = sorted(self.losses.values())
        if not partials:
            return Reduced(self.capture, None, "", losses)
        try:
            return Reduced(self.capture, *_merge(partials, sorted(self.losses)), losses)
        except Error as error:
            return Reduced(self.capture, None, "", [*losses, f"{self.capture.folder}: {error}"])


def reduce_captures(
    captures: Sequence[Unit], flags: Mapping[str, object], storage: Storage, engine: Engine
) -> Iterator[Reduced]:
    """Yields each capture once it is done. The dumps of all share the engine."""
    trees = [_Tree(capture, len(capture.inputs)) for capture in captures]
    queue = collections.deque((tree, dump) for tree in trees for dump in tree.capture.inputs)
    flags = {**flags, "jobs": engine.threads_for(len(queue))}
    running: dict[Future[Any], tuple[_Tree, _Node]] = {}
    while queue or running:
        for _ in range(min(len(queue), engine.window - len(running))):
            tree, dump = queue.popleft()
            task = engine.submit(map_dump, storage, dump, flags | tree.capture.map_overrides)
            running[task.ended] = tree, _Node(task, 0, [dump])
        for ended in wait(running, return_when=FIRST_COMPLETED).done:
            tree, node = running.pop(ended)
            if merge := tree.receive(node, engine):
                running[merge.task.ended] = tree, merge
            if tree.awaited == 0:
                yield tree.finish(engine)


def store(reduced: Reduced, file: Path) -> None:
    if reduced.partial is not None:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(reduced.partial)
