"""Rules version 1 of every game plays as it did when it was released."""

import json
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from nightcap_core import Night, Place, Script, find_game, review
from nightcap_core.games.beer_run import BeerRun
from nightcap_core.games.beer_run.model.events import Decided
from nightcap_core.games.beer_run.rulebooks.v1 import V1
from nightcap_core.records import events
from nightcap_core.testing import rules_digests
from nightcap_replays import BadLog, read_log, verify
from tests.released.play import digest, held, script_play, shown_play

SAMPLES = Path(__file__).parents[1] / "data/rules-1"
PLAY = json.loads((SAMPLES / "play.json").read_text())
DIGESTS = json.loads((SAMPLES / "rulebooks.json").read_text())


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
    assert script_play(V1.minigames[card], pile) == PLAY["scripts"][form]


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

    games = [find_game(f"{game}/1") for game in ("beer-run", "drink-exchange-table")]
    box, exchange = (game.reference for game in games)
    assert played == set(PLAY["scripts"])
    assert seen("card_drawn", "card") >= set(V1.cards)
    assert seen("item_used", "item") == set(box["items"])
    assert seen("drunk_card_drawn", "number") >= set(range(len(box["drunk_cards"])))
    assert seen("event_applied", "event") == set(exchange["events"])
    kinds = [*events.PLAIN, *events.WITH_OPTIONS, *(one for g in games for one in g.event_types)]
    unseen = {kind.__struct_config__.tag for kind in kinds} - {event["type"] for event in logged}
    newer = {"reactions_set", "face_set", "rubbed_out", "books_closed", "answer_hidden"}
    newer |= {"veil_lifted", "race_closed", "sat_out"}
    newer |= {"speed_set", "opening_timed", "opening_skipped", "taught", "wait_ended"}
    newer |= {"partners_joined", "questions_dealt", "slipped", "gambled", "targeted"}
    newer |= {"fork_seated", "fork_cued", "fork_moves_noted"}
    assert unseen == {"options_amended", "kept_out", "let_in", "door_set", "bot_declared"} | newer


@pytest.mark.parametrize("rules", DIGESTS)
def test_a_rulebook_is_as_it_was(rules):
    """A rulebook may gain a part, for a later version to change. The others stay."""
    digests = rules_digests(type(find_game(rules)))
    assert {part: digests.get(part) for part in held(DIGESTS[rules])} == held(DIGESTS[rules])


def reworded(value):
    if isinstance(value, dict):
        return {key: reworded(part) for key, part in value.items()}
    if isinstance(value, tuple):
        return tuple(map(reworded, value))
    if not isinstance(value, msgspec.Struct):
        return value[::-1]
    texts = {"title", "text", "table", "phone", "crowd"} & {*value.__struct_fields__}
    return replace(value, **{name: reworded(getattr(value, name)) for name in texts})


def under(rulebook, name):
    """A sample, as a Nightcap with this rulebook for version 1 would load it."""
    night = read_log(SAMPLES / f"{name}.jsonl")
    game = type("Edited", (type(night.state.game),), {"rulebook": rulebook})()
    return Night.rebuild(night.id, night.records, game)


REWORDED = replace(
    V1, cards=reworded(V1.cards), items=reworded(V1.items), drunk_cards=reworded(V1.drunk_cards)
)


@pytest.mark.parametrize("name", [name for name in PLAY["nights"] if "beer-run" in name])
def test_with_every_card_reworded_a_sample_still_verifies_and_shows_the_same_play(name):
    night = under(REWORDED, name)
    verify(night)
    assert shown_play(night, set(PLAY["fields"])) == PLAY["nights"][name]


def test_rewording_changes_no_digest_and_a_changed_card_does():
    def digests(rulebook):
        return rules_digests(type("Edited", (BeerRun,), {"rulebook": rulebook}))

    richer = tuple(replace(card, coins=card.coins + 1) for card in V1.drunk_cards)
    assert V1 != REWORDED
    assert digests(REWORDED) == digests(V1) != digests(replace(V1, drunk_cards=richer))
    with pytest.raises(BadLog, match=r"card\.coins"):
        verify(under(replace(V1, drunk_cards=richer), "beer-run-1"))


@pytest.mark.parametrize(("scores", "rolling"), [((3, 2, 1, 1), set()), ((3, 2, 2, 1), {1, 2})])
def test_a_die_settles_a_battle_only_where_its_first_two_places_are_level(scores, rolling):
    class Fixed(Script, frozen=True):
        async def play(self, table):
            await table.players[0].pick("Ready?", ["Yes"])
            return scores

    class Battles(BeerRun):
        rulebook = replace(
            V1,
            board=replace(V1.board, spaces=("battle",) * len(V1.board.spaces)),
            minigames={"last-orders": Fixed()},
        )

    night = Night.open(Battles(), "ada", [Place("Ada", "ada")]).submit("ada", {"type": "start"})
    while night.view().table.last is None:
        night = night.submit("ada", {"type": "autopilot", "seat": 0})
    first = next(one for r in night.records for one in r.events if isinstance(one, Decided))
    assert {team for team, _ in first.tie_break} == rolling
