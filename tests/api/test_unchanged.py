import random

import msgspec
import pytest

from nightcap_api.unchanged import Unchanged
from nightcap_core.registry import newest_games
from nightcap_core.testing.random_play import random_night


@pytest.mark.parametrize("game", newest_games())
def test_every_viewer_gets_the_json_of_their_own_table(game):
    unchanged, encode, reused = Unchanged(), msgspec.json.encode, 0
    for night in random_night(newest_games()[game], 4, 1, random.Random(1))[:80]:
        for table in filter(None, (night.seat_view(seat).table for seat in (0, 0, 1, 9))):
            ready = unchanged.encoded_in(table)
            assert encode(ready) == encode(table)
            reused += ready != table
    assert reused
