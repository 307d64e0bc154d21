"""The review of any game, against chances that can be worked out by hand."""

import math
import statistics
from pathlib import Path
from random import Random

import msgspec
import pytest

import nightcap_core as nc
from liars_dice import LiarsDice
from nightcap_core.registry import newest_games
from nightcap_core.reviews.chances import playing
from nightcap_core.reviews.findings import Moment
from nightcap_core.reviews.moments import without_twins
from nightcap_core.testing.random_play import random_night
from nightcap_replays import read_log
from nightcap_replays.arena.matches import homies_night
from tests.core.nights import refused, send

DATA = Path(__file__).parent.parent / "data"


class Duel(nc.Script):
    """Each rolls a die, and the higher wins."""

    id, title, seats = "duel", "Duel", (2,)

    async def play(self, table):
        for player in table.players:
            await player.pick("Roll", ["Roll"])
            player.score(table.roll(6).reveal())


class Greed(nc.Script):
    """Each names a number, and the higher wins."""

    id, title, seats = "greed", "Greed", (2,)

    async def play(self, table):
        for player in table.players:
            player.score(await player.pick("How many?", range(1, 7)))


class Cut(nc.Script):
    """The deck is shuffled at the start, and each turns a card."""

    id, title, seats = "cut", "Cut", (2,)

    async def play(self, table):
        deck = table.deck(range(1, 7))
        for player in table.players:
            await player.pick("Which hand?", ["Left", "Right"])
            player.score(deck.turn())


class Peek(nc.Script):
    """It acts on a die that nobody has seen."""

    id, title, seats = "peek", "Peek", (2,)

    async def play(self, table):
        die = table.roll(6)
        for player in table.players:
            player.score(await player.pick("How many?", range(die.value + 1)))


def scripted(script, seed="a", picks=()):
    places = [nc.Place("Ada", "ada"), nc.Place("Bo", "bo")]
    night = send(nc.Night.open(nc.game_of(script)(), "ada", places, seed=seed), "ada", "start")
    for guest, option in zip(("ada", "bo"), picks or (0, 0), strict=True):
        night = send(night, guest, "pick", prompt=night.view(guest).prompts[0].key, option=option)
    return night


def first_score(night):
    return night.state.table.match.scene.points[0]


def after_first_turn(found):
    return [one for one in found.chances if one.step <= 3][-1].chances[0]


def test_a_game_of_dice_is_all_luck():
    night = scripted(Duel)
    found = nc.review(night)
    assert after_first_turn(found) == pytest.approx((first_score(night) - 0.5) / 6, abs=0.06)
    assert [one.choice for one in found.splits] == pytest.approx([0, 0], abs=2e-4)
    assert {one.cause for one in found.moments} == {"luck"}


def test_a_game_without_dice_is_all_choice():
    found = nc.review(scripted(Greed, picks=(4, 5)))
    assert after_first_turn(found) == pytest.approx(4.5 / 6, abs=0.06)
    assert [(one.luck, one.error) for one in found.splits] == [(0, 0)] * 2
    turn = found.turning_point
    assert (turn.since, turn.step, turn.seat, turn.after, turn.cause) == (3, 4, 1, 1, "choice")


@pytest.mark.parametrize("seed", "abc")
def test_the_order_of_a_deck_is_luck_that_is_still_to_come(seed):
    night = scripted(Cut, seed)
    found = nc.review(night)
    assert all(abs(one.chances[0] - 0.5) < 0.07 for one in found.chances if one.step < 3)
    assert after_first_turn(found) == pytest.approx((first_score(night) - 1) / 5, abs=0.06)
    assert abs(found.splits[0].choice) < 3 * found.splits[0].error < 0.2


def test_a_script_may_act_on_what_nobody_has_seen():
    night = scripted(Peek, picks=(0, 1))
    assert nc.review(night, effort=0.02).chances[-1].chances == (0, 1)


def test_luck_averages_zero_for_the_better_player_too():
    game = nc.find_game("drunken-pyramid")
    nights = [homies_night(game, ["hard", "easy"], f"luck/{n}") for n in range(120)]
    luck = [nc.review(night, effort=0.002).splits[0].luck for night in nights]
    assert abs(statistics.mean(luck)) < 1.96 * statistics.stdev(luck) / math.sqrt(len(luck)) < 0.1


def holds_together(night, found):
    steps, last = [one.step for one in found.chances], found.chances[-1].chances
    assert steps == sorted({*steps})
    assert steps[-1] <= night.seq
    assert all(0 <= chance <= 1 for one in found.chances for chance in one.chances)
    assert {len(one.chances) for one in found.chances} == {len(found.seats)}
    if found.winners:
        assert tuple(seat for seat, chance in enumerate(last) if chance) == found.winners
    totals = [one.start + one.luck + one.choice for one in found.splits]
    assert totals == pytest.approx(last, abs=2e-4)
    at = {one.step: one.chances for one in found.chances}
    for earlier, one in zip([None, *found.moments], found.moments, strict=False):
        assert (at[one.since][one.seat], at[one.step][one.seat]) == (one.before, one.after)
        assert one.before != one.after
        assert one.caption
        assert {it.round for it in found.chances if one.since < it.step <= one.step} == {one.round}
        assert earlier is None or earlier.step <= one.since
    assert msgspec.json.encode(found)


