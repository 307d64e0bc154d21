"""NIGHTCAP_NIGHTS sets how many nights the sums are checked on."""

import math
import os
import random
import statistics
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from msgspec.structs import astuple, replace

from nightcap_core import Night, Place, Player, find_game, review
from nightcap_core.games.drink_exchange.features import afterstates, critic
from nightcap_core.games.drink_exchange.review.chances import win_chances
from nightcap_core.games.drink_exchange.review.expectation import expected_worth
from nightcap_core.games.drink_exchange.review.played import rounds_of
from nightcap_core.games.drink_exchange.rules import messages as m
from nightcap_core.games.drink_exchange.rules.settle import settle
from nightcap_core.games.drink_exchange.traders.position import Positions
from nightcap_core.night.review import steps_of
from nightcap_replays.arena.matches import homies_night
from tests.core.drink_exchange.table import DRINKS, given
from tests.core.nights import GAME, lobby, order, played_out, refused, send, started

NIGHTS = int(os.environ.get("NIGHTCAP_NIGHTS", "40"))
ROLLS = [m.Roll(*dice) for dice in product([*DRINKS, "all"], ["up", "down", "pour_out"], [1, 2, 3])]


@pytest.fixture(scope="module")
def nights():
    rng = random.Random(1)
    tables = (rng.choices(list(GAME.homies), k=2 + number % 7) for number in range(NIGHTS))
    played = [homies_night(GAME, levels, f"review/{n}") for n, levels in enumerate(tables)]
    return [(night, review(night, effort=0.1)) for night in played]


def brute_force(state, orders):
    ends = [settle(state, orders, pair)[-1].worth for pair in product(ROLLS, repeat=2)]
    assert len(ends) == 2916
    return [Fraction(sum(worths), len(ends)) for worths in zip(*ends, strict=True)]


def test_the_start_and_trading_and_luck_make_the_final_worth(nights):
    for night, found in nights:
        for seat, (total, own) in enumerate(
            zip(found.totals, night.view().table.seats, strict=True)
        ):
            rounds = [one.seats[seat] for one in found.rounds]
            assert 100 + total.trading + total.luck == pytest.approx(own.worth, abs=1e-9)
            assert sum(one.luck for one in rounds) == pytest.approx(total.luck, abs=1e-9)
            assert [one.worth_before for one in rounds] == [
                100,
                *(one.worth for one in rounds[:-1]),
            ]
            for one in rounds:
                assert one.luck == pytest.approx(one.worth - one.expected_worth, abs=1e-9)
                assert one.trading == pytest.approx(one.expected_worth - one.worth_before, abs=1e-9)


def test_mean_luck_is_zero_within_its_interval(nights):
    # A table shares its dice, so a night is one sample.
    luck = [statistics.mean(total.luck for total in found.totals) for _, found in nights]
    mean, reach = statistics.mean(luck), 1.96 * statistics.stdev(luck) / math.sqrt(len(luck))
    print(f"Mean luck: {mean:+.2f} ± {reach:.2f} coins a night")
    assert abs(mean) < reach


def test_expected_worth_is_the_mean_over_every_pair_of_rolls(nights):
    for number, (night, found) in enumerate(nights[::8]):
        played = rounds_of(steps_of(night))[number % 8]
        own, orders = found.rounds[number % 8].seats, played.past.orders
        assert [one.expected_worth for one in own] == [
            *map(float, brute_force(played.before, orders))
        ]
        advised = brute_force(played.before, [own[0].coach.order, *orders[1:]])[0]
        assert own[0].coach.expected_worth == float(advised)
        assert own[0].coach.gain == pytest.approx(float(advised) - own[0].expected_worth)


@pytest.mark.parametrize("event", ["market_crash", "stag_party", "happy_hour"])
def test_it_is_exact_at_the_limits_and_for_thousands_of_units(event):
    prices = {"beer": 19, "wine": 1, "cocktails": 3, "shots": 16}
    table = given(prices=prices, stock=dict.fromkeys(DRINKS, 9_000), coins=50_000)
    state = table.after([m.RoundOpened(1, event, None)]).state
    orders = [m.Units(wine=40_000, soda=-500), m.Units(beer=5)]
    expected = expected_worth(state, event, orders)
    assert [Fraction(sum_, 2916) for sum_ in expected] == brute_force(state, orders)


def test_who_holds_only_coins_has_no_luck():
    night = started("Ada", homies=["hard"])
    for _ in range(8):
        night = order(night, "ada")
    total = review(night).totals[0]
    assert (total.worth, total.trading, total.luck) == (100, 0, 0)
    assert "the costliest was to sit out at " in total.verdict


def test_the_coach_seldom_faults_itself_and_often_faults_easy(nights):
    faults = {level: [] for level in GAME.homies}
    for _, found in nights:
        for one, (seat, player) in product(found.rounds, enumerate(found.seats)):
            faults[player.homie].append(one.seats[seat].coach.fault)
    assert statistics.mean(faults["learned"]) < 0.08
    assert statistics.mean(faults["easy"]) > 0.25


