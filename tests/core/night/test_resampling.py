"""A resampled night knows no more than its seat, is always possible, and has the true odds."""

import copy
import pickle
from collections import Counter
from itertools import product
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from nightcap_core import Night, Place, find_game, resampled
from nightcap_core.games.beer_run.model import events as e
from nightcap_core.games.drink_exchange import resampled_table
from nightcap_replays import open_store, verify, write_log
from tests.core.beer_run.tables import HOST, Table
from tests.core.nights import GAME, key_of, lobby, order, played_out, refused, send, started

EVENTS = list(GAME.reference["events"])
DRINKS = ["beer", "wine", "cocktails", "shots", "soda"]


def exchange(rounds, seed="real"):
    """Ada and Bo have not ordered yet, and the two Homies have."""
    night = started("Ada", "Bo", homies=["hard", "easy"], seed=seed)
    for _ in range(rounds):
        night = send(send(night, "ada", "autopilot", seat=0), "bo", "autopilot", seat=1)
    return night


def run(seed, turns):
    """A Beer Run of four Homies' play, at a decision on the board."""
    table = Table(people=1, homies=3, seed=seed, rounds=10, board="loop")
    table.play_to(lambda now: now.view.round > turns and now.prompt.kind == "turn")
    return table.night


def with_table(night, **changes):
    table = replace(night.state.table, **changes)
    return replace(night, state=replace(night.state, table=table))


def reseeded(night, seed):
    """The naive way to resample."""
    return replace(night, state=replace(night.state, opened=replace(night.state.opened, seed=seed)))


def with_other_secrets(night, seat, rng):
    """Another seed, other open orders and, unless `seat` holds it, another tip."""
    state, seen = night.state.table, night.seat_view(seat).table
    left = [one for one in EVENTS if one not in cards(seen)]
    tip = seen.tip or (state.board.tip and rng.choice(left))
    orders = [
        replace(one, units=type(one.units)()) if one and one.seat != seat else one
        for one in state.orders
    ]
    other = with_table(night, board=replace(state.board, tip=tip), orders=tuple(orders))
    other = replace(reseeded(other, f"other {rng.random()}"), id="0" * 32)
    assert other.seat_view(seat).table == seen
    return other


def cards(table):
    return [past.event for past in table.history] + [table.event]


def events(night, kind):
    return [one for rec in night.records_after(1) for one in rec.events if isinstance(one, kind)]


def unseen_items(night):
    """By the log: how many cards of the deck nobody has seen yet."""
    drawn = len(events(night, e.ItemDrawn | e.ItemBought))
    return max(8 * 3 - 3 - drawn, 0)


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def fits(seen, odds):
    """Pearson's test at the 0.1% level, with Wilson and Hilferty's critical value."""
    counts, total, freedom = Counter(seen), sum(odds.values()), len(odds) - 1
    expected = {one: len(seen) * weight / total for one, weight in odds.items()}
    assert min(expected.values()) >= 5
    chi_square = sum((counts[one] - mean) ** 2 / mean for one, mean in expected.items())
    spread = 2 / (9 * freedom)
    return {*counts} <= {*odds} and chi_square < freedom * (1 - spread + 3.09 * spread**0.5) ** 3


@pytest.mark.parametrize(("rounds", "seat"), list(product(range(8), range(3))))
def test_exchanges_that_differ_only_in_secrets_resample_alike(rounds, seat):
    rng = Random(f"{rounds}/{seat}")
    night = exchange(rounds, seed=f"real {rng.random()}")
    world = resampled(night, seat, 5)
    assert world == resampled(with_other_secrets(night, seat, rng), seat, 5)
    assert world.seat_view(seat).table == night.seat_view(seat).table
    assert night.state.opened.seed.encode() not in pickle.dumps(world)


@pytest.mark.parametrize("turns", [0, 3, 8])
def test_beer_runs_that_differ_only_in_secrets_resample_alike(turns):
    night = run(f"real {turns}", turns)
    state, end = night.state.table, 3 + unseen_items(night)
    unseen = Random(turns).sample(state.deck[3:end], end - 3)
    other = with_table(reseeded(night, "other"), deck=(*state.shop, *unseen, *state.deck[end:]))
    world = resampled(night, 0, 5)
    assert other.state.table.deck != state.deck
    assert world == resampled(other, 0, 5)
    secrets = [night.state.opened.seed, *(one.secret for one in events(night, e.MatchBegan))]
    assert [one for one in secrets if one.encode() in pickle.dumps(world)] == []
    seen, real = world.view(HOST), night.view(HOST)
    last = real.table.last and replace(real.table.last, scene=None)
    assert seen.table == replace(real.table, last=last)
    assert [one.choices for one in seen.prompts] == [one.choices for one in real.prompts]


