import asyncio
import gc
import sys
import weakref

from nightcap_api import garbage


class Cycle:
    def __init__(self):
        self.itself = self


def test_young_cycles_go_at_once_and_old_ones_when_memory_has_grown(monkeypatch):
    for name, value in ("_SECONDS", 0), ("_TURNS_OFF", 1), ("_REST_FOR_EACH_SECOND", 0):
        monkeypatch.setattr(garbage, name, value)

    async def turns():
        for _ in range(4):
            await asyncio.sleep(0)

    async def run():
        old, collecting = Cycle(), asyncio.create_task(garbage.collect())
        await turns()
        young, old = weakref.ref(Cycle()), weakref.ref(old)
        await turns()
        assert (young(), old() is None) == (None, False)
        ballast = [object() for _ in range(2 * sys.getallocatedblocks())]
        await turns()
        assert (old(), bool(ballast)) == (None, True)
        collecting.cancel()

    asyncio.run(run())
    assert gc.isenabled()
