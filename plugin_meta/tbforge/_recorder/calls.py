"""Marks the Python calls that matter in a trace, at a small part of a Python profiler's cost.

A function is dropped once it has proved to be short. One that runs for the first time is always
marked, so a rare stall has its name. From Python 3.12 on, a dropped function costs nothing.

A function without a frame is marked where the loop calls it itself, as nothing else would name it.
"""

import contextlib
import functools
import gc
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any

from .._host import OWN_FOLDER, is_users_file
from .native_calls import native_callee
from .profiler import Take

Span = contextlib.AbstractContextManager[Any]

# The importers know a pause of the garbage collector by this name.
GARBAGE_COLLECTION = "Python GC"

# How many short calls it takes to drop a function. A long call restores a library's to the last.
USERS_CALLS, LIBRARYS_CALLS, CALLS_AFTER_LONG_ONE = 100, 2, 20
# A user's function is short below this. A library's is also short below a part of the step.
SHORT_NS, SHORT_PART_OF_STEP = 50_000, 0.01
ALWAYS = sys.maxsize
# With more, the loop has an inner one in plain Python, which following its lines would slow down.
MOST_LINES_IN_STEP = 1000
# A profiler's buffer grows while the script does something else, so it is stopped after this long.
OVERDUE_NS, OVERDUE_STEPS = 30 * 10**9, 20

_running: list["CallTracer"] = []


def _stop_in_child() -> None:
    for tracer in _running:
        tracer.is_on = False


os.register_at_fork(after_in_child=_stop_in_child)


@functools.cache
def short_path(file: str) -> str:
    """A library's file from its package on, and the user's from the script's folder."""
    for folder in ("-packages", sys.path[0] if sys.path else "", os.getcwd()):  # noqa: PTH109
        _, found, rest = file.partition(f"{folder}/")
        if found and len(folder) > 1:
            return rest
    return file


def function_name(code: CodeType) -> str:
    """Many of a script's classes may have a `__call__`, so that one has the name of its class."""
    if code.co_name != "__call__" or not is_users_file(code.co_filename):
        return code.co_name
    return str(getattr(code, "co_qualname", code.co_name)).rpartition("<locals>.")[2]


def end_span(span: Span) -> None:
    """PyTorch refuses to end one that began on a thread without its profiler."""
    try:  # noqa: SIM105 - `suppress` costs as much as the span.
        span.__exit__(None, None, None)
    except RuntimeError:
        pass


