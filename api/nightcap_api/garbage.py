"""Collecting cycles in short pauses.

Python's own schedule walks every open stream again and again, which at 10,000 of them stops the
server for up to a second, and finds next to nothing.
"""

import asyncio
import gc
import sys
import time

_SECONDS = 0.25
_TURNS_OFF = 20
_GROWTH = 1.5
_REST_FOR_EACH_SECOND = 1000


async def collect() -> None:
    """Walks new objects while that pays, and all only as memory grows, for 0.1% of the time."""
    gc.disable()
    try:
        least, (walked_at, seconds_a_block), found = sys.getallocatedblocks(), _walk_all(), 0
        while True:
            # Counting references still frees what is frozen, unless it is in a cycle.
            for _ in range(1 if found else _TURNS_OFF):
                gc.freeze()
                await asyncio.sleep(_SECONDS)
            found, now, blocks = gc.collect(), time.monotonic(), sys.getallocatedblocks()
            rested = now - walked_at >= _REST_FOR_EACH_SECOND * seconds_a_block * blocks
            if blocks > _GROWTH * least and rested:
                walked_at, seconds_a_block = _walk_all()
                least = sys.getallocatedblocks()
            least = min(least, blocks)
    finally:
        gc.unfreeze()
        gc.enable()


def _walk_all() -> tuple[float, float]:
    """When it began, and the seconds that it took for each block of memory."""
    began, blocks = time.monotonic(), sys.getallocatedblocks()
    gc.unfreeze()
    gc.collect()
    return began, (time.monotonic() - began) / max(blocks, 1)
