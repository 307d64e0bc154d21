"""Collecting cycles in short pauses.

Python's own schedule walks every open stream again and again, which at 10,000 of them stops the
server for up to a third of a second, and finds next to nothing.
"""

import asyncio
import gc
import sys

_SECONDS = 0.5
_GROWTH = 1.5


async def collect() -> None:
    """Walks each object once, and all of them only when memory has grown by half."""
    gc.disable()
    try:
        least = sys.getallocatedblocks()
        while True:
            # Counting references still frees what is frozen, unless it is in a cycle.
            gc.freeze()
            await asyncio.sleep(_SECONDS)
            grown = sys.getallocatedblocks() > _GROWTH * least
            if grown:
                gc.unfreeze()
            gc.collect()
            least = sys.getallocatedblocks() if grown else min(least, sys.getallocatedblocks())
    finally:
        gc.unfreeze()
        gc.enable()
