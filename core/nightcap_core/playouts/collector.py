"""Playouts free themselves, but as many grow in step they set off full garbage collections."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_ALLOCATIONS = 200_000
_raised = Lock()


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """The threshold is the whole process's, so only the first of several threads raises it."""
    if not _raised.acquire(blocking=False):
        yield
        return
    usual = gc.get_threshold()
    try:
        gc.set_threshold(usual[0] and max(usual[0], _ALLOCATIONS))
        yield
    finally:
        gc.set_threshold(*usual)
        _raised.release()
