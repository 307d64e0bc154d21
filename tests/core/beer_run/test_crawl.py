"""The board with forks, and its items and drunk cards."""

import random

import pytest
from msgspec.structs import replace

from nightcap_core import Refusal, find_game
from nightcap_core.games.beer_run.model import events as e
from nightcap_core.games.beer_run.model.components import DrunkCard
from nightcap_core.games.beer_run.rulebooks.v2 import V2
from nightcap_core.testing.conformance import check_night
from nightcap_core.testing.random_play import random_night
from nightcap_replays.arena.matches import homies_night
from tests.core.beer_run.tables import Table

BOARD = V2.crawl.board


def at(column, row):
    return BOARD.cells.index((column, row))


def crawl(cell=(1, 0), beers=(1, 5, 6), **given):
    return Table(board="crawl").given(space=[at(*cell), 0, 0, 0], beers=beers, **given)


def test_the_map_has_every_kind_of_space_and_no_dead_end():
    assert (BOARD.spaces[0], set(BOARD.spaces)) == ("start", set(V2.board.spaces))
    assert [BOARD.spaces.count(kind) for kind in ("swap_a", "swap_b")] == [2, 2]
    assert [len(BOARD.exits(site)) for site in BOARD.sites] == [1] * 6
    for space in range(len(BOARD.spaces)):
        assert max(BOARD.steps_to_beer(space, (site,)) for site in range(1, 7)) < 30
        assert space in BOARD.exits(BOARD.ahead(space, -1))
    assert BOARD.ahead(at(6, 6), -3) == at(9, 5)


def test_a_walk_stops_at_a_fork_and_goes_on_with_the_steps_that_are_left():
    table = crawl((4, 0)).roll(4)
    assert (table.prompt.kind, table.view.board.steps_left) == ("fork", 2)
    assert [go.to for go in table.prompt.choices] == [at(7, 0), at(6, 1)]
    with pytest.raises(Refusal, match="not one of"):
        table.answer("go", to=at(5, 0))
    assert table.answer("go", to=at(6, 1)).each("space")[0] == at(6, 2)
    assert (table.each("coins")[0], table.prompt.seats) == (13, (1,))


def test_a_team_that_lands_on_a_fork_chooses_after_its_next_roll():
    assert crawl((4, 0)).roll(2).prompt.seats == (1,)
    assert crawl((6, 0)).roll(1).prompt.kind == "fork"


def test_a_taxi_takes_the_shortest_way_to_a_beer():
    table = crawl(beers=(2, 5, 6), items=[("taxi",), (), (), ()]).answer("use_item", item="taxi")
    assert table.each("space")[0] == at(6, 1)


def test_happy_hour_lasts_for_one_turn():
    table = crawl((6, 1), beers=(2, 5, 6), items=[("happy_hour",), (), (), ()])
    table.answer("use_item", item="happy_hour").roll(1).answer("buy_beer")
    assert (table.each("beers")[0], table.each("coins")[0], table.run.beer_price) == (1, 3, 20)


def test_the_first_rival_to_pass_a_spilled_pint_pays_for_it():
    table = crawl((2, 0), items=[("spilled_pint",), (), (), ()])
    table.answer("use_item", item="spilled_pint").roll(2)
    assert table.view.board.spills == ((at(2, 0), 0),)
    assert table.roll(3).roll(3).each("coins") == [19, 7, 13, 10]
    assert table.view.board.spills == ()


def drawing(card):
    table = crawl((6, 0))
    table.given(rules=replace(table.run.rules, drunk_cards=(card,)))
    return table.roll(1).answer("go", to=at(7, 0))


def test_a_gamble_gives_up_the_sure_coins():
    card = DrunkCard("Quiz", "Go on?", coins=5, gamble=12)
    assert drawing(card).answer("pass").each("coins")[0] == 15
    table = drawing(card).answer("gamble")
    (rolled,) = table.events(e.Gambled)
    assert table.each("coins")[0] == (22 if rolled.face >= 4 else 10)


@pytest.mark.parametrize(("coins", "after"), [(6, [17, 10, 4, 10]), (-15, [1, 10, 20, 10])])
def test_a_card_names_a_rival(coins, after):
    table = drawing(DrunkCard("Debt", "Who?", coins=1, rival=coins))
    assert [choice.team for choice in table.prompt.choices] == [1, 2, 3]
    assert table.answer("target", team=2).each("coins") == after


def test_the_crawl_is_chosen_before_the_start_and_needs_the_second_rules():
    with pytest.raises(Refusal, match="has only the board `loop`"):
        Table("beer-run/1", board="crawl")
    with pytest.raises(Refusal, match="“board” is fixed"):
        Table().command("set_options", options={"board": "loop"})


@pytest.mark.parametrize("seed", range(2))
def test_a_night_on_it_passes_the_conformance_suite(seed):
    luck = random.Random(seed)
    options = {"board": "crawl", "rounds": 4}
    check_night(random_night(find_game("beer-run"), 2, 2, luck, options), luck)


def test_homies_of_every_level_play_it_and_the_terminal_tells_it():
    game, kinds = find_game("beer-run"), set()
    levels, options = ["hard", "normal", "easy", "hard"], {"board": "crawl", "rounds": 25}
    for step in homies_night(game, levels, "crawl", options=options).steps():
        view = step.open_view()
        for prompt in view.prompts:
            kinds.add(prompt.kind)
            asked = game.terminal.question(view.table, prompt)
            assert any("a beer is at step" in line for line in asked) == (prompt.kind == "fork")
    assert kinds >= {"fork", "gamble", "rival", "shop", "beer"}