def test_no_verdict_faults_an_order_that_the_coach_rates_as_good(nights):
    good = 0
    for _, found in nights:
        for seat, total in enumerate(found.totals):
            rounds = [one.seats[seat] for one in found.rounds]
            for own in rounds:
                if own.order in (own.coach.order, *own.coach.as_good):
                    good += 1
                    assert not own.coach.fault
            faults = [own.coach.chance_gain for own in rounds if own.coach.fault]
            assert total.best_round != total.costliest_round
            assert ("finds no fault" in total.verdict) == (not faults)
            if faults:
                assert min(faults) >= 0.01
                assert rounds[total.costliest_round - 1].coach.chance_gain == max(faults)
                assert f" {round(100 * max(faults))} point" in total.verdict.partition(";")[2]
            if len(faults) < len(rounds):
                assert not rounds[total.best_round - 1].coach.fault
    assert good > 100


def test_win_chances_add_up_and_end_on_the_winners(nights):
    for _, found in nights:
        for one in found.rounds:
            assert sum(own.win_chance for own in one.seats) == pytest.approx(1, abs=1e-3)
        assert [own.win_chance > 0 for own in found.rounds[-1].seats] == [
            seat in found.winners for seat in range(len(found.seats))
        ]
        turn = found.turning_point
        assert turn.seat in found.winners
        rises = [one.seats[turn.seat] for one in found.rounds]
        assert turn.after - turn.before == max(
            one.win_chance - one.win_chance_before for one in rises
        )


def test_win_chances_beat_a_guess_that_ignores_the_table(nights):
    errors, blind = [], []
    for _, found in nights:
        for one, seat in product(found.rounds[:-1], range(len(found.seats))):
            won = found.rounds[-1].seats[seat].win_chance
            errors.append((one.seats[seat].win_chance - won) ** 2)
            blind.append((1 / len(found.seats) - won) ** 2)
    assert sum(errors) < 0.8 * sum(blind)


def test_win_chances_know_nothing_of_what_is_to_come():
    night = homies_night(GAME, ["hard", "easy", "normal"], "one seed")
    after_three = rounds_of(steps_of(night))[2]
    state = replace(after_three.after, board=m.RoundOpened(4, "market_crash", "dj"))
    assert state.board != after_three.after.board
    said = [own.win_chance for own in review(night).rounds[2].seats]
    assert win_chances(state, after_three.players) == said
    assert win_chances(state, [Player("Anyone", None)] * 3) != said


def test_a_night_that_was_ended_early_is_reviewed_as_far_as_it_went():
    night = order(started("Ada", homies=["hard"]), "ada", beer=2)
    found = review(send(night, "ada", "end"))
    assert (len(found.rounds), found.winners, found.turning_point.round) == (1, (), 1)
    assert found.totals[0].verdict.startswith("The only order was to buy 2 beer at 8 p.m., ")


def test_an_order_stays_that_of_whoever_gave_it():
    night = send(order(started("Ada", "Bo"), "bo", soda=7), "bo", "leave", seat=1)
    rows = list(GAME.reviewer.rows(steps_of(played_out(night))))
    assert [(row["order_soda"], row["homie"]) for row in rows[1:2]] == [(7, None)]
    assert rows[3]["homie"] == "normal"


def test_a_real_table_is_reviewed_with_its_typed_in_dice():
    places = [Place("Ada", "ada"), Place("Gus", homie="hard")]
    night = Night.open(find_game("drink-exchange-table"), "ada", places, seed="paper")
    night = played_out(send(night, "ada", "start"))
    found = review(night)
    assert [one.rolls for one in found.rounds] == [one.rolls for one in night.view().table.history]
    assert not found.forkable


def test_what_has_no_review():
    with refused("not_over"):
        review(started("Ada", homies=["hard"]))
    for night in lobby("Ada"), started("Ada", homies=["hard"]):
        with refused("not_played"):
            review(send(night, "ada", "end"))
    with refused("not_played"):
        review(send(Night.open(find_game("beer-run"), "ada", []), "ada", "end"))


def test_the_coach_counts_the_last_round_as_the_rules_play_it(nights):
    every_pair = afterstates.rolled_worths(range(len(ROLLS)))
    for night, _ in nights[1:4]:
        played = rounds_of(steps_of(night))[-1]
        at, orders = played.position(0), played.past.orders
        prices, coins, stock = [0] * 5, [0] * at.seats, [[0] * 5 for _ in orders]
        afterstates.after_trades(at, list(map(astuple, orders)), prices, coins, stock)
        traded = (np.array([part]) for part in (prices, coins, stock))
        after = afterstates.Afterstates(Positions.of([at]), *traded, None)
        ends = np.array(
            [settle(played.before, orders, pair)[-1].worth for pair in product(ROLLS, repeat=2)]
        )
        won = ends == ends.max(axis=1, keepdims=True)
        expected = (won / won.sum(axis=1, keepdims=True)).mean(axis=0)
        assert critic.win_chances([], after, every_pair)[0] == pytest.approx(expected, abs=1e-5)
