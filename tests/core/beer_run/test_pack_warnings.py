import pytest

from nightcap_core import Night, Place, find_game
from tests.core.beer_run.tables import HOST


def card(title, pile="free-for-all", **more):
    return {"title": title, "piles": [pile], "rules": ["Win."], **more}


PACK = {
    "card": [card("Pong", supplies=["cups", "balls"]), card("Chess", "one-vs-one", complex=True)],
    "drunk": [{"title": "Sing", "text": "Now.", "dare": True}, {"title": "Tip", "text": "Pay."}],
    "question": [{"game": "guess-who", "text": "Why?"}],
}
PHYSICAL = "the pack loses “Pong”, “Chess”"


def warnings(game="beer-run", people=4, homies=0, **options):
    places = [Place("Guest", f"guest-{n}") for n in range(people)]
    places += [Place("Homie", homie="normal")] * homies
    options = {"pack": PACK, "complex": True, **options}
    return list(Night.open(find_game(game), HOST, places, options=options).view().warnings)


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ({}, []),
        ({"supplies": ["cups"]}, ["Without balls, the pack loses “Pong”."]),
        (
            {"supplies": [], "complex": False},
            [
                "Without cups, the pack loses “Pong”.",
                "Without balls, the pack loses “Pong”.",
                "Without complex cards, the pack loses “Chess”.",
            ],
        ),
        ({"remote": True}, [f"In remote play, {PHYSICAL} and “Sing”."]),
        (
            {"people": 2},
            [f"When a Homie plays, {PHYSICAL}, “Sing” and its questions for Guess Who."],
        ),
        ({"people": 3}, [f"When a Homie plays, {PHYSICAL} and “Sing”."]),
        ({"homies": 1}, []),
        (
            {"removed": ["guess-who"]},
            ["Without the removed cards, the pack loses its questions for Guess Who."],
        ),
        (
            {"game": "beer-run-mini"},
            [
                "With only the chosen piles, the pack loses “Chess”.",
                "Mini has no board, so the pack loses its drunk cards.",
            ],
        ),
    ],
)
def test_the_lobby_names_what_a_pack_loses_and_why(table, said):
    assert warnings(**table) == said


def test_a_warning_stays_short_for_a_large_pack():
    (said,) = warnings(remote=True, pack={"card": [card(f"{n}") for n in range(100)]})
    assert said.endswith("“5”, “6” and 93 more cards.")
