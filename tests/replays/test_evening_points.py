import pytest

from nightcap_core import Player
from nightcap_replays.evening import standings
from nightcap_replays.store.rows import Summary


def points(table, places):
    """In `table`, a capital is a person and a small letter a Homie."""
    seats = tuple(Player(name, "hard" if name.islower() else None) for name in table)
    holders = tuple(None if name.islower() else name for name in table)
    winners = tuple(seat for seat, place in enumerate(places) if place == 1)
    night = Summary("n", "g", "over", 1, 0, 0, seats, holders, winners, False, places=places)
    return {one.name: one.points for one in standings([night])}


@pytest.mark.parametrize(
    ("table", "places", "earned"),
    [
        ("AB", (1, 2), {"A": 3, "B": 0}),
        ("ABC", (2, 1, 3), {"A": 2, "B": 3, "C": 0}),
        ("ABCDE", (1, 2, 3, 4, 5), {"A": 3, "B": 2, "C": 1, "D": 0, "E": 0}),
        ("ABCD", (1, 1, 3, 3), {"A": 3, "B": 3, "C": 0, "D": 0}),
        ("AB", (1, 1), {"A": 3, "B": 3}),
        ("xAyB", (1, 2, 3, 4), {"A": 3, "B": 0}),
        ("Axy", (1, 2, 3), {"A": 3}),
        ("Axy", (2, 1, 3), {"A": 0}),
        ("xy", (1, 2), {}),
    ],
)
def test_the_standings_are_the_peoples_and_the_last_earns_nothing(table, places, earned):
    assert points(table, places) == earned
