"""Joins what several runs of the program print into the summary of one conversion."""

from __future__ import annotations

import collections
import re
import shlex
import subprocess
from collections.abc import Callable, Iterable, Mapping
from posixpath import basename

from .._program import FAILED
from . import NOTHING_RECOGNISED

_OUTCOME = re.compile(r"^(converted|partial|unchanged|failed|removed) +(.*)\n((?: .*\n)*)", re.M)
_LISTED_UNCHANGED = 20

Echo = Callable[[str], object]


def printable(text: str) -> str:
    """Names of objects are input, and must not steer a terminal."""
    return "".join(one if one.isprintable() else ascii(one)[1:-1] for one in text)


class Summary:
    def __init__(self, out: Echo, err: Echo) -> None:
        self.status = 0
        self._out = out
        self._err = err
        self._counts: collections.Counter[str] = collections.Counter()

    def add(self, state: str, folder: str, details: str = "") -> None:
        if basename(folder) != "trend":
            self._counts[state] += 1
        if state != "unchanged" or self._counts[state] <= _LISTED_UNCHANGED:
            self._out(f"{state:<11}{printable(folder)}\n{details}")

    def repeat_failures(self, said: str) -> None:
        if said:
            self._err("".join(f"{printable(line)}\n" for line in said.splitlines()))
            self.status = max(self.status, FAILED)

    def complain(self, problems: Iterable[str]) -> None:
        self.repeat_failures("".join(f"tbforge: {printable(one)}\n" for one in problems))

    def add_program(self, runs: Iterable[subprocess.CompletedProcess[str]]) -> None:
        outcomes = {}
        for done in runs:
            for state, folder, details in _OUTCOME.findall(done.stdout):
                if state != "unchanged" or folder not in outcomes:  # Each run reports the trend.
                    outcomes[folder] = state, folder, details
            if done.returncode == 0:
                self._err(done.stderr)
            else:
                self.repeat_failures(done.stderr or f"tbforge: ended with status {done.returncode}")
        for outcome in outcomes.values():
            self.add(*outcome)

    def nothing_recognised(
        self, paths: Mapping[str, int], passed_over: int, looked_for: str
    ) -> None:
        """`paths` has the number of objects under each."""
        for path, count in paths.items():
            cause = "nothing recognised" if count else "nothing is there"
            self._err(f"tbforge: {printable(path)}: {cause}\n")
        if passed_over:
            self._err(
                f"Objects passed over because of their names: {passed_over:,}. "
                "Give one's own URL to have it read.\n"
            )
        self._err(looked_for)
        self.status = NOTHING_RECOGNISED

    def end(self, logdir: str) -> None:
        if not self._counts:
            return
        counts = ", ".join(f"{count:,} {state}" for state, count in sorted(self._counts.items()))
        advice = " --force redoes unchanged ones." if "unchanged" in self._counts else ""
        self._out(f"\nSources: {counts}.{advice}\n")
        if self._counts.keys() - {"failed", "removed"}:
            self._out(f"Next: tensorboard --logdir {shlex.quote(printable(logdir))}\n")
            self._out("      and start at 'overview' in the Text tab.\n")


def written_sources(done: subprocess.CompletedProcess[str]) -> dict[str, bool]:
    """Whether each source that the program names was written, by the name of its folder."""
    return {
        basename(folder): state != "failed"
        for state, folder, _ in _OUTCOME.findall(done.stdout)
        if state != "removed" and basename(folder) != "trend"
    }
