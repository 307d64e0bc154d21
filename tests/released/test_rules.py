"""Rules version 1 of every game plays as it did when it was released."""

import json
from pathlib import Path

import pytest

from nightcap_core import find_game, review
from nightcap_core.games.beer_run.minigames import MINIGAMES
from nightcap_core.games.beer_run.minigames.kit.script import Play
from nightcap_core.records import events
from nightcap_replays import read_log
from tests.core.beer_run.minigames.rigged import SIDES, alone
from tests.released.play import digest, script_play, shown_play

SAMPLES = Path(__file__).parents[1] / "data/rules-1"
PLAY = json.loads((SAMPLES / "play.json").read_text())


@pytest.mark.parametrize("name", PLAY["nights"])
def test_a_sample_verifies_and_shows_the_same_play(name):
    night = read_log(SAMPLES / f"{name}.jsonl")
    assert shown_play(night, set(PLAY["fields"])) == PLAY["nights"][name]


@pytest.mark.parametrize("name", PLAY["splits"])
def test_a_sample_has_the_same_luck_and_trading(name):
    seats = [
        seat for one in review(read_log(SAMPLES / f"{name}.jsonl")).rounds for seat in one.seats
    ]
    splits = [[seat.trading, seat.luck, seat.worth, seat.expected_worth] for seat in seats]
    assert digest(splits) == PLAY["splits"][name]


@pytest.mark.parametrize("form", PLAY["scripts"])
def test_a_script_draws_asks_and_scores_the_same(form):
    card, pile = form.split()
    sides = (SIDES | {"crowd": alone(9), "coin": alone(1)})[pile]
    assert (
        script_play(MINIGAMES[card].script, Play, sides, pile == "crowd") == PLAY["scripts"][form]
    )


def test_the_samples_hold_every_card_script_item_and_event():
    lines = [line for log in SAMPLES.glob("*.jsonl") for line in log.read_bytes().splitlines()[1:]]
    logged = [event for line in lines for event in json.loads(line)["events"]]

    def seen(kind, field):
        return {event[field] for event in logged if event["type"] == kind}

    played = set()
    for event in logged:
        match event:
            case {"type": "minigame_called", "pile": pile, "purpose": purpose}:
                called = pile or ("coin" if purpose == "coin" else "crowd")
            case {"type": "card_drawn", "card": card}:
                form = f"{card} {called}"
            case {"type": "match_began"}:
                played.add(form)

    games = [find_game(game) for game in ("beer-run", "drink-exchange-table")]
    box, exchange = (game.reference for game in games)
    assert played == set(PLAY["scripts"])
    assert seen("card_drawn", "card") >= {card.id for card in box["cards"]}
    assert seen("item_used", "item") == set(box["items"])
    assert seen("drunk_card_drawn", "number") >= set(range(len(box["drunk_cards"])))
    assert seen("event_applied", "event") == set(exchange["events"])
    kinds = [*events.PLAIN, *events.WITH_OPTIONS, *(one for g in games for one in g.event_types)]
    assert {event["type"] for event in logged} == {kind.__struct_config__.tag for kind in kinds}
