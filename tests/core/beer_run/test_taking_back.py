"""Taking a result back, and reporting it again."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from nightcap_core import Refusal
from nightcap_core.games.beer_run.model import events as e
from nightcap_replays import verify
from tests.core.beer_run.tables import Table, board

NIGHTS = {
    "loop": ("beer-run", {"rounds": 8}),
    "crawl": ("beer-run", {"rounds": 8, "board": "crawl"}),
    "mini": ("beer-run-mini", {"to_wins": 9}),
    "standard": ("beer-run-party", {"rounds": 5}),
    "tournament": ("beer-run-party", {"rounds": 5, "style": "tournament"}),
}


def reported_again(table):
    last = table.view.last
    table.command("take_back")
    if last.purpose == "coin":
        return table.answer("caught", coins=first_catch(table))
    if last.pile is None:
        return table.answer("report", places=last.result.places, rest="absent")
    places = last.result.places[: 2 if last.purpose == "battle" else 1]
    return table.answer("report", places=places)


def first_catch(table):
    """A result shows its coins less those that were spent, and the host knows how many fell."""
    spent = table.run.task.spent
    return sum(gain.coins for gain in spent[:-1])


def meddle(table, luck):
    score = luck.choice(table.view.scores)
    team = luck.randrange(len(table.run.teams))
    held = table.each(score)[team]
    kind, fields = luck.choice(
        [
            ("adjust", {"team": team, score: -held}),
            ("adjust", {"team": team, score: luck.choice([-1, 1, 2, 15 * (score == "coins")])}),
            ("take_back", {}),
            ("skip", {}),
        ]
    )
    with suppress(Refusal):
        table.command(kind, **fields)


@pytest.mark.parametrize("night", NIGHTS)
@pytest.mark.parametrize("seed", range(3))
def test_it_changes_nothing_at_any_point_of_a_night(night, seed):
    game, options = NIGHTS[night]
    table, luck, tried = (
        Table(game, 5, seed=str(seed), drinks="on", **options),
        random.Random(seed),
        0,
    )
    while not table.view.closing:
        if luck.random() < 0.25:
            meddle(table, luck)
        elif choices := table.prompt.choices:
            guest = table.night.state.seats[table.prompt.seats[0]].guest
            table.night = table.night.submit(guest, luck.choice(choices), prompt=table.prompt.key)
        elif table.prompt.kind == "report":
            table.answer("report", places=[[seat] for seat in luck.sample(range(5), 3)])
        else:
            table.answer("autopilot")
        if table.view.last:
            night_before, before = table.night, table.run
            after = reported_again(table).run
            assert not table.events(e.Sipped)
            shown = "asked", "feed", "told", "last", "earlier"
            told = {name: getattr(before, name) for name in shown}
            assert replace(after, **told) == before
            table.night, tried = (table.night if luck.random() < 0.2 else night_before), tried + 1
    assert tried > 3
    verify(table.night)


def test_a_battle_is_paid_again_at_the_stakes_as_they_were():
    table = board("battle").given(coins=[10, 10, 2, 10]).roll(1).won_by([0], [1])
    paid = table.command("adjust", team=2, coins=20).each("coins")
    assert table.command("take_back").answer("report", places=[[0], [1]]).each("coins") == paid


def test_a_corrected_result_gives_the_sips_to_the_true_loser():
    table = Table("beer-run-mini", drinks="on").won_by([0]).command("take_back")
    assert table.answer("report", places=[[1]]).events(e.Sipped) == [e.Sipped((0,), 3, False)]


def test_last_orders_can_be_taken_back_without_adding_a_round():
    table = board(rounds=3).roll(1)
    with pytest.raises(Refusal, match="Nobody has called last orders"):
        table.command("play_on")
    assert table.command("last_call").view.last_call
    view = table.command("play_on").view
    assert (view.rounds, view.closing, table.prompt.seats) == (3, False, (1,))
