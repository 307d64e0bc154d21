"""Long loops, shared among the cores."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_MOST_WORKERS = 8
_job: Callable[[Any], Any] | None = None


def each(job: Callable[[T], R], parts: Sequence[T]) -> Iterator[R]:
    """In order. Workers are forks, so a job needs no pickling, and gets the same hashes."""
    workers = min(_cores(), len(parts), _MOST_WORKERS)
    if workers < 2:
        yield from map(job, parts)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _take, (job,))
    try:
        yield from pool.map(_do, parts)
    finally:
        pool.shutdown(cancel_futures=True)


def spans(count: int, size: int) -> list[slice]:
    return [slice(first, min(first + size, count)) for first in range(0, count, size)]


def _cores() -> int:
    if sys.platform != "linux" or _job or multiprocessing.current_process().daemon:
        return 1
    return len(os.sched_getaffinity(0))


def _take(job: Callable[[Any], Any]) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(part: Any) -> Any:
    assert _job
    return _job(part)