@pytest.mark.parametrize("game", [*newest_games().values(), LiarsDice()], ids=lambda one: one.id)
def test_every_game_has_a_review(game):
    *_, night = random_night(game, min(max(game.min_seats, 3), game.max_seats), 0, Random(1))
    holds_together(night, nc.review(night, effort=0.02))


@pytest.mark.parametrize("name", ["beer-run", "beer-run-mini", "beer-run-party"])
def test_a_stored_night_with_corrections_and_a_latecomer_has_one(name):
    night = read_log(DATA / "format-1" / f"{name}.jsonl")
    holds_together(night, nc.review(night, effort=0.02))


def test_a_decider_needs_no_encoding():
    class Plain(LiarsDice):
        encoding = nc.Game.encoding

    night = homies_night(Plain(), ["normal"] * 2, "plain")
    found = nc.review(night, effort=0.05)
    holds_together(night, found)
    assert found.method == "playouts"
    assert found.splits[0].luck


def test_a_game_can_bring_its_own_model():
    class Counted(LiarsDice):
        def chances(self, state, players):
            return [len(cup) / sum(map(len, state.cups)) for cup in state.cups]

    found = nc.review(homies_night(Counted(), ["normal"] * 2, "own"))
    assert found.method == "model"
    assert [sorted(one.chances) for one in found.chances[1:3]] == [[0.5, 0.5], [0.4444, 0.5556]]


def test_a_night_that_was_ended_early_is_reviewed_as_far_as_it_went():
    places = [nc.Place("Ada", "ada"), nc.Place("Bo", "bo")]
    night = send(nc.Night.open(nc.game_of(Greed)(), "ada", places), "ada", "start")
    with refused("not_played"):
        nc.review(send(night, "ada", "end"))
    night = send(night, "ada", "pick", prompt=night.view("ada").prompts[0].key, option=5)
    found = nc.review(send(night, "ada", "end"))
    assert not found.winners
    assert found.chances[-1].chances[0] == pytest.approx(5.5 / 6, abs=0.04)


@pytest.mark.parametrize("game", newest_games().values(), ids=lambda one: one.id)
def test_a_view_offers_a_review_only_if_there_is_one(game):
    places = [nc.Place(f"Guest {n}", f"g{n}") for n in range(max(game.min_seats, 2))]
    lobby = nc.Night.open(game, "g0", places, seed="early")
    night = send(lobby, "g0", "start")
    for ended in send(lobby, "g0", "end"), send(night, "g0", "end"):
        assert not ended.view().reviewable
        with refused("not_played"):
            nc.review(ended)
    while not (ended := night if night.over else send(night, "g0", "end")).view().reviewable:
        assert not night.view().reviewable
        prompt = night.state.prompts[0]
        night = send(night, f"g{prompt.seats[0]}", "autopilot", prompt=prompt.key)
    holds_together(ended, nc.review(ended, effort=0.002))


def test_the_same_night_gets_the_same_review():
    night = homies_night(nc.find_game("beer-run-mini"), ["easy"] * 4, "same")
    assert nc.review(night, effort=0.02) == nc.review(night, effort=0.02)


def test_a_long_night_gets_a_bounded_amount_of_work(monkeypatch):
    class Long(nc.Script):
        """Four hundred rolls."""

        id, title, seats, most_turns = "long", "Long", (2,), 200

        async def play(self, table):
            for player in table.turns(laps=200):
                player.score(await player.pick("Add?", (0, 1)) + table.roll(6).reveal())

    spent, play = [], playing.ScriptPlaying.play

    def counted(*arguments, **more):
        spent.append((playout := play(*arguments, **more)).work)
        return playout

    monkeypatch.setattr(playing.ScriptPlaying, "play", counted)
    night = homies_night(nc.game_of(Long)(), ["easy"] * 2, "long")
    holds_together(night, nc.review(night, effort=0.05))
    assert sum(spent) < 6 * 0.05 * playing.ScriptPlaying.work


def test_a_move_and_its_reveal_are_not_told_twice():
    def moment(since, caption):
        return Moment(since + 1, since, 1, 0, 0.2, 0.5, "choice", caption)

    doubt = "Bo lifts the cup. A lie! Cy loses a life."
    first, twin = moment(10, f"Cy claims 62. {doubt}"), moment(12, doubt)
    other, later = moment(13, "Cy lifts the cup. A lie! Bo loses a life."), moment(30, doubt)
    assert without_twins([first, twin, other, later]) == [first, other, later]