def callers_of(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


class CallTracer:
    """A subclass says how its profiler spells a span. What it has learnt outlasts `tracing`."""

    def __init__(self, take: Take) -> None:
        self.is_on = False
        self._take = take
        self._short_library_ns = max(SHORT_NS, int(take.unprofiled_step_ns * SHORT_PART_OF_STEP))
        self._deadline = 0
        self._calls_left: dict[int, int] = {}  # By the id of the code, since its hash is slow.
        self._codes: list[CodeType] = []  # They keep those ids unique.
        self._open: dict[FrameType, tuple[Span, int]] = {}
        self._collection: Span | None = None
        self._thread = threading.get_ident()
        self._loop_frames: set[FrameType] = set()
        self._lines_left = MOST_LINES_IN_STEP
        self._callees: dict[tuple[int, int], str | None] = {}  # By the id of the code, and line.
        self._native_call: tuple[FrameType, str] | None = None  # That of the running line.
        self._native_span: Span | None = None

    def span_of_call(self, frame: FrameType) -> Span:
        raise NotImplementedError

    def span_of_native_call(self, frame: FrameType, callee: str) -> Span:
        raise NotImplementedError

    def span_of_collection(self) -> Span:
        raise NotImplementedError

    def calls_to_mark(self, code: CodeType) -> int:
        if code.co_filename.startswith(OWN_FOLDER):
            return 0
        return USERS_CALLS if is_users_file(code.co_filename) else LIBRARYS_CALLS

    def on_step(self) -> None:
        self._end_line()
        self._lines_left = MOST_LINES_IN_STEP
        patience = max(OVERDUE_NS, OVERDUE_STEPS * self._take.unprofiled_step_ns)
        self._deadline = time.perf_counter_ns() + patience

    @contextlib.contextmanager
    def tracing(self, driver: Span | None = None) -> Iterator[None]:
        self.on_step()
        self.is_on = True
        _running.append(self)
        gc.callbacks.append(self._on_collection)
        try:
            for frame in reversed(list(callers_of(sys._getframe()))):
                self.enter(frame)
                if is_users_file(frame.f_code.co_filename):
                    self._loop_frames.add(frame)
            del frame
            with driver or (self._monitoring() if hasattr(sys, "monitoring") else self._settrace()):
                yield
        finally:
            self.is_on = False
            gc.callbacks.remove(self._on_collection)
            _running.remove(self)
            self._on_collection("stop", None)
            self._end_line()
            self._loop_frames.clear()
            while self._open:
                end_span(self._open.popitem()[1][0])

    def enter(self, frame: FrameType) -> bool:
        """Returns whether calls of this function are still wanted."""
        if not self.is_on:
            return False
        try:
            code = frame.f_code
            calls_left = self._calls_left.get(id(code))
            if calls_left is None:
                self._codes.append(code)
                calls_left = self._calls_left[id(code)] = self.calls_to_mark(code)
            if calls_left <= 0:
                return False
            now = time.perf_counter_ns()
            if now > self._deadline and threading.get_ident() == self._thread:
                self._take.cut_short()
            if self.is_on and frame not in self._open:
                if self._native_span and threading.get_ident() == self._thread:
                    self._pause_native_call()
                span = self.span_of_call(frame)
                span.__enter__()
                self._open[frame] = span, now
        except Exception:  # It would be raised in the script. A RecursionError is one such.
            return False
        return True

    def leave(self, frame: FrameType) -> bool:
        """Returns whether ends of this function are still wanted."""
        if frame in self._loop_frames:
            self._loop_frames.remove(frame)
            self._end_line()
        key = id(frame.f_code)
        entry = self._open.pop(frame, None)
        if entry is None:
            return self._calls_left.get(key, 1) > 0 or any(
                one.f_code is frame.f_code for one in list(self._open)
            )
        end_span(entry[0])
        if self._native_call and frame.f_back is self._native_call[0]:
            self._mark_native_call(*self._native_call)
        length = time.perf_counter_ns() - entry[1]
        if length >= self._short_library_ns:
            self._calls_left[key] = max(self._calls_left[key], CALLS_AFTER_LONG_ONE)
        elif length < SHORT_NS or not is_users_file(frame.f_code.co_filename):
            self._calls_left[key] -= 1
        return True

    def _on_line(self, frame: FrameType) -> bool:
        """Returns whether lines are still wanted."""
        if frame not in self._loop_frames:
            return bool(self._loop_frames)
        self._end_line()
        self._lines_left -= 1
        if self._lines_left < 0 or not self.is_on:
            self._loop_frames.clear()
            return False
        with contextlib.suppress(Exception):  # It would be raised in the script.
            key = id(frame.f_code), frame.f_lineno
            if key not in self._callees:
                self._callees[key] = native_callee(frame)
            if callee := self._callees[key]:
                self._native_call = frame, callee
                self._mark_native_call(frame, callee)
        return True

    def _mark_native_call(self, frame: FrameType, callee: str) -> None:
        self._pause_native_call()
        self._native_span = self.span_of_native_call(frame, callee)
        self._native_span.__enter__()

    def _pause_native_call(self) -> None:
        """A marked function that the same line calls must not pass for its callee."""
        span, self._native_span = self._native_span, None
        if span:
            end_span(span)

    def _end_line(self) -> None:
        self._pause_native_call()
        self._native_call = None

    def _on_collection(self, phase: str, _: object) -> None:
        if self._collection:
            end_span(self._collection)
        self._collection = self.span_of_collection() if phase == "start" and self.is_on else None
        if self._collection:
            self._collection.__enter__()

    @contextlib.contextmanager
    def _monitoring(self) -> Iterator[None]:
        monitoring = sys.modules["sys"].monitoring
        # Debuggers, coverage and cProfile have the numbers below these.
        tool = next((number for number in (4, 3) if monitoring.get_tool(number) is None), None)
        if tool is None:
            yield
            return

        def on_start(*_: object) -> object:
            return None if self.enter(sys._getframe(1)) else monitoring.DISABLE

        def on_return(*_: object) -> object:
            return None if self.leave(sys._getframe(1)) else monitoring.DISABLE

        def on_unwind(*_: object) -> None:
            self.leave(sys._getframe(1))

        def on_line(*_: object) -> object:
            return None if self._on_line(sys._getframe(1)) else monitoring.DISABLE

        events = monitoring.events
        loop_codes = {frame.f_code for frame in self._loop_frames}
        callbacks = {
            events.PY_START: on_start,
            events.PY_RESUME: on_start,
            events.PY_RETURN: on_return,
            events.PY_YIELD: on_return,
            events.PY_UNWIND: on_unwind,
            events.LINE: on_line,
        }
        monitoring.use_tool_id(tool, "tbforge")
        try:
            for event, callback in callbacks.items():
                monitoring.register_callback(tool, event, callback)
            monitoring.restart_events()
            monitoring.set_events(tool, sum(callbacks) - events.LINE)
            for code in loop_codes:
                monitoring.set_local_events(tool, code, events.LINE)
            yield
        finally:
            monitoring.set_events(tool, 0)
            for code in loop_codes:
                monitoring.set_local_events(tool, code, 0)
            for event in callbacks:
                monitoring.register_callback(tool, event, None)
            monitoring.free_tool_id(tool)

    def _settrace(self) -> Span:
        def on_call(frame: FrameType, event: str, _: object) -> Any:
            if event == "return":
                self.leave(frame)
            elif event == "line":
                frame.f_trace_lines = self._on_line(frame)
            elif event == "call" and self.enter(frame):
                frame.f_trace_lines = False
                return on_call
            return None

        return trace_function(on_call, self._loop_frames.__contains__)


@contextlib.contextmanager
def trace_function(
    function: Callable[[FrameType, str, Any], Any], wants_lines: Callable[[FrameType], bool]
) -> Iterator[None]:
    """Sets it for this thread and its running frames, unless a debugger or coverage has set one."""
    if sys.gettrace():
        yield
        return
    for frame in callers_of(sys._getframe()):
        frame.f_trace, frame.f_trace_lines = function, wants_lines(frame)
    del frame
    sys.settrace(function)
    try:
        yield
    finally:
        if sys.gettrace() is function:
            sys.settrace(None)
            for frame in callers_of(sys._getframe()):
                frame.f_trace, frame.f_trace_lines = None, True
