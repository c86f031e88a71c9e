"""The command line, when it names a URL or an engine. The program judges all other words."""

from __future__ import annotations

import os
import re
import signal
import subprocess
import sys
from collections.abc import Sequence

from .._location import program_path
from .._program import FAILED, Error
from . import WRONG_USAGE, is_url
from .convert import convert
from .engines import check_engine
from .shadow import Shadow, capture, make_shadow
from .staged import read, stage_whole
from .storage import Storage, location_of
from .summary import Summary

_SWITCHES = ("force", "watch", "one-capture")
_READERS = ("report", "diff", "check")
_OUTPUT_FLAGS = ("-o", "--partial", "--output", "--out")


def _parse(words: Sequence[str]) -> tuple[dict[str, object], list[str]]:
    """Flags by their long names, and operands."""
    flags: dict[str, list[object]] = {}
    operands: list[str] = []
    rest = iter(words)
    for word in rest:
        if word == "--":
            operands += rest
        elif flag := re.fullmatch(r"--([^=]+)(?:=(.*))?|-j=?(.+)?", word, re.DOTALL):
            name, given = (flag[1], flag[2]) if flag[1] else ("jobs", flag[3])
            if given is None and name not in _SWITCHES:
                given = next(rest, None)
            flags.setdefault(name, []).append(True if given is None else given)
        elif len(word) > 1 and word.startswith("-"):
            raise Error(f"there is no flag {word!r}", WRONG_USAGE)
        else:
            operands.append(word)
    for name in ("out", "engine", "baseline", "tracer-report"):
        if True in flags.get(name, []):
            raise Error(f"--{name} needs a value", WRONG_USAGE)
    repeatable = ("table",)
    return {
        name: all_ if name in repeatable else all_[-1] for name, all_ in flags.items()
    }, operands


def _split_urls(words: Sequence[str]) -> list[str]:
    """Makes two words of `--flag=URL`."""
    split: list[str] = []
    for word in words:
        flag, _, value = word.partition("=")
        is_flag = flag.startswith("-") and split[-1:] != ["--tracer-flags"]
        split += [flag, value] if is_flag and is_url(value) else [word]
    return split


def _run_staged(command: str, words: Sequence[str], storage: Storage, shadow: Shadow) -> int:
    """map, merge, trace and query, which keep the terminal."""
    local: list[str] = []
    files: list[str] = []
    run = ""
    for word in _split_urls(words):
        flag = local[-1] if local else ""
        if not is_url(word):
            local.append(word)
        elif flag not in _OUTPUT_FLAGS:
            local.append(stage_whole(word, storage, shadow))
        else:
            location = location_of(word)
            shadow.file_of(location).parent.mkdir(parents=True, exist_ok=True)
            local.append(str(shadow.file_of(location)) if is_url(location) else location)
            if is_url(location) and flag == "--out":
                run = location
            elif is_url(location):
                files.append(location)
    # What is there already is staged too, so that the program can refuse to replace it.
    shadow.stage(file for file in files if file in storage.list(file, []))
    with shadow.mirror(run, storage.list(f"{run}/tbforge", []) if run else {}):
        if command == "query":
            return subprocess.run([program_path(), command, *local]).returncode
        done = capture([command, *local])
    for file in files:
        if done.returncode in (0, FAILED) and shadow.file_of(file).is_file():
            storage.put(shadow.file_of(file), file)
    return _pass_on(shadow.with_urls(done))


def _pass_on(done: subprocess.CompletedProcess[str]) -> int:
    print(done.stdout, end="", flush=True)
    sys.stderr.write(done.stderr)
    return done.returncode if done.returncode >= 0 else FAILED


def _run(command: str, words: Sequence[str]) -> int:
    storage = Storage()
    if command != "convert" and command not in _READERS:
        with make_shadow(storage) as shadow:
            return _run_staged(command, words, storage, shadow)
    flags, operands = _parse(words)
    engine = str(flags.pop("engine", "local"))
    check_engine(engine)
    if command in _READERS:
        return _pass_on(read(command, operands, flags, engine, storage))
    summary = Summary(lambda text: print(text, end="", flush=True), sys.stderr.write)
    convert(operands, flags, engine, storage, summary)
    return summary.status


def is_ours(words: Sequence[str]) -> bool:
    """Whether the program alone could not do what `words` ask."""
    if not words or words[0].startswith("-") or not {"-h", "--help"}.isdisjoint(words):
        return False
    joined = " ".join(words)
    wants_ray = re.search(r" --engine[ =]ray( |$)", joined) is not None
    return wants_ray or any(map(is_url, _split_urls(words)))


def main(words: Sequence[str]) -> int:
    try:
        return _run(words[0], words[1:])
    except Error as error:
        print(f"tbforge: {str(error).removeprefix('tbforge: ')}", file=sys.stderr)
        return error.status if error.status > 0 else FAILED
    except BrokenPipeError:  # As in `tbforge report URL | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except OSError as error:
        print(f"tbforge: {error}; staged files go to $TMPDIR", file=sys.stderr)
        return FAILED
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
