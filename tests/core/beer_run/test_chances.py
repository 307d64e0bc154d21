"""Beer Run's own model of who will win."""

import random
from contextlib import suppress

import numpy as np
import pytest

from nightcap_core import Luck, Player, Refusal, find_game
from nightcap_core.reviews.captions import captions
from nightcap_core.testing.random_play import random_answer
from nightcap_replays.arena.matches import homies_night
from tests.core.beer_run.tables import Table, board


def chances(table):
    state = table.night.state
    return state.game.chances(state.table, state.players)


def answer_anything(table, luck):
    seat = luck.choice([n for n in table.night.view().waiting if table.night.state.seats[n].guest])
    prompt = table.night.seat_view(seat).prompts[0]
    answer, guest = random_answer(table.night, prompt, luck), table.night.state.seats[seat].guest
    table.night = table.night.submit(guest, answer, prompt=prompt.key)


def meddle(table, luck):
    team = luck.randrange(len(table.run.teams))
    kind, fields = luck.choice(
        [
            ("adjust", {"team": team, table.view.scores[0]: luck.choice([-1, 1, 3])}),
            ("set_presence", {"team": team, "away": luck.random() < 0.5}),
            ("switch", {"team": team}),
            ("move_on", {"question": table.view.question}),
            ("add_rounds", {"rounds": 1}),
            *((kind, {}) for kind in ("take_back", "skip", "redraw", "last_call", "play_on", "")),
        ]
    )
    with suppress(Refusal):
        if kind:
            table.command(kind, **fields)
        else:
            table.night = table.night.join(f"late-{table.night.seq}", f"Late {table.night.seq}")


@pytest.mark.parametrize(
    ("rules", "people", "homies", "options"),
    [
        ("beer-run/1", 5, 0, {"rounds": 2}),
        ("beer-run/3", 3, 2, {"rounds": 3}),
        ("beer-run-mini/2", 4, 0, {"to_wins": 2, "piles": ["one-vs-one", "one-vs-three"]}),
        ("beer-run-party/3", 5, 1, {"rounds": 2, "style": "tournament"}),
        ("beer-run-party/1", 4, 0, {"rounds": 2, "style": "custom"}),
    ],
)
def test_whatever_a_table_and_its_host_do_has_chances_and_words(rules, people, homies, options):
    table, luck = Table(rules, people, homies, **options), random.Random(rules)
    while not table.night.over:
        meddle(table, luck) if luck.random() < 0.12 else answer_anything(table, luck)
    game, night = find_game(rules), table.night
    for step in night.steps():
        if (run := step.state.table) is not None:
            found = game.chances(run, step.state.players)
            by_side = [{found[seat] for seat in side} for side in game.sides(run)]
            assert [len(one) for one in by_side] == [1] * len(by_side)
            assert min(found) >= 0
            assert sum(map(max, by_side)) == pytest.approx(1)
    for step in captions(night).steps:
        assert step.move or step.news
        assert not step.move.endswith("makes a move.")


def test_the_last_minigame_is_worth_its_odds():
    table = Table("beer-run-mini", rounds=1, piles=["free-for-all"]).given(wins=[1, 1, 0, 0])
    # Either leader can win it outright. Otherwise both share the night with that game's winner.
    assert chances(table) == pytest.approx([5 / 12, 5 / 12, 1 / 12, 1 / 12])
    assert chances(table.won_by([2])) == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])
    assert chances(table.command("take_back")) == pytest.approx([5 / 12, 5 / 12, 1 / 12, 1 / 12])


def test_a_race_to_wins_is_judged_by_what_each_team_needs():
    table = Table("beer-run-mini", to_wins=2, piles=["free-for-all"]).given(wins=[1, 0, 0, 0])
    # It needs one win before any other team has two: 1/4 + 3/16 + 3/32 + 3/128.
    assert chances(table)[0] == pytest.approx(71 / 128, abs=0.015)


