"""Worlds in the middle of a phone minigame."""

import pytest
from msgspec.structs import replace

from nightcap_core import Night, Place, find_game, resampled
from tests.core.beer_run.tables import Table
from tests.core.nights import refused


def playing(card, pile):
    removed = [one for one in find_game("beer-run-mini").rulebook.cards if one != card]
    options = {"piles": [pile], "removed": removed, "remote": True, "complex": True}
    return Table("beer-run-mini", **options).on_phones()


def without_last(view):
    return replace(view.table, last=None), view.prompts


@pytest.mark.parametrize(
    ("rules", "seats"), [("beer-run", 4), ("beer-run-mini", 6), ("beer-run-party", 6)]
)
def test_wherever_a_seat_picks_a_world_looks_the_same_to_it_and_plays_to_its_end(rules, seats):
    places = [Place("Ada", "ada"), *[Place(f"Homie {n}", homie="easy") for n in range(1, seats)]]
    night = Night.open(find_game(rules), "ada", places, seed="real", options={"rounds": 3})
    night, worlds = night.submit("ada", {"type": "start"}), []
    while prompts := night.view("ada").prompts:
        if prompts[0].kind == "pick":
            worlds.append(world := resampled(night, 0, len(worlds)))
            assert without_last(world.view("ada")) == without_last(night.view("ada"))
            assert world.state.table.task.match.secret != night.state.table.task.match.secret
        night = night.submit("ada", {"type": "autopilot"}, prompt=prompts[0].key)
    for world in worlds[0], worlds[-1]:
        while prompts := world.view("ada").prompts:
            world = world.submit("ada", {"type": "autopilot"}, prompt=prompts[0].key)
        assert world.over


def test_questions_that_are_still_to_come_are_dealt_afresh():
    table = playing("back-to-back", "two-vs-two")
    real, worlds = table.run.heard, [resampled(table.night, 0, seed) for seed in range(5)]
    heard = {world.state.table.heard for world in worlds}
    assert heard == {world.state.table.task.match.questions for world in worlds}
    assert (len(heard), real in heard, {one[0] for one in heard}) == (5, False, {real[0]})


def test_a_seat_that_sits_out_and_an_interrupted_minigame_are_refused():
    table = playing("flip-a-war", "one-vs-one")
    (player,), (rival,) = table.run.task.players
    with refused("minigame_under_way", "others play"):
        resampled(table.night, min({0, 1, 2} - {player, rival}), 1)
    with refused("minigame_under_way", "interrupted"):
        resampled(table.command("last_call").night, player, 1)
