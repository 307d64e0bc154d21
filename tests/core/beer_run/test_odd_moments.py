"""Corrections and changes of seat that arrive in the middle of something."""

import pytest

from nightcap_core import Refusal
from nightcap_core.games.beer_run.model import events as e
from nightcap_core.games.beer_run.model.board import Board
from nightcap_core.games.beer_run.rulebooks.v1 import V1
from tests.core.beer_run.tables import Table, board


def refused(table, kind, **fields):
    with pytest.raises(Refusal) as refusal:
        table.command(kind, **fields)
    return refusal.value.code


def showing(table, fits):
    while not fits(table.view.minigame.card):
        table.command("redraw")
    return table


def physical(game="beer-run-mini", **options):
    return showing(Table(game, **options), lambda card: not card.phone)


@pytest.mark.parametrize("game", ["beer-run-mini", "beer-run-party"])
def test_going_remote_replaces_an_open_table_card(game):
    table = physical(game).command("set_options", options={"remote": True})
    assert table.view.minigame.forms == ("phone",)


@pytest.mark.parametrize(
    ("kind", "fields"), [("set_autopilot", {"on": True}), ("remove_guest", {})]
)
def test_a_homie_that_steps_in_never_plays_an_open_table_card(kind, fields):
    table = physical().command(kind, seat=2, **fields).answer("play", form="table")
    assert (table.prompt.kind, table.view.minigame.forms) == ("intro", ("phone",))


def test_a_homie_that_steps_in_never_plays_a_card_for_people():
    table = showing(Table("beer-run-mini"), lambda card: card.people_only)
    table.command("remove_guest", seat=2).answer("play", form="phone")
    shown = table.view.minigame
    assert not V1.cards[shown.card.id].people_only or shown.sitting_out == (2,)


def test_a_partner_plays_for_someone_who_left_with_the_card_open():
    table = physical(people=6).command("remove_guest", seat=1).answer("play", form="table")
    assert (table.prompt.kind, table.view.minigame.players) == ("report", ((0,), (5,), (2,), (3,)))


def test_a_homie_that_comes_back_to_a_party_replaces_an_open_table_card():
    table = Table("beer-run-party", homies=1).command("set_presence", team=4, away=True)
    showing(table, lambda card: not card.phone).command("set_presence", team=4, away=False)
    assert table.view.minigame.forms == ("phone",)


def test_skipping_in_mini_keeps_the_dice_for_sides():
    table = Table("beer-run-mini", piles=["one-vs-three"])
    table.won_by(table.view.minigame.sides[0])
    called = table.events(e.MinigameCalled)
    assert table.command("skip").events(e.MinigameCalled) == called


def test_coins_in_the_air_are_not_tossed_again():
    assert refused(board("coin").roll(1).on_phones(), "redraw") == "coins_tossed"


def test_a_prize_that_was_spent_is_not_paid_twice():
    table = board("battle").roll(1).won_by([0], [1])
    table.given(coins=[4, 10, 10, 10])
    stake = table.view.last.stake
    for second in 2, 3:
        table.command("take_back").answer("report", places=[[0], [second]])
        assert (table.each("coins")[0], sum(table.each("coins"))) == (4, 34)
    assert table.each("coins") == [4, 10 - stake, 10, 10 + stake]


@pytest.mark.parametrize("game", ["beer-run-mini", "beer-run-party"])
def test_a_corrected_result_that_wins_the_night_ends_it(game):
    options = {"piles": ["free-for-all"]} if game == "beer-run-mini" else {}
    table = Table(game, to_wins=2, **options).won_by([0]).won_by([1])
    assert table.command("take_back").answer("report", places=[[0]]).view.closing
    table.command("take_back").answer("report", places=[[1]])
    assert (table.view.round, table.prompt.kind) == (3, "intro")


def test_adding_rounds_after_a_last_call_goes_on_where_play_stopped():
    table = board(sites=(1, 20, 22, 24, 26, 28)).given(coins=[20] * 4).roll(3)
    table.command("last_call").command("add_rounds", rounds=1).answer("buy_beer")
    assert (table.each("space")[0], table.view.round, table.prompt.seats) == (3, 1, (1,))


def test_a_last_call_does_not_let_a_team_keep_a_fourth_item():
    table = board("item").given(items=[("taxi",) * 3, (), (), ()]).roll(1)
    assert table.command("last_call").command("add_rounds", rounds=1).prompt.kind == "discard"


def test_a_last_call_does_not_drop_a_result_that_is_being_corrected():
    table = Table("beer-run-mini").won_by([0]).command("take_back")
    assert refused(table, "last_call") == "correcting"


def test_a_shared_device_speaks_for_each_of_its_seats():
    table = Table("beer-run-party")
    table.night = table.night.join("guest-4", "Same tablet").move_in("guest-1", 4)
    for seat in 1, 4:
        table.command("set_presence", "guest-1", team=seat, away=True)
    assert table.each("presence") == ["here", "away", "here", "here", "away"]
    assert refused(table, "set_presence", by="guest-1", team=2, away=True) == "not_your_team"


def test_whoever_answers_after_a_silent_game_is_no_longer_quiet():
    table = Table("beer-run-party", style="tournament").on_phones().move_on()
    assert table.each("presence") == ["quiet"] * 4
    table.on_phones().play_to(lambda now: now.view.round == 3)
    assert table.each("presence") == ["here"] * 4


def test_someone_who_sits_out_during_a_game_stays_away():
    table = Table("beer-run-party").on_phones().command("set_presence", team=2, away=True)
    assert table.move_on().each("presence")[2] == "away"


@pytest.mark.parametrize("here", [0, 1, 2])
def test_a_party_that_nearly_everyone_has_left_plays_all_its_games(here):
    table = Table("beer-run-party", style="tournament")
    for seat in range(here, 4):
        table.command("set_presence", team=seat, away=True)
    assert table.play_to(lambda now: now.night.over).run.round == 10


def test_everyone_is_told_when_the_host_changes_an_option_or_cuts_a_question_short():
    table = Table().command("last_call").command("set_options", options={"bonus_beers": False})
    assert e.OptionsChanged({"bonus_beers": False}) in table.view.feed
    party = Table("beer-run-party").on_phones().answer("autopilot", seat=0).move_on()
    assert e.MovedOn(missing=3) in party.view.feed


def test_without_a_seat_the_host_still_corrects_and_any_guest_answers_for_them():
    table = Table("beer-run-party", people=5).command("leave", seat=0).won_by([1])
    table.command("take_back").answer("report", seat=3, places=[[2]]).command("last_call")
    assert table.command("autopilot", seat=1).night.view().winners == (2,)


def test_a_view_keeps_a_minigame_that_a_homies_coin_toss_has_followed():
    table = board("battle", "coin", people=1, homies=3).roll(1).on_phones()
    card = table.view.minigame.card.id
    table.given(board=Board(("start", "battle", *["coin"] * 34), table.run.board.sites))
    table.given(space=[1, 2, 2, 2], coins=[5] * 4).play_to(lambda now: now.view.last)
    mine, *tosses = (*table.view.earlier, table.view.last)
    assert [one.sides for one in tosses] == [((1,),), ((2,),), ((3,),)]
    assert (mine.card.id, mine.result.title) == (card, mine.card.title)
    assert mine.scene.reveals
    assert table.on_phones().play_to(lambda now: now.view.round == 2).view.earlier == ()
