"""The public functions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from . import _program
from ._program import Error, Options, StrPath
from ._results import Conversion, Finding, Report, Source, parse_report

if TYPE_CHECKING:
    from typing import Unpack

__all__ = ["Conversion", "Error", "Finding", "Options", "Report", "Source", "convert", "report"]

_WRONG_USAGE = 2


def _must_raise(status: int, check: bool) -> bool:
    return status == _WRONG_USAGE or status < 0 or (check and status != 0)


def convert(
    *paths: StrPath,
    out: StrPath | None = None,
    force: bool = False,
    check: bool = True,
    **options: Unpack[Options],
) -> Conversion:
    """Writes TensorBoard runs for everything recognised under `paths`, like `tbforge convert`.

    Raises Error, after converting all that it can, if anything failed or nothing was found. With
    `check=False` the result's `status` tells that instead.
    """
    _program.check_options(options)
    done = _program.run("convert", {"out": out, "force": force, **options}, paths)
    if _must_raise(done.returncode, check):
        raise _program.error_of(done)
    return Conversion(done.returncode, done.stdout, done.stderr)


def report(
    *paths: StrPath,
    tables: str | Iterable[str] = (),
    check: bool = True,
    **options: Unpack[Options],
) -> Report:
    """Reads `paths` and returns the results without writing a file, like `tbforge report`.

    `tables` limits the result to those named, and is the only way to get `tensor_values`. Raises
    Error if anything failed or nothing was found. With `check=False` the result has what could be
    read, and its `status` tells the rest.
    """
    _program.check_options(options)
    names = [tables] if isinstance(tables, str) else list(tables)
    done = _program.run("report", {"format": "json", "table": names, **options}, paths)
    if _must_raise(done.returncode, check):
        raise _program.error_of(done)
    return parse_report(done.stdout, done.returncode, done.stderr)
