"""Decides which of the things that a script repeats are its steps, and when they are steady."""

import enum
import itertools
import statistics
import time
from collections import deque
from dataclasses import dataclass, field

from .profiler import Profiler

# Steps are steady once two runs of this many have medians within this ratio.
RUN_LENGTH = 3
STEADY_RATIO = 1.1
# A job that is not steady after this many steps, or after one run and this long, never will be.
MOST_WAITED_STEPS = 30
MOST_WAITED_SECONDS = 120.0
# A script that has an optimizer may evaluate this often before it trains.
MOST_CALLS_BEFORE_TRAINING = 1000
# Steps have ceased after a pause of four runs that is at least this long.
CEASED_SECONDS = 1.0


class Evidence(enum.IntEnum):
    """How sure it is that something is the step that the user cares for."""

    CALL = 1  # Of a model or a compiled function.
    BATCH = 2  # Keras evaluates or predicts.
    TRAINING = 3  # An update, or a call that takes gradients.
    FIT = 4  # Keras trains.
    STATED = 5


@dataclass(eq=False)
class Beat:
    """Something that may happen once in each step."""

    name: str
    evidence: Evidence
    profiler: Profiler
    is_update: bool = False  # It ends a step. Any other starts one.
    count: int = 0
    times: deque[float] = field(default_factory=lambda: deque(maxlen=2 * RUN_LENGTH + 1))
    waiting_since: float | None = None
    idle_until: int = 0  # Before this step, nothing is to be decided.

    @property
    def step(self) -> int:
        """The step that starts now, from 0."""
        return self.count - (not self.is_update)

    @property
    def periods(self) -> list[float]:
        return [later - earlier for earlier, later in itertools.pairwise(self.times)]

    def note_time(self) -> None:
        self.times.append(time.perf_counter())

    def __str__(self) -> str:
        return f"{'an update by' if self.is_update else 'a call of'} {self.name}"


class StepFinder:
    def __init__(self) -> None:
        self._strong: set[Beat] = set()
        self.best: Beat | None = None  # For telling how far a job came.

    def add(self, beat: Beat) -> bool:
        """Notes that `beat` happens now, and returns whether it may be the step."""
        beat.note_time()
        if beat.step == 2:  # The first steps compile.
            beat.waiting_since = beat.times[-1]
        if beat.evidence > Evidence.CALL:
            self._strong.add(beat)
        if any(self._outranks(other, beat) for other in self._strong):
            return False
        if self.best is None or (beat.evidence, beat.count) > (self.best.evidence, self.best.count):
            self.best = beat
        return True

    @staticmethod
    def _outranks(other: Beat, beat: Beat) -> bool:
        is_recent = other.times[-1] >= beat.times[0]
        if other.evidence != beat.evidence:
            return other.evidence > beat.evidence and (is_recent or other.count > 1)
        # Of several optimizers, the rarest ends the step, or else the last.
        return other.is_update and is_recent and other.count < beat.count


def is_steady(beat: Beat) -> bool:
    periods = beat.periods
    if len(periods) < 2 * RUN_LENGTH:
        return False
    early, late = statistics.median(periods[:RUN_LENGTH]), statistics.median(periods[RUN_LENGTH:])
    return max(early, late) <= STEADY_RATIO * min(early, late)


def has_ceased(beat: Beat) -> bool:
    times = beat.times
    return time.perf_counter() - times[-1] > max(CEASED_SECONDS, 2 * (times[-1] - times[0]))


def has_waited_enough(beat: Beat) -> bool:
    return beat.step >= MOST_WAITED_STEPS or (
        beat.step >= 2 + RUN_LENGTH
        and beat.times[-1] - (beat.waiting_since or beat.times[0]) > MOST_WAITED_SECONDS
    )
