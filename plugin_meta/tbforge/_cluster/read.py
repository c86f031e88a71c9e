"""`report`, `diff` and `check`, on URLs or on Ray: they get local stand-ins for their operands."""

from __future__ import annotations

import dataclasses
import functools
import json
import subprocess
from collections.abc import Mapping, Sequence
from posixpath import basename, dirname

from .. import _program
from .._program import FAILED
from . import MANIFEST, NOTHING_RECOGNISED, WRONG_USAGE, is_url
from .ask import analysis_flags, file_flags
from .engines import start_engine
from .plan import make_plan
from .reduce import reduce_captures, store
from .shadow import Shadow, make_shadow
from .storage import Catalogue, Storage, location_of
from .summary import printable


@dataclasses.dataclass
class _Staged:
    stand_ins: list[str]  # The PATHs to use instead.
    problems: list[str]
    notes: list[str]
    dumps_by_partial: dict[str, list[str]]  # By the location at which the program sees it.


def _stage_for_reading(
    paths: Sequence[str], flags: Mapping[str, object], engine: str, storage: Storage, shadow: Shadow
) -> _Staged:
    """Fetches what the program needs.

    A capture is never staged whole. Its merged Partial stands in for it, as a stored report.
    """
    problems: list[str] = []
    catalogue = Catalogue(storage, problems)
    map_flags = {name: flags.get(name) for name in ("jobs", *analysis_flags())}
    stand_ins: list[str] = []
    staged = _Staged(stand_ins, problems, [], {})
    for path in paths:
        if engine == "local" and not is_url(path):
            stand_ins.append(path)
            continue
        location = location_of(path)
        top = shadow.file_of(location)
        stand_ins.append(str(top))
        plan = make_plan([location], map_flags, catalogue, problems)
        if not plan.listed:
            continue
        staged.notes += plan.notes()
        captures = plan.of_kind("capture")
        shadow.stage({name for folder in plan.of_kind("folder") for name in folder.inputs})
        live = {f"{capture.run}/tbforge/{capture.name}" for capture in captures}
        stored = set(plan.output_folders)
        shadow.stage(
            name
            for name in catalogue.under(location)
            if dirname(name) in stored - live and basename(name) in (MANIFEST, "report.pb")
        )
        if not captures:
            if catalogue.under(location) and not top.exists():
                top.mkdir(parents=True)
            continue
        with start_engine(engine, int(str(flags.get("jobs") or 0))) as running:
            for reduced in reduce_captures(captures, map_flags, storage, running):
                problems += reduced.losses
                if location in reduced.capture.inputs:
                    store(reduced, top)
                    continue
                run = max(reduced.capture.run, location, key=len)
                folder = shadow.file_of(run) / "tbforge" / reduced.capture.name
                store(reduced, folder / "report.pb")
                partial = f"{run}/tbforge/{reduced.capture.name}/report.pb"
                staged.dumps_by_partial[partial] = sorted(reduced.capture.inputs)
                if folder.exists():
                    (folder / MANIFEST).touch()
    return staged


def _name_dumps(text: str, dumps_by_partial: Mapping[str, list[str]]) -> str:
    """The stand-in for a capture was never written where the program saw it."""
    for partial, dumps in dumps_by_partial.items():
        as_json = functools.partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
        text = text.replace(as_json([partial]), as_json(dumps))
        text = text.replace(partial, dumps[0] if len(dumps) == 1 else dirname(dumps[0]))
    return text


def read(
    command: str, paths: Sequence[str], flags: Mapping[str, object], engine: str, storage: Storage
) -> subprocess.CompletedProcess[str]:
    """Runs report, diff or check. `flags` are spelled with hyphens."""
    flags = dict(flags)
    baseline = [str(flags["baseline"])] if flags.get("baseline") else []
    with make_shadow(storage) as shadow:
        # Wrong usage should not cost the reading of a thousand dumps.
        harmless = {"baseline": "." if baseline else None, **dict.fromkeys(file_flags())}
        trial = shadow.run(command, {**flags, **harmless}, ["."] * len(paths))
        if trial.returncode == WRONG_USAGE:
            return trial
        staged = _stage_for_reading([*paths, *baseline], flags, engine, storage, shadow)
        stand_ins, problems = staged.stand_ins, staged.problems
        if baseline:
            flags["baseline"] = stand_ins.pop()
        for name in file_flags():
            if is_url(url := str(flags.get(name))):
                shadow.stage([location_of(url)])
                flags[name] = shadow.file_of(location_of(url))
        done = shadow.with_urls(_program.run(command, flags, stand_ins))
    done.stdout = _name_dumps(done.stdout, staged.dumps_by_partial)
    done.stderr = "".join(f"tbforge: {printable(note)}\n" for note in staged.notes) + done.stderr
    if problems and done.returncode != WRONG_USAGE:
        said = "".join(f"tbforge: {printable(problem)}\n" for problem in problems)
        done.stderr = said + ("" if done.returncode == NOTHING_RECOGNISED else done.stderr)
        done.returncode = FAILED
    return done
