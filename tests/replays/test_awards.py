"""Awards are earned, by people, and by a clear margin."""

import pytest

from nightcap_core import Exhibit
from nightcap_core.reviews.findings import Split
from nightcap_replays.recap.awards import Played, awards_of
from nightcap_replays.recap.stories import Findings, Logged, Low

PEOPLE = {0: 0, 1: 1, 2: 2}
HOMIE = 3


def game(winners=(0,), exhibits=(), played_for=(), **findings):
    return Played("Darts", PEOPLE, winners, Findings(Logged("", exhibits, played_for), **findings))


def given(*games, complete=True):
    return {one.kind: one.who for one in awards_of(games, complete=complete)}


def lucky(*luck, error=0.01):
    return game(splits=[Split(0.25, one, 0, error) for one in luck])


def test_luck_is_added_up_over_the_games():
    games = lucky(0.2, -0.2, 0, 0), lucky(0.2, 0, -0.1, -0.1)
    (award,) = awards_of(games, complete=True)
    assert (award.kind, award.who) == ("luckiest", (0,))
    assert award.evidence == "In 2 games, luck was worth 0.4 wins to them."
    assert given(*games, complete=False) == {}


@pytest.mark.parametrize(
    ("played", "awards"),
    [
        (lucky(0.5, -0.4, -0.1, 0), {"luckiest": (0,), "unluckiest": (1,)}),
        (lucky(0.5, -0.4, -0.1, 0, error=0.25), {}),
        (lucky(0.4, 0.35, -0.1, -0.65), {}),
        (lucky(0.1, -0.2, -0.2, 0.7), {}),
        (lucky(0.4, 0.4, -0.1, -0.1), {"luckiest": (0, 1)}),
    ],
    ids=["clear", "within the error", "too close", "a Homie's", "partners"],
)
def test_luck_needs_a_margin(played, awards):
    assert given(played) == awards


def test_nobody_is_sharpest_by_the_autopilots_play():
    splits = [Split(0.25, 0, choice, 0) for choice in (0.75, -0.25, -0.25, -0.25)]
    assert given(game(splits=splits)) == {"sharpest": (0,)}
    assert given(game(splits=splits, played_for=[0])) == {}


def test_a_comeback_is_from_far_below_the_start():
    deep, deeper = (
        game([seat], lows=[Low(seat, 0.25, low, 3)]) for seat, low in enumerate([0.08, 0.04])
    )
    assert [one.evidence for one in awards_of([deep], complete=True)] == [
        "Won Darts from an 8% chance in round 3."
    ]
    assert given(deep, deeper) == {"comeback": (1,)}
    assert given(game(lows=[Low(0, 0.25, 0.2, 1)])) == {}
    assert given(game(lows=[Low(0, 0.01, 0, 1)])) == {}
    assert given(game([HOMIE], lows=[Low(HOMIE, 0.25, 0.01, 1)])) == {}


@pytest.mark.parametrize(
    ("winners", "who"),
    [("00-0", (0,)), ("0010", None), ("333", None), ("000111", None), ("0001111", (1,))],
)
def test_a_streak_is_three_and_the_longest(winners, who):
    games = [game(() if one == "-" else [int(one)]) for one in winners]
    assert given(*games).get("streak") == who


def test_a_liar_must_fool_people_and_more_of_them_than_anyone():
    def lie(seat, *fans):
        return Exhibit((seat,), "fooled", fans, (0, 1, 2, HOMIE))

    assert given(game(exhibits=[lie(0, 1, 2), lie(0, 1), lie(1, 0)])) == {"liar": (0,)}
    assert given(game(exhibits=[lie(0, 1, 2), lie(0, 1), lie(1, 0, 2)])) == {}
    assert given(game(exhibits=[lie(0, HOMIE)] * 5)) == {}
    assert given(game(exhibits=[lie(HOMIE, 0, 1, 2)] * 5)) == {}