def test_a_lead_on_the_board_counts_for_more_the_later_it_is():
    early, late = (
        chances(Table(rounds=rounds).command("adjust", team=1, beers=2))[1] for rounds in (60, 2)
    )
    assert 0.3 < early < 0.6 < 0.7 < late


def test_coins_items_and_a_near_beer_are_worth_something():
    def third(**changes):
        return chances(Table(rounds=5).given(**{"coins": [20] * 4} | changes))[2]

    assert third(coins=[20, 20, 30, 20]) > third() + 0.02
    assert third(items=[(), (), ("taxi",), ()]) > third() + 0.01
    run = Table().run
    away = run.board.steps_from_each(run.beers)
    near, far = (third(space=[0, 0, away.index(pick(away)), 0]) for pick in (min, max))
    assert near > far + 0.03


def test_a_beer_counts_from_the_roll_that_reaches_it():
    table = Table(rounds=1, bonus_beers=False).given(coins=[25, 19, 19, 19])
    table.given(space=[table.run.board.before_beer(0, table.run.beers), 0, 0, 0])
    table.roll(1)
    while table.prompt.kind == "fork":
        table.answer("autopilot")
    offered, night = chances(table)[0], table.night
    assert chances(table.answer("buy_beer"))[0] == pytest.approx(offered, abs=0.08)
    table.night = night
    assert chances(table.answer("pass"))[0] < offered - 0.12


def test_bonus_beers_count_only_where_they_are_given():
    on, off = (
        chances(Table(rounds=2, bonus_beers=given).given(wins=[0, 0, 0, 9], distance=[0, 0, 0, 90]))
        for given in (True, False)
    )
    assert on[3] > 0.9 > 0.35 > off[3]


def test_last_orders_settle_the_chances_and_playing_on_opens_them():
    table = board().command("adjust", team=2, beers=1).command("last_call")
    assert chances(table) == [0, 0, 1, 0]
    assert 0.3 < chances(table.command("play_on"))[2] < 0.7


def test_who_steps_out_of_a_party_cannot_win_and_the_rest_are_alike():
    table = Table("beer-run-party", people=5).command("set_presence", team=4, away=True)
    assert chances(table) == pytest.approx([0.25] * 4 + [0])


def test_a_party_for_fun_has_no_winner():
    assert chances(Table("beer-run-party", style="fun")) == [0] * 4


@pytest.mark.parametrize("game", ["beer-run", "beer-run-mini", "beer-run-party"])
def test_a_better_homie_starts_with_better_chances(game):
    players = [Player("", level) for level in ("hard", "easy", None, "learned")]
    run = Table(game).given(homies=frozenset({0, 1, 3})).run
    hard, easy, person, learned = find_game(game).chances(run, players)
    assert easy < person < hard < learned


def test_on_the_board_the_chances_beat_the_leader_and_do_not_drift():
    game, errors, gains = find_game("beer-run"), [], []
    for seed in range(12):
        night = homies_night(game, ["normal"] * 4, f"chances/{seed}", options={"rounds": 6})
        runs = [step.state.table for step in night.steps() if step.state.table]
        runs = [run for run in runs if not getattr(run.task, "match", None)]
        said = np.array([game.chances(run, night.state.players) for run in runs])
        ahead = np.array([game.places(run) for run in runs]) == 1
        guesses = said, ahead / ahead.sum(axis=1, keepdims=True)
        errors.append([np.mean((guess - said[-1]) ** 2) for guess in guesses])
        movers = [getattr(run.task, "team", None) for run in runs]
        gains += [
            said[n + 1, one] - said[n, one] for n, one in enumerate(movers) if one is not None
        ]
    own, leader = np.mean(errors, axis=0)
    assert own < 0.8 * leader
    # Having a turn is no news.
    assert abs(np.mean(gains)) < 0.008


def test_fresh_luck_deals_only_the_unseen_items_anew():
    game, run = find_game("beer-run"), Table().run
    one, other = (game.fresh_luck(run, Luck(seed)) for seed in "ab")
    assert one.deck != other.deck
    assert sorted(one.deck) == sorted(run.deck)
    assert game.view(one, ()) == game.view(run, ())
