"""Runs the user's step unchanged, tests its results, and records the first bad one."""

import atexit
import functools
import os
import shlex
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.tree_util import keystr

from tbforge.jax._file import RecordFile, say
from tbforge.jax._interpreter import is_inexact
from tbforge.jax._peaks import compile_peaks
from tbforge.jax._program import Call, Programs, is_array
from tbforge.jax._replay import replay
from tbforge.jax._safety import held_by, is_compiled, refuse_mutable

# A bad result may be harmless, so later steps are replayed too, until an array has a NaN.
MOST_REPLAYS = 4
MOST_PROGRAMS = 16
SECONDS_BETWEEN_COUNTS = 1.0
_INFINITE, _NAN = 1, 2


@jax.jit  # type: ignore[untyped-decorator]
def _are_finite(arrays: list[Any]) -> Any:
    tests = [jnp.all(jnp.isfinite(array)) for array in arrays if is_inexact(array)]
    return jnp.all(jnp.stack([jnp.bool(True), *tests]))


@jax.jit  # type: ignore[untyped-decorator]
def _grade(arrays: list[Any]) -> Any:
    def grade(array: Any) -> Any:
        if not is_inexact(array):
            return jnp.int32(0)
        return jnp.max(jnp.isinf(array) * _INFINITE + jnp.isnan(array) * _NAN, initial=0)

    return jnp.stack([jnp.int32(0), *map(grade, arrays)])[1:]


@jax.jit  # type: ignore[untyped-decorator]
def _copy(arrays: list[Any]) -> list[Any]:
    return [array.copy() for array in arrays]


@dataclass(frozen=True)
class _Untested:
    number: int
    call: Call
    grades: Any
    result_tree: Any  # The results with its size in place of each array.