def test_the_real_seed_does_not_bring_back_the_real_future():
    night = exchange(0, seed="7")
    assert played_out(resampled(night, 0, 7)).view().table != played_out(night).view().table


def test_rivals_order_anew_and_the_seats_own_order_stays():
    night = order(exchange(2), "ada", beer=1)
    assert resampled(night, 0, 1).view().waiting == (1, 2, 3)
    assert resampled(night, 1, 1).view().waiting == (0, 1, 2, 3)
    worlds = [resampled(night, 0, seed).advance() for seed in range(10)]
    assert {world.view().waiting for world in worlds} == {(1,)}
    assert {world.view("ada").table.your_orders[0].units.beer for world in worlds} == {1}
    assert len({world.seat_view(3).table.your_orders for world in worlds}) > 5


@pytest.mark.parametrize("rounds", range(8))
def test_no_resampled_exchange_is_impossible(rounds):
    night = exchange(rounds)
    for seat, seed in product(range(4), range(3)):
        seen, world = night.seat_view(seat).table, played_out(resampled(night, seat, seed))
        dealt = [past.event for past in world.view().table.history]
        known = cards(seen) + ([seen.tip] if seen.tip else [])
        assert len(set(dealt)) == 8
        assert dealt[: len(known)] == known
        assert world.view().table.history[:rounds] == seen.history
        boards = [one for one in events(world, object) if hasattr(one, "tip")]
        assert [one.tip for one in boards] == [*dealt, None][rounds + 2 :]


def test_a_swapped_seed_repeats_cards():
    ends = [played_out(reseeded(exchange(4), f"{seed}")).view().table for seed in range(10)]
    assert any(len({past.event for past in end.history}) < 8 for end in ends)


@pytest.mark.parametrize("turns", [0, 4, 8])
def test_no_resampled_beer_run_is_impossible(turns):
    night = run("items", turns)
    known = night.state.table.deck[3 + unseen_items(night) :]
    assert known or turns < 8
    for seed in range(2):
        world = resampled(night, 0, seed)
        assert world.state.table.deck[3 + unseen_items(night) :] == known
        state = (world := played_out(world)).state.table
        held = [item for team in state.teams for item in team.items]
        assert list(Counter([*state.deck, *held]).values()) == [3] * 8
        drunk = [one.number for part in (night, world) for one in events(part, e.DrunkCardDrawn)]
        assert len(set(drunk[:15])) == len(drunk[:15])
        assert world.view().winners


def next_round(world):
    return order(order(world, "ada"), "bo").view("bo").table


@pytest.mark.parametrize(("rounds", "seat"), [(0, 1), (4, 1), (4, 0)])
def test_the_next_unknown_card_has_the_true_odds(rounds, seat):
    night = started("Ada", "Bo")
    for _ in range(rounds):
        night = order(order(night, "ada"), "bo")
    seen = night.seat_view(seat).table
    assert (seen.tip is None) == (seat == 1)
    odds = {one: 1 for one in EVENTS if one not in (*cards(seen), seen.tip)}

    def unknown(world):
        after = next_round(world)
        return after.tip if seen.tip else after.event

    assert fits([unknown(resampled(night, seat, seed)) for seed in range(600)], odds)
    assert not fits([unknown(reseeded(night, f"{seed}")) for seed in range(100)], odds)


def test_the_exchanges_dice_have_the_true_odds():
    night = started("Ada", "Bo")
    rounds = [next_round(resampled(night, 0, seed)).history[0] for seed in range(600)]
    rolls = [(roll.drink, roll.direction, roll.amount) for past in rounds for roll in past.rolls]
    faces = product([*DRINKS, "all"], ["up", "down", "pour_out"], [1, 2, 3])
    assert fits(rolls, dict.fromkeys(faces, 1))


