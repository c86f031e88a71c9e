"""Asks the program what only it decides; src/cli/internal.cc answers."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .._location import program_path
from .._program import Error, error_of


def capture(
    words: Sequence[str], cwd: Path | None = None, stdin: str = "", errors: str = "replace"
) -> subprocess.CompletedProcess[str]:
    """Runs the program to its end, whatever its status."""
    program = program_path()
    try:
        return subprocess.run(
            [Path(program).absolute(), *words],
            cwd=cwd,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors=errors,
        )
    except OSError as error:
        raise Error(f"cannot run {program}: {error.strerror}") from error


def ask(*words: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    """Names that are not UTF-8 make the trip unchanged."""
    done = capture(["internal", *words], stdin=stdin, errors="surrogateescape")
    if done.returncode != 0:
        raise error_of(done)
    return done


def ask_json(*words: str, stdin: str = "") -> Any:
    return json.loads(ask(*words, stdin=stdin).stdout)


def parse(command: str, words: Sequence[str]) -> tuple[dict[str, object], list[str]]:
    """Returns the flags by their long names, and the operands. Raises on wrong usage."""
    parsed = ask_json("parse", command, *words)
    return parsed["flags"], parsed["operands"]


def file_flags() -> list[str]:
    """The analysis flags whose value is an input file."""
    return list(ask_json("facts")["file_flags"])


def analysis_flags() -> list[str]:
    return list(ask_json("facts")["analysis_flags"])