class TracedStep:
    """What `trace` returns. Calling it calls the step function."""

    def __init__(
        self, function: Callable[..., Any], logdir: Path, every: int | None, wait: bool
    ) -> None:
        functools.update_wrapper(self, function, updated=())
        self._function, self._every, self._wait = function, every, wait
        self._file = RecordFile(logdir)
        self._programs = Programs(function)
        self._peaks: dict[int, Callable[[Any], dict[str, Any]]] = {}
        self._donated: dict[Hashable, list[int]] = {}
        self._shardings: list[Any] | None = None
        self._untested: _Untested | None = None
        self._known_bad: set[tuple[str, int]] = set()
        self._calls = self._tested = self._replays = 0
        self._counted_at = -SECONDS_BETWEEN_COUNTS
        self._is_done = False
        atexit.register(self.flush)

    @property
    def path(self) -> Path:
        """The file of the record."""
        return self._file.path

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        leaves, tree = jax.tree.flatten((args, kwargs))
        if any(isinstance(leaf, jax.core.Tracer) for leaf in leaves):
            raise TypeError(
                "A step from tbforge.jax.trace cannot be differentiated, mapped or jitted. Wrap "
                "the outermost function: tbforge.jax.trace(jax.jit(step), logdir)."
            )
        if self._is_done:
            return self._function(*args, **kwargs)
        kind = tree, *map(type, leaves)
        is_telling = False
        if kind not in self._donated:
            refuse_mutable((args, kwargs))
            # An array that JAX has to move first is not donated, so a call tells what is donated
            # only once the shardings have settled.
            shardings = [getattr(leaf, "sharding", None) for leaf in leaves]
            is_telling, self._shardings = shardings == self._shardings, shardings
        number = self._calls
        call = self._guarded(self._before, number, tree, leaves, self._donated.get(kind))
        results = self._function(*args, **kwargs)
        self._calls += 1
        if is_telling:
            self._donated[kind] = [i for i, leaf in enumerate(leaves) if _is_deleted(leaf)]
        if call is not None:
            self._guarded(self._after, number, call, results)
        return results

    def __getattr__(self, name: str) -> Any:
        """Offers `lower`, `trace` and the like of the step function."""
        return getattr(self.__dict__.get("_function"), name)

    def flush(self) -> None:
        """Tests the last step if that is still to do, and writes how many steps were tested."""
        self._guarded(self._test_last)
        if not self._is_done:
            self._write_count()

    def _guarded(self, action: Callable[..., Any], *arguments: Any) -> Any:
        """No fault of the recorder may end the training."""
        try:
            return None if self._is_done else action(*arguments)
        except Exception as error:
            self._stop(_describe(error))
            return None

    def _stop(self, reason: str) -> None:
        self._is_done, self._untested = True, None
        self._file.write(tested_steps=self._tested, stopped=reason)
        say(f"later steps are not tested: {reason}")

    def _before(self, number: int, tree: Any, leaves: list[Any], donated: list[int] | None) -> Call:
        """Returns the call with copies of what it donates, or of all while that is unknown."""
        if self._every and number % self._every == 0:
            self._record_peaks(number, jax.tree.unflatten(tree, leaves))
        kept = list(leaves)
        if donated is None:
            for i, leaf in enumerate(leaves):
                if isinstance(leaf, jax.Array):
                    kept[i] = leaf.copy()
        elif donated:
            for i, copy in zip(donated, _copy([leaves[i] for i in donated]), strict=True):
                kept[i] = copy
        if not self._wait:  # The caller may fill the same buffer with the next batch.
            kept = [leaf.copy() if isinstance(leaf, np.ndarray) else leaf for leaf in kept]
        call: Call = jax.tree.unflatten(tree, kept)
        return call

    def _record_peaks(self, number: int, call: Call) -> None:
        try:
            program = self._programs.of(call)
            if len(self._programs) > MOST_PROGRAMS:
                raise ValueError("the shapes or static arguments of the step keep changing.")
            if id(program) not in self._peaks:
                self._peaks[id(program)] = compile_peaks(program, self._file)
            peaks = self._peaks[id(program)](program.arguments(call))
            self._file.write(step={"number": number, **peaks})
        except Exception as error:
            self._every = None
            say(f"from step {number} on, steps are only tested, not recorded: {_describe(error)}")

    def _after(self, number: int, call: Call, results: Any) -> None:
        leaves, tree = jax.tree.flatten(results)
        for leaf in leaves:
            if not is_array(leaf) and not isinstance(leaf, int | float | str):
                raise TypeError(f"the step returns a {type(leaf).__name__}, which is no pytree.")
        arrays = [leaf if is_array(leaf) or type(leaf) is float else 0 for leaf in leaves]
        if self._wait and not self._known_bad and _are_finite(arrays):
            return self._count(number)
        untested = _Untested(number, call, _grade(arrays), tree.unflatten(map(np.size, arrays)))
        self._test_last()
        self._untested = None if self._is_done else untested
        if self._wait:
            self._test_last()

    def _count(self, number: int) -> None:
        self._tested = number + 1
        if time.monotonic() - self._counted_at >= SECONDS_BETWEEN_COUNTS:
            self._write_count()

    def _write_count(self) -> None:
        self._counted_at = time.monotonic()
        self._file.write(tested_steps=self._tested)

    def _test_last(self) -> None:
        step, self._untested = self._untested, None
        if step is None:
            return
        grades = np.asarray(step.grades.addressable_data(0))
        self._count(step.number)
        if not grades.any():
            return
        paths, sizes = zip(*jax.tree_util.tree_leaves_with_path(step.result_tree), strict=True)
        bad = {(f"results{keystr(paths[i])}", int(grades[i])) for i in np.flatnonzero(grades)}
        has_nan = bool((grades == _NAN).any())
        # Training can survive a NaN in a single number, such as a metric.
        is_ruined = bool(((grades == _NAN) & (np.array(sizes) > 1)).any())
        if is_ruined or (not bad <= self._known_bad and self._replays < MOST_REPLAYS):
            self._known_bad |= bad
            self._replay(
                step, [path for path, _ in sorted(bad, key=lambda one: (-one[1], one[0]))], has_nan
            )
        self._is_done = is_ruined

    def _replay(self, step: _Untested, bad_results: list[str], has_nan: bool) -> None:
        self._replays += 1
        what = "a NaN" if has_nan else "an infinity"
        say(f"step {step.number} returned {what} in {bad_results[0]}. Replaying it op by op.")
        record: dict[str, Any] = {"number": step.number, "bad_results": bad_results}
        try:
            program = self._programs.of(step.call)
            record |= replay(program, program.arguments(step.call), self._file)
        except Exception as error:
            record["failure"] = _describe(error)
            say(f"the replay failed: {record['failure']}")
        self._file.write(tested_steps=self._tested, step=record)
        if not self._file.has_failed:
            say(f"recorded. To see the cause, run: tbforge report {shlex.quote(str(self.path))}")


def _is_deleted(leaf: Any) -> bool:
    return isinstance(leaf, jax.Array) and bool(leaf.is_deleted())


def _describe(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:300] or type(error).__name__


def trace(
    step_function: Callable[..., Any],
    logdir: str | os.PathLike[str],
    *,
    every: int | None = None,
    wait: bool = True,
) -> TracedStep:
    """Returns a function with the same results, which records for the NaN diagnosis.

    Args:
        step_function: A pure function, usually from `jax.jit`. Its calls count from step 0.
        logdir: The local folder for the record.
        every: Also records the magnitude of every array in each Nth step.
        wait: Whether each call waits for its step and tests it. Otherwise the next call does, or
            `flush()`, so that the host can prepare a batch while the device works.
    """
    if "://" in os.fspath(logdir):
        raise ValueError("logdir must be a local folder; copy the record to a bucket afterwards.")
    if every is not None and (not isinstance(every, int) or every < 1):
        raise ValueError(f"every must be a whole number of at least 1, not {every!r}.")
    if every is not None and not is_compiled(step_function):
        raise TypeError(
            "every= needs a step from jax.jit, as tracing a plain function would repeat its "
            "side effects."
        )
    refuse_mutable(held_by(step_function))
    return TracedStep(step_function, Path(logdir), every, wait)
