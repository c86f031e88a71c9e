"""`map`, `merge` and `trace` on URLs: the program works on copies, and its output is uploaded."""

from __future__ import annotations

import fnmatch
import subprocess
from collections.abc import Mapping, Sequence
from posixpath import basename

from .._program import FAILED
from . import is_url
from .ask import file_flags
from .plan import find_inputs
from .shadow import Shadow, make_shadow
from .storage import Catalogue, Storage, StorageError, location_of

_OUTPUT_FILE_FLAGS = ("partial", "output")


def _path_flags() -> list[str]:
    return [*_OUTPUT_FILE_FLAGS, "out", *file_flags()]


def _stage_partials(operands: Sequence[str], catalogue: Catalogue, shadow: Shadow) -> list[str]:
    """Returns their locations. No shell can expand a `*` in a URL, so that is done here."""
    locations: list[str] = []
    present: list[str] = []
    for operand in operands:
        location = location_of(operand)
        beside = catalogue.beside(location) if is_url(operand) else {}
        if location in beside:
            found = [location]
        else:
            pattern = basename(location)
            found = sorted(name for name in beside if fnmatch.fnmatchcase(basename(name), pattern))
        present += filter(is_url, found)
        locations += found or [location]  # The program reports what is missing.
    shadow.stage(present)
    return locations


def _stage_one_dump(dumps: Sequence[str], shadow: Shadow) -> None:
    """`trace` refuses several dumps, and empty files are enough for it to list them."""
    if len(dumps) == 1:
        return shadow.stage(dumps)
    for dump in dumps:
        shadow.file_of(dump).parent.mkdir(parents=True, exist_ok=True)
        shadow.file_of(dump).touch()


def _stage_operands(
    command: str, operands: Sequence[str], catalogue: Catalogue, shadow: Shadow
) -> list[str]:
    if command == "merge":
        return _stage_partials(operands, catalogue, shadow)
    locations = [location_of(operand) for operand in operands]
    prefer = "capture" if command == "trace" else ""
    urls = filter(is_url, locations)
    inputs = [name for url in urls for name in find_inputs(url, catalogue, prefer)]
    if command == "trace":
        _stage_one_dump(inputs, shadow)
    else:
        shadow.stage(inputs)
    return locations


def _run_in(
    shadow: Shadow, command: str, flags: Mapping[str, object], operands: Sequence[str]
) -> subprocess.CompletedProcess[str]:
    """The program refuses a URL that names no file, so those are spelled with one slash."""
    places = [*operands, *(str(flags[name]) for name in _path_flags() if name in flags)]
    absent = {
        url: url.replace("://", ":/", 1)
        for url in filter(is_url, places)
        if not shadow.file_of(url).exists()
    }
    spelled = {name: absent.get(str(value), value) for name, value in flags.items()}
    done = shadow.run(command, spelled, [absent.get(one, one) for one in operands])
    for url, spelling in absent.items():
        done.stdout = done.stdout.replace(spelling, url)
        done.stderr = done.stderr.replace(spelling, url)
    return done


def run_on_copies(
    command: str, operands: Sequence[str], flags: Mapping[str, object], storage: Storage
) -> subprocess.CompletedProcess[str]:
    """Runs in the shadow, because Partials and reports keep the names of files that failed."""
    places = {name: location_of(str(flags[name])) for name in _path_flags() if name in flags}
    urls = {name: location for name, location in places.items() if is_url(location)}
    run = urls.pop("out", "")
    problems: list[str] = []
    catalogue = Catalogue(storage, problems)
    with make_shadow(storage) as shadow:
        locations = _stage_operands(command, operands, catalogue, shadow)
        if problems:
            raise StorageError(problems[0])
        for url in urls.values():
            shadow.file_of(url).parent.mkdir(parents=True, exist_ok=True)
        # An output that exists is staged too, so that the program can refuse to replace it.
        shadow.stage(url for url in urls.values() if url in catalogue.under(url))
        with shadow.mirror(run, catalogue.under(f"{run}/tbforge") if run else {}):
            done = _run_in(shadow, command, {**flags, **places}, locations)
        if done.returncode in (0, FAILED):
            for url in (urls[name] for name in _OUTPUT_FILE_FLAGS if name in urls):
                if shadow.file_of(url).is_file():
                    storage.put(shadow.file_of(url), url)
    return done