def test_beer_runs_items_and_dice_have_the_true_odds():
    night = Table(seed="odds", board="loop").night
    worlds = [resampled(night, 0, seed) for seed in range(600)]
    items = Counter(dict.fromkeys(night.state.game.reference["items"], 3))
    odds = items - Counter(night.view().table.board.shop)
    assert fits([world.state.table.deck[3] for world in worlds], odds)
    assert not fits([reseeded(night, f"{n}").state.table.deck[3] for n in range(600)], odds)
    rolled = [send(world, HOST, "roll", prompt=key_of(world, HOST)) for world in worlds]
    faces = [events(world, e.Rolled)[0].dice[0] for world in rolled]
    assert fits(faces, dict.fromkeys(range(1, 7), 1))


def test_a_resampled_night_has_no_log(tmp_path):
    world = played_out(copy.deepcopy(resampled(exchange(6), 0, 1)))
    with open_store(tmp_path / "nights.db") as store:
        for attempt in (
            lambda: write_log(world, tmp_path / "night.jsonl"),
            lambda: store.append(world.id, 0, world.records),
            lambda: verify(world),
            lambda: world.at_step(2),
            lambda: world.rematch("ada"),
        ):
            with refused("resampled", "no log"):
                attempt()
    assert not (tmp_path / "night.jsonl").exists()


def test_an_answer_in_a_resampled_night_is_final():
    world = resampled(exchange(0), 0, 1)
    key, answered = key_of(world, "ada"), order(world, "ada", beer=1)
    assert order(answered, "ada", prompt=key, beer=1) is answered
    with refused("already_answered"):
        order(answered, "ada", prompt=key, beer=2)


def test_what_cannot_be_resampled_is_refused():
    places = [Place("Ada", "ada"), Place("Bo", "bo")]
    on_paper = send(Night.open(find_game("drink-exchange-table"), "ada", places), "ada", "start")
    for code, night, seat, seed in [
        ("no_resampling", on_paper, 0, 1),
        ("not_started", lobby("Ada", "Bo"), 0, 1),
        ("night_over", exchange(8), 0, 1),
        ("no_such_seat", exchange(0), 4, 1),
        *[("bad_seed", exchange(0), 0, seed) for seed in (-1, 2**512, 0.5, None)],
    ]:
        with refused(code):
            resampled(night, seat, seed)


@pytest.mark.parametrize(("rounds", "seat"), [(0, 0), (3, 0), (5, 1), (7, 1)])
def test_an_agents_table_gives_the_same_world_as_the_night(rounds, seat):
    night = exchange(rounds)
    table = as_json(night.seat_view(seat).table)
    world = resampled_table(table, seat, 9, rivals=["normal", "hard", "easy"])
    assert world.view("you").yours == (seat,)
    # The autopilot is `normal`, so the two nights have the same players.
    ends = [played_out(one.advance()).view().table for one in (world, resampled(night, seat, 9))]
    assert ends[0].seats == ends[1].seats
    assert cards(ends[0]) == cards(ends[1])


def test_a_table_with_other_seats_secrets_gives_none_away():
    night = exchange(2)
    tables = night.open_view().table, night.seat_view(0).table
    assert tables[0] != tables[1]
    assert resampled_table(tables[0], 0, 1) == resampled_table(tables[1], 0, 1)


@pytest.mark.parametrize(
    ("changes", "saying"),
    [
        ({"prices": None}, "Prices"),
        ({"prices": dict.fromkeys(DRINKS, 0)}, "from 1 to 19"),
        ({"seats": []}, "2 to 8 seats"),
        ({"round": 3}, "round 3"),
        ({"event": "market_crash"}, "no deck"),
        ({"event": "rain", "tip": "rain"}, "no deck"),
        ({"seats": [{"coins": -1, "stock": dict.fromkeys(DRINKS, 0), "worth": 0}] * 2}, "negative"),
    ],
)
def test_an_impossible_table_is_refused(changes, saying):
    with refused("bad_table", saying):
        resampled_table(as_json(exchange(0).view("ada").table) | changes, 0, 1)


def test_other_bad_arguments_are_refused():
    table = as_json(exchange(0).view("ada").table)
    with refused("bad_table", "no seat 4"):
        resampled_table(table, 4, 1)
    with refused("not_enough_coins"):
        resampled_table(table | {"your_orders": [{"seat": 0, "units": {"beer": 11}}]}, 0, 1)
    with refused("night_over"):
        resampled_table(exchange(8).view().table, 0, 1)
    for rivals in "sharp", ["hard"]:
        with refused("bad_rivals", "a list of 3"):
            resampled_table(table, 0, 1, rivals)
