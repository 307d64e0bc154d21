import random

import msgspec
import pytest
from msgspec.structs import astuple, replace

from nightcap_core import Night, review
from nightcap_core.night.forks.branching import fork
from nightcap_replays import BadLog, read_log, verify, write_log
from nightcap_replays.arena.matches import homies_night
from tests.core.nights import GAME, order, played_out, refused, send, started

HASH = "0" * 64


def forked(parent, number, seat=0, others="as_played"):
    return fork(parent, HASH, "eve", round_number=number, seat=seat, others=others)


def repeating(night, parent, seat):
    while not night.over:
        units = parent.view().table.history[night.view().table.round - 1].orders[seat]
        night = order(night, "eve", **msgspec.to_builtins(units))
    return night


@pytest.mark.parametrize("seed", range(28))
def test_the_same_orders_end_the_same_and_verify_from_the_forks_own_file(seed, tmp_path):
    rng = random.Random(seed)
    parent = homies_night(GAME, rng.choices(list(GAME.homies), k=2 + seed % 7), f"fork/{seed}")
    seat = rng.randrange(len(parent.state.seats))
    write_log(repeating(forked(parent, 1 + seed % 8, seat), parent, seat), tmp_path / "fork.jsonl")
    view = read_log(tmp_path / "fork.jsonl").view()
    assert (view.table, view.winners) == (parent.view().table, parent.view().winners)
    assert view.fork_of.scores[-1] == tuple(own.worth for own in view.table.seats)


def test_the_same_orders_get_the_same_win_chances():
    parent = played_out(started("Ada", homies=["easy", "hard", "learned"]))
    chances = [
        [[own.win_chance for own in one.seats] for one in review(night).rounds]
        for night in (parent, repeating(forked(parent, 6), parent, 0))
    ]
    assert chances[0] == chances[1]


def test_it_opens_as_that_seat_had_the_round_with_no_order_to_come_in_sight():
    parent = played_out(started("Ada", "Bo", homies=["hard"]))
    then = next(step for step in parent.steps() if "order-5-1" in str(step.state.prompts))
    night = forked(parent, 5, seat=1)
    view = night.view("eve")
    assert view.table == then.seat_view(1).table
    assert view.table.tip is not None
    assert view.table.history[0].autopilot == (0, 1)
    assert (view.phase, view.yours, view.waiting, view.deadline) == ("playing", (1,), (1,), None)
    assert (view.seed, view.seed_chosen, view.seed_hash) == (None, True, parent.view().seed_hash)
    assert b"script" not in msgspec.json.encode(view)


def test_repeated_orders_are_cut_down_where_they_are_no_longer_legal():
    parent = order(order(started("Ada", "Bo"), "bo", wine=5, soda=5), "ada")
    held = parent.view().table.seats[1].stock.soda
    parent = played_out(order(order(parent, "bo", soda=-held), "ada"))
    # Dearer wine and soda leave Bo with less soda to sell.
    night = order(forked(parent, 1), "eve", wine=5, soda=5)
    fewer = night.view().table.seats[1].stock.soda
    assert 0 < fewer < held
    assert astuple(order(night, "eve").view().table.history[1].orders[1]) == (0, 0, 0, 0, -fewer)


def test_with_a_level_the_others_play_anew_to_the_same_cards_and_dice():
    parent = homies_night(GAME, ["easy"] * 3, "anew")
    night = played_out(forked(parent, 3, others="hard"))
    old, new = parent.view().table.history, night.view().table.history
    assert [(one.event, one.rolls) for one in new] == [(one.event, one.rolls) for one in old]
    assert new[:2] == old[:2]
    assert new[2].orders[1:] != old[2].orders[1:]
    assert [seat.homie for seat in night.view().seats] == [None, "hard", "hard"]


def test_a_fork_can_be_reviewed_and_forked_and_has_no_next_game():
    night = played_out(forked(homies_night(GAME, ["easy", "hard"], "again"), 4))
    assert len(review(night).rounds) == 8
    verify(played_out(forked(night, 6, seat=1)))
    with refused("no_rematch"):
        night.rematch("eve")


def test_past_the_end_of_a_short_parent_the_autopilot_plays_the_others():
    parent = send(order(started("Ada", homies=["easy"]), "ada"), "ada", "end")
    assert len(played_out(forked(parent, 1)).view().table.history) == 8
    with refused("no_such_round", "from 1 to 1"):
        forked(parent, 2)


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ((0, 0, "hard"), "no_such_round"),
        ((9, 0, "hard"), "no_such_round"),
        ((1, 2, "hard"), "no_such_seat"),
        ((1, -1, "hard"), "no_such_seat"),
        ((1, 0, "sober"), "unknown_homie"),
    ],
)
def test_what_cannot_be_forked(asked, code):
    with refused(code):
        forked(homies_night(GAME, ["easy"] * 2, "1"), *asked)


def test_a_running_night_cannot_be_forked():
    with refused("not_over"):
        forked(order(started("Ada", homies=["easy"]), "ada"), 1)


@pytest.mark.parametrize(
    "change",
    [
        {"seat": 2},
        {"round": -1},
        {"scores": ((1,),)},
        {"winners": (2,)},
        {"places": (1,)},
        {"night": "/"},
        {"homies": ()},
        {"others": "easy"},
    ],
)
def test_a_parent_that_does_not_fit_fails_to_verify(change):
    night = forked(homies_night(GAME, ["easy"] * 2, "1"), 1)
    opening, (opened, *rest) = night.records[0].command, night.records[0].events
    bent = replace(opening.fork, parent=replace(opening.fork.parent, **change))
    first = replace(
        night.records[0],
        command=replace(opening, fork=bent),
        events=(replace(opened, fork=bent), *rest),
    )
    with pytest.raises(BadLog, match="rules refuse"):
        verify(Night.rebuild(night.id, [first]))
