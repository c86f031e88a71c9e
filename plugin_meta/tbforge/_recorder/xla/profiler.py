"""Traces steps with XLA's profiler. Its programs name their own ops, so one light trace is all."""

import contextlib
import os
import socket
from abc import abstractmethod
from types import FrameType
from typing import Any

from ..calls import GARBAGE_COLLECTION, LIBRARYS_CALLS, CallTracer, Span, function_name
from ..profiler import Profiler, Steps, Take, scratch_folder

# Above that of a script's own markers, which may lie across these.
_MARKER_LEVEL = 3


class _Calls(CallTracer):
    def __init__(self, take: Take, annotate: Any) -> None:
        super().__init__(take)
        self._annotate = annotate

    def span_of_call(self, frame: FrameType) -> Span:
        return self._span(frame, frame.f_code.co_firstlineno, function_name(frame.f_code))

    def span_of_native_call(self, frame: FrameType, callee: str) -> Span:
        return self._span(frame, frame.f_lineno, callee)

    def _span(self, frame: FrameType, line: int, function: str) -> Span:
        """It has the name that XLA's own tracer of Python would give it."""
        file = frame.f_code.co_filename.rpartition(os.sep)[2]
        span: Span = self._annotate(f"${file}:{line} {function}")
        return span

    def span_of_collection(self) -> Span:
        span: Span = self._annotate(GARBAGE_COLLECTION)
        return span


class XlaProfiler(Profiler):
    annotate: Any  # Makes a span from a name and any stats.

    @abstractmethod
    def start(self, folder: str) -> None: ...

    @abstractmethod
    def stop(self) -> None: ...

    def host_name(self) -> str:
        return socket.gethostname()

    def record(self, take: Take) -> Steps:
        calls = _Calls(take, self.annotate)
        with calls.tracing():  # It learns which functions are short.
            for _ in take.count(LIBRARYS_CALLS):
                yield
        if take.is_cut:
            return
        with scratch_folder() as scratch:
            self.wait_for_devices()
            self.start(str(scratch))
            with contextlib.ExitStack() as profiling:
                profiling.callback(self.stop)
                with self.annotate("tbforge", unprofiled_step_ns=take.unprofiled_step_ns):
                    pass
                with calls.tracing():
                    whole_steps = yield from self._mark_steps(take, calls)
                self.wait_for_devices()
            folder = take.logdir / "plugins" / "profile" / take.name
            for dump in scratch.rglob("*.xplane.pb") if whole_steps else ():
                take.publish(dump, folder / f"{self.host_name()}.xplane.pb")

    def _mark_steps(self, take: Take, calls: CallTracer) -> Any:
        whole_steps = 0
        for _ in take.count(take.steps):
            calls.on_step()
            marker = self.annotate(take.step_name, _r=_MARKER_LEVEL, step_num=take.step())
            marker.__enter__()
            yield
            if take.is_cut:
                # It would hold all that the script did after its loop. A span is written as it
                # ends, so this one is kept open until the profiler has stopped.
                self._unfinished = marker
            else:
                marker.__exit__(None, None, None)
                whole_steps += 1
        return whole_steps
