"""Puts modules, Python calls, lines and the starts of steps into PyTorch's trace.

PyTorch garbles some names, so each span is named by a number. `merge.py` gets their legend.
"""

import contextlib
import inspect
import re
import sys
from collections.abc import Hashable, Iterator
from types import CodeType, FrameType
from typing import Any

import torch

from ..._host import OWN_FOLDER, is_standard_file, is_users_file
from ..calls import (
    ALWAYS,
    GARBAGE_COLLECTION,
    CallTracer,
    Span,
    callers_of,
    end_span,
    function_name,
    short_path,
    trace_function,
)
from ..profiler import Take
from .layers import MODULE_CALL, Layers

# A function whose lines have run this often is a loop in plain Python, and its lines are let go.
MOST_LINES_OF_FUNCTION = 50_000

_TORCH_FOLDER = torch.__file__.removesuffix("__init__.py")
# It costs a tenth of `record_function`, which goes through the dispatcher.
_fast_span = torch._C._profiler._RecordFunctionFast


def _is_plumbing(file: str) -> bool:
    return (
        file.startswith((_TORCH_FOLDER, OWN_FOLDER, "<eval_with_key>", "<string>"))
        or "torchinductor_" in file
        or is_standard_file(file)
    )


def _is_librarys_decorator(code: CodeType) -> bool:
    """Its name, such as "wrapper", says less than those of its caller and its callee."""
    passes_all_on = inspect.CO_VARARGS | inspect.CO_VARKEYWORDS | inspect.CO_NESTED
    return code.co_flags & passes_all_on == passes_all_on and not is_users_file(code.co_filename)


def _path_for_importer(file: str) -> str:
    """It keeps the folder by which the importer tells a library."""
    if is_users_file(file):
        return short_path(file)
    found = re.search(r"[^/]*-packages/.*", file) or re.search(r"/lib/python3.*", file)
    return found[0] if found else file


def _wants_lines(frame: FrameType) -> bool:
    """An op has the user's innermost line, unless a library's module lies within that."""
    if _is_plumbing(frame.f_code.co_filename):
        return False
    for caller in callers_of(frame):
        if caller.f_code is MODULE_CALL:
            return True
        file = caller.f_code.co_filename
        if is_users_file(file) and not _is_plumbing(file):
            return caller is frame
    return False


class Marks(CallTracer):
    def __init__(self, take: Take) -> None:
        super().__init__(take)
        self._layers = Layers()
        self._names: dict[Hashable, str] = {}
        self._legend: list[tuple[str, Any]] = []
        self._lines: dict[FrameType, Span] = {}
        self._lines_run: dict[int, int] = {}

    def legend(self) -> list[tuple[str, Any]]:
        """The kind and the meaning of each number."""
        names = self._layers.names()
        return [
            (kind, names.get(text) if kind == "module" else text) for kind, text in self._legend
        ]

    def _define(self, key: Hashable, kind: str, meaning: Any) -> str:
        self._legend.append((kind, meaning))
        name = self._names[key] = f"tbforge:{len(self._legend) - 1}"
        return name

    def mark_step(self, step: int) -> None:
        self.on_step()
        with _fast_span(self._define(("step", step), "step", step)):
            pass

    def calls_to_mark(self, code: CodeType) -> int:
        if code is MODULE_CALL:
            return ALWAYS
        file = code.co_filename
        is_layer = file.startswith(f"{_TORCH_FOLDER}nn/") or "torchinductor_" in file
        if is_layer or file.startswith("<eval_with") or _is_librarys_decorator(code):
            return 0
        return super().calls_to_mark(code)

    def span_of_call(self, frame: FrameType) -> Span:
        code = frame.f_code
        if code is MODULE_CALL:
            module = frame.f_locals["self"]
            name = self._names.get(id(module)) or self._define(
                id(module), "module", self._layers.note(module, frame)
            )
        elif not (name := self._names.get(id(code), "")):
            if not _is_plumbing(code.co_filename):
                self._layers.look_at(frame, with_globals=is_users_file(code.co_filename))
            file = _path_for_importer(code.co_filename)
            text = f"{file}({code.co_firstlineno}): {function_name(code)}"
            name = self._define(id(code), "call", text)
        span: Span = _fast_span(name)
        return span

    def span_of_native_call(self, frame: FrameType, callee: str) -> Span:
        key = frame.f_code.co_filename, frame.f_lineno, callee
        name = self._names.get(key) or self._define(
            key, "call", f"{short_path(key[0])}({key[1]}): {callee}"
        )
        span: Span = _fast_span(name)
        return span

    def span_of_collection(self) -> Span:
        name = self._names.get("gc") or self._define("gc", "annotation", GARBAGE_COLLECTION)
        span: Span = _fast_span(name)
        return span

    @contextlib.contextmanager
    def with_lines(self) -> Iterator[None]:
        """A driver for `tracing` that also marks each line as it runs."""
        for frame in reversed(list(callers_of(sys._getframe()))):
            if _wants_lines(frame):
                self._start_line(frame)
        del frame
        try:
            with trace_function(self._on_event, _wants_lines):
                yield
        finally:
            while self._lines:
                end_span(self._lines.popitem()[1])

    def _on_event(self, frame: FrameType, event: str, _: object) -> Any:
        try:
            if event == "call":
                is_marked = self.enter(frame)
                frame.f_trace_lines = self.is_on and _wants_lines(frame)
                if not is_marked and not frame.f_trace_lines:
                    return None
            elif event != "exception":
                if line := self._lines.pop(frame, None):
                    end_span(line)
                if event == "return":
                    self.leave(frame)
                elif self.is_on:
                    self._start_line(frame)
        except Exception:  # It would be raised in the script.
            return None
        return self._on_event

    def _start_line(self, frame: FrameType) -> None:
        code = frame.f_code
        count = self._lines_run[id(code)] = self._lines_run.get(id(code), 0) + 1
        line: int | None = frame.f_lineno
        if count > MOST_LINES_OF_FUNCTION:
            frame.f_trace_lines, line = False, None
        key = code.co_filename, line
        name = self._names.get(key) or self._define(
            key, "line", line and f"{short_path(code.co_filename)}:{line}"
        )
        span = self._lines[frame] = _fast_span(name)
        span.__enter__()
