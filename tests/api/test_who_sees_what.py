"""Through no route does anyone get what their seat may not know, and a refusal changes nothing.

`EVENINGS=50 scripts/test -s tests/api/test_who_sees_what.py` plays more, and counts what it saw.
"""

import os
from collections import Counter

import pytest

from tests.api.evenings import Evening
from tests.servers import Server

EVENINGS, STEPS = int(os.environ.get("EVENINGS", 3)), 60
WANTED = {"refusals", "own secrets", "views of a veiled seat", "looks at a locked door"}
WANTED |= {"move-ins", "remove_guest", "hide", "rematch", "looks for a purged name"}


@pytest.mark.slow
@pytest.mark.parametrize("away_seconds", [600, 0.05], ids=["all are here", "all seem gone"])
def test_random_evenings(db, away_seconds):
    seen = Counter()
    with Server(db, settings=f"limits=None, away_seconds={away_seconds}") as server:
        for number in range(EVENINGS + 30):
            evening = Evening(server, 2 * number + (away_seconds < 1))
            for _ in range(STEPS):
                evening.step()
            seen += evening.seen
            if number + 1 >= EVENINGS and set(seen) >= WANTED:
                break
    print(dict(seen))
    assert set(seen) >= WANTED
