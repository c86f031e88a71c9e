"""Waits for steady steps, times some, and has the framework's profiler trace the next."""

import contextlib
import functools
import itertools
import json
import os
import statistics
import threading
import time
import traceback
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any, NamedTuple, ParamSpec, TypeVar

from .channel import Channel
from .profiler import Take
from .settings import Settings
from .steps import RUN_LENGTH, Beat, Evidence, StepFinder, has_ceased, has_waited_enough, is_steady

# Unless the settings say how many, this many steps are taken, or fewer if they would last too long.
USUAL_STEPS, FEWEST_STEPS, MOST_SECONDS = 10, 3, 30.0
# Another rank may be this many steps ahead when it hears of the plan.
STEPS_OF_NOTICE = 2
SECONDS_BETWEEN_NEWS = 5.0
# A recorder that waits for a given step looks up this often.
MOST_IDLE_STEPS = 20

P = ParamSpec("P")
T = TypeVar("T")
_recorders = itertools.count()


class Plan(NamedTuple):
    """What the ranks agree on."""

    first_step: int
    steps: int
    name: str


def _in_words(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


class Recorder:
    """No call of it raises, except for the SystemExit that `stop` asks for."""

    def __init__(
        self, settings: Settings, channel: Channel, may_record: Callable[[Beat], bool]
    ) -> None:
        self.settings, self.channel = settings, channel
        self._may_record = may_record
        self._key = f"tbforge/{os.environ.get('TORCHELASTIC_RESTART_COUNT')}/{next(_recorders)}"
        self.is_off = False
        self._reset()

    def after_fork(self) -> None:
        """The child starts afresh."""
        if self._take:  # Collecting it, even at exit, would stop and clear the parent's profiler.
            import ctypes

            ctypes.pythonapi.Py_IncRef(ctypes.py_object(self._schedule))
        self._reset()

    def _reset(self) -> None:
        self._finder = StepFinder()
        self._beat: Beat | None = None  # The steps, once they are chosen.
        self._schedule: Generator[int, None, None] | None = None
        self._take: Take | None = None
        self._next_step = 0  # At which the schedule goes on.
        self._thread: int | None = None
        self._news_time = 0.0
        self._lock = threading.Lock()
        self.is_done = False

    def _may_take_over(self, beat: Beat) -> bool:
        chosen = self._beat
        if chosen is None or beat.evidence > chosen.evidence:
            return not self.settings.nan
        # What was chosen may have been part of the set-up, such as a search for the learning rate.
        return beat.evidence == chosen.evidence and not self.is_done and has_ceased(chosen)

    def guarded(self, function: Callable[P, T]) -> Callable[P, T | None]:
        """A fault in `function` is told once, and turns the recorder off."""

        @functools.wraps(function)
        def guard(*args: P.args, **kwargs: P.kwargs) -> T | None:
            try:
                return function(*args, **kwargs)
            except Exception as error:
                self._fail(error)
                return None

        return guard

    def _fail(self, error: Exception) -> None:
        place = traceback.extract_tb(error.__traceback__)[-1]
        self.turn_off(
            f"the recorder has failed, and the job goes on without it: {error!r} "
            f"({Path(place.filename).name}:{place.lineno})"
        )

    def turn_off(self, reason: str = "") -> None:
        if self.is_off:
            return
        self.is_off = True
        if reason:
            self.channel.send("off", reason)
        with contextlib.suppress(Exception):
            self._abandon()

    def give_way(self) -> None:
        """The script is about to use the profiler, of which there is only one."""
        if not self.is_done:
            self.turn_off("the script runs a profiler of its own, so it is left alone")
        self.turn_off()

    def on_step(self, beat: Beat) -> None:
        beat.count += 1
        if self.is_off:
            return
        if beat is self._beat:
            beat.note_time()
            if self._schedule and beat.step >= self._next_step:
                self._exclusively(self._advance)
        elif beat.step < beat.idle_until:
            beat.note_time()
        elif self._may_take_over(beat):
            self._exclusively(self._consider, beat)
        if self.is_done and self.settings.stop:
            raise SystemExit(0)

    def end(self) -> None:
        """No more steps come. Writes what there is, or tells how far the job came."""
        if self.is_off:
            return
        beat = self._beat or self._finder.best
        self._exclusively(self._cut_short)
        if beat:
            count = "once" if beat.count == 1 else f"{beat.count} times"
            self.channel.send("seen", f"{beat} happened {count}")
        self.turn_off()

    def _exclusively(self, function: Callable[..., None], *args: Any) -> None:
        if self._lock.acquire(blocking=False):
            try:
                function(*args)
            except Exception as error:
                self._fail(error)
            finally:
                self._lock.release()

    def _consider(self, beat: Beat) -> None:
        wanted = self.settings.step
        if wanted not in (None, beat.name) and beat.evidence != Evidence.STATED:
            return
        if not self._may_record(beat):
            self.turn_off()
        elif self._finder.add(beat) and (plan := self._plan(beat)):
            self._abandon()
            self._beat, self.is_done = beat, False
            self._schedule = self._follow(beat, plan)
            self._advance()

    def _plan(self, beat: Beat) -> Plan | None:
        start = self.settings.start
        if start is not None:
            is_ready = beat.step >= start
            if not is_ready:
                self._tell_progress(beat, f"waiting for step {start}")
                beat.idle_until = min(start, beat.step + min(beat.step, MOST_IDLE_STEPS))
                return None
        else:
            is_ready = is_steady(beat) or has_waited_enough(beat)
        proposal = None
        if is_ready:
            period = statistics.median(beat.periods[-RUN_LENGTH:] or [0.0])
            steps = min(USUAL_STEPS, max(FEWEST_STEPS, int(MOST_SECONDS / max(period, 1e-9))))
            notice = STEPS_OF_NOTICE if start is None and beat.profiler.is_rank() else 0
            now = time.time()
            name = time.strftime("%Y_%m_%d_%H_%M_%S", time.localtime(now)) + f"{now % 1:.3f}"[1:]
            proposal = json.dumps(Plan(beat.step + notice, self.settings.steps or steps, name))
            if start is None and not is_steady(beat):
                self.channel.send("say", "the steps differ in length, and are recorded as they are")
        agreed = beat.profiler.agree(f"{self._key}/{beat.name}", proposal)
        if agreed is None:
            self._tell_progress(beat, "waiting for steady steps")
        return None if agreed is None else Plan(*json.loads(agreed))

    def _tell_progress(self, beat: Beat, doing: str) -> None:
        if len(beat.times) > 1 and beat.times[-1] - self._news_time > SECONDS_BETWEEN_NEWS:
            self._news_time = beat.times[-1]
            took = _in_words(beat.times[-1] - beat.times[-2])
            self.channel.send("progress", f"{doing}; step {beat.step - 1} took {took}")

    def _advance(self) -> None:
        # A profiler belongs to the thread that started it.
        if self._schedule and (self._take is None or self._thread == threading.get_ident()):
            self._next_step = next(self._schedule, -1)
            if self._next_step < 0:
                self._schedule = None

    def _abandon(self) -> None:
        schedule, self._schedule = self._schedule, None
        if schedule:
            schedule.close()

    def _cut_short(self) -> None:
        take = self._take
        if take:
            take.is_cut = True
            while self._schedule and self._take is take and self._thread == threading.get_ident():
                self._advance()

    def _follow(self, beat: Beat, plan: Plan) -> Generator[int, None, None]:
        """Yields the number of the step at which it wants to go on."""
        every, repeat = self.settings.every, self.settings.repeat
        first_step = plan.first_step
        for _ in range(repeat or 1) if repeat or not every else itertools.count():
            if beat.step < first_step:
                yield first_step
            yield from self._record(beat, plan.steps, f"{plan.name}_step{first_step}")
            # The ranks must come to the same step, and a pause is never less than none.
            while every and first_step <= beat.step:
                first_step += every
            first_step = max(first_step, beat.step + 1)
        self.is_done = True
        self.channel.send("done")

    def _record(self, beat: Beat, steps: int, name: str) -> Generator[int, None, None]:
        self.channel.send("begin")
        try:
            self.channel.send("say", f"recording from step {beat.step} on; a step is {beat}")
            first_step, read_clock = beat.step, beat.profiler.start_clock()
            yield first_step + steps
            step_ns = read_clock() // (beat.step - first_step)
            self.channel.send("progress", f"a step takes {_in_words(step_ns / 1e9)}; tracing")
            self._thread = threading.get_ident()
            self._take = take = Take(
                Path(self.settings.logdir),
                name,
                steps,
                beat.name,
                lambda: beat.step,
                beat.is_update,
                step_ns,
                lambda: self._exclusively(self._cut_short),
            )
            with contextlib.closing(beat.profiler.record(take)) as tracing:
                for _ in tracing:
                    yield beat.step + 1
            if take.is_cut and take.files:
                self.channel.send("say", "the steps ended early, so the recording has fewer")
            for file in take.files:
                self.channel.send("wrote", str(file))
        finally:
            self._take = None
            self.channel.send("end")
