import asyncio
import threading

import pytest

from nightcap_api.runtime.errors import Busy
from nightcap_api.runtime.workers import MAX_WAITING, Workers


def test_waiting_work_is_bounded_and_dropped_with_its_caller():
    done, gate = [], threading.Event()

    async def run():
        workers = Workers()
        first = asyncio.create_task(workers.in_thread(gate.wait, 20))
        rest = [
            asyncio.create_task(workers.in_thread(done.append, number))
            for number in range(1, MAX_WAITING)
        ]
        await asyncio.sleep(0)
        with pytest.raises(Busy):
            await workers.in_thread(done.append, "too many")
        assert await workers.decide(sum, [1, 2]) == 3
        for task in rest[:-1]:
            task.cancel()
        await asyncio.wait(rest[:-1])
        gate.set()
        await asyncio.gather(first, rest[-1])

    asyncio.run(run())
    assert done == [MAX_WAITING - 1]
