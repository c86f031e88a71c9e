"""Where the tasks of a conversion run."""

from __future__ import annotations

import contextlib
import logging
import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, Protocol

from .._program import Error
from . import WRONG_USAGE

_RETRIES = 3

# A task takes its own arguments and then Partials, and returns a Partial and nothing else of size.
Work = Callable[..., tuple[bytes, None]]


def check_engine(name: str) -> None:
    if name not in ("local", "ray"):
        raise Error(f"the engine is local or ray, not {name!r}", WRONG_USAGE)


class Task(NamedTuple):
    ended: Future[Any]  # Raises if the task failed for good.
    partial: Any  # An argument for another task, or for `collect`, once the task has ended well.


class Engine(Protocol):
    @property
    def window(self) -> int:
        """How many tasks to have under way."""

    def threads_for(self, dump_count: int) -> int:
        """For the program in each task."""

    def submit(self, work: Work, *arguments: object) -> Task: ...

    def collect(self, partial: Any) -> bytes: ...

    def cause_of(self, error: BaseException) -> str: ...


class _Threads:
    def __init__(self, pool: ThreadPoolExecutor, jobs: int) -> None:
        self._pool = pool
        self._jobs = jobs
        self.window = 2 * jobs

    def threads_for(self, dump_count: int) -> int:
        return max(1, self._jobs // max(1, dump_count))

    def submit(self, work: Work, *arguments: object) -> Task:
        given = [self.collect(one) if isinstance(one, Future) else one for one in arguments]
        future = self._pool.submit(work, *given)
        return Task(future, future)

    def collect(self, partial: Future[tuple[bytes, None]]) -> bytes:
        return partial.result()[0]

    def cause_of(self, error: BaseException) -> str:
        return str(error)


class _Ray:
    """Partials stay in the cluster's object store. Only the top of each tree comes here."""

    def __init__(self, ray: Any) -> None:
        self._ray = ray
        self._remote: dict[Work, Any] = {}

    @property
    def window(self) -> int:
        # More than there are cores, or an autoscaler would see no reason to add any.
        return max(64, 4 * int(self._ray.cluster_resources().get("CPU", 0)))

    def threads_for(self, dump_count: int) -> int:
        return 1

    def submit(self, work: Work, *arguments: object) -> Task:
        if work not in self._remote:
            self._remote[work] = self._ray.remote(
                num_cpus=1, num_returns=2, max_retries=_RETRIES, retry_exceptions=True
            )(work)
        partial, ended = self._remote[work].remote(*arguments)
        return Task(ended.future(), partial)

    def collect(self, partial: Any) -> bytes:
        return bytes(self._ray.get(partial))

    def cause_of(self, error: BaseException) -> str:
        cause = getattr(error, "cause", None) or error
        return (str(cause).strip() or type(cause).__name__).splitlines()[0]


@contextlib.contextmanager
def _connect_to_ray() -> Iterator[Engine]:
    try:
        import ray
    except ImportError as error:
        advice = "run pip install '.[ray]' in tbforge's source folder"
        raise Error(f"the ray engine needs a package: {advice}", WRONG_USAGE) from error
    if ray.is_initialized():
        yield _Ray(ray)
        return
    try:
        # Never a cluster of our own: on one machine it would only be slower than threads.
        address = os.environ.get("RAY_ADDRESS") or "auto"
        ray.init(address=address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, ValueError) as error:
        advice = "start one with `ray start --head`, or name one in RAY_ADDRESS"
        raise Error(f"cannot reach a Ray cluster; {advice}\n{error}") from error
    try:
        yield _Ray(ray)
    finally:
        ray.shutdown()


@contextlib.contextmanager
def start_engine(name: str, jobs: int | None) -> Iterator[Engine]:
    if name == "ray":
        with _connect_to_ray() as engine:
            yield engine
        return
    jobs = jobs or len(os.sched_getaffinity(0))  # A batch job may have few of the machine's cores.
    pool = ThreadPoolExecutor(jobs)
    try:
        yield _Threads(pool, jobs)
    finally:
        pool.shutdown(cancel_futures=True)
