"""From three people on, the question games come up, and the Homies' teams sit them out."""

import random

import pytest

from nightcap_core import Night, Place, Untimely, find_game
from nightcap_core.games.beer_run.model import events as e
from nightcap_core.games.beer_run.model.packs import QUESTION_GAMES
from nightcap_core.games.beer_run.rulebooks.v3 import V3
from nightcap_replays import verify
from tests.core.beer_run.tables import HOST, Table, board, cards_drawn
from tests.core.script.tables import text


def but(*cards):
    return [one for one in V3.cards if one not in cards]


def mini(card, people=3, homies=0, game="beer-run-mini", also=(), **options):
    piles = V3.cards[card].piles[:1]
    return Table(game, people, homies, piles=piles, removed=but(card, *also), **options)


def played(table):
    """To the result of the card that lies open. Gives the seats that were asked."""
    rng, asked = random.Random(0), set()
    table.answer("play", form="phone")
    while (prompt := table.prompt).kind in ("pick", "say"):
        asked.add(seat := prompt.seats[0])
        if prompt.choices:
            table.answer("pick", seat, option=rng.choice(prompt.choices).option)
        else:
            table.answer("say", seat, text=f"thing {rng.randrange(20)}")
    return asked


@pytest.mark.parametrize("card", QUESTION_GAMES)
@pytest.mark.parametrize("homies", [0, 3])
def test_three_people_play_each_for_themselves(card, homies):
    table = mini(card, homies=homies, rounds=1)
    shown = table.view.minigame
    assert (shown.card.id, shown.pile, shown.forms) == (card, "free-for-all", ("phone",))
    assert (shown.sides, shown.sitting_out) == (((0,), (1,), (2,)), (3,))
    assert played(table) == {0, 1, 2}
    assert (sum(table.each("wins")[:3]), table.each("wins")[3]) == (1, 0)
    verify(table.answer("confirm").night)


@pytest.mark.parametrize("card", QUESTION_GAMES)
def test_a_pair_and_one_more_are_three_people_too(card):
    places = [Place(f"Guest {n}", f"guest-{n}") for n in range(3)]
    places[2:2] = [Place(f"Homie {n}", homie="easy") for n in range(2)]
    table = Table.__new__(Table)
    options = {"piles": V3.cards[card].piles[:1], "removed": but(card), "rounds": 1}
    table.night = Night.open(find_game("beer-run-mini"), HOST, places, seed="s", options=options)
    table.command("start")
    assert (table.view.minigame.sides, table.view.minigame.sitting_out) == (((0,), (1,)), (2, 3))
    assert played(table) == {0, 1, 4}
    verify(table.answer("confirm").night)


def in_full(*spaces):
    table = board(*spaces, people=3, removed=but(*QUESTION_GAMES))
    return table.roll(1)


def test_in_full_a_team_that_sits_out_gets_the_average_prize_and_no_win():
    table = in_full().roll(1).roll(1).play_to(lambda one: one.view.minigame)
    assert table.view.minigame.sitting_out == (3,)
    played(table)
    (result,) = table.events(e.Decided)
    assert result.gains == (e.Gain(result.places[0][0], coins=10, wins=1), e.Gain(3, coins=3))


def test_nobody_sits_out_a_battle():
    shown = in_full("battle").view.minigame
    assert (shown.purpose, shown.card.people_only, shown.sitting_out) == ("battle", False, ())


@pytest.mark.parametrize(("game", "people"), [("beer-run-mini", 2), ("beer-run-mini/2", 3)])
def test_they_do_not_come_up_for_two_people_or_under_version_2(game, people):
    assert mini("guess-who", people, game=game).view.minigame.card.id == "high-roll"


def test_another_card_has_the_sides_that_were_rolled():
    table = mini("back-to-back", also=["claps"])
    called = table.events(e.MinigameCalled)[0].sides
    sides = {}
    for _ in range(2):
        sides[table.view.minigame.card.id] = table.view.minigame.sides
        table.command("redraw")
    assert sides == {"claps": called, "back-to-back": ((0,), (1,), (2,))}


def test_a_fourth_person_brings_back_the_pairs():
    table = mini("back-to-back")
    table.night = table.night.join("guest-3", "Latecomer")
    table.answer("play", form="phone")
    assert ([*map(len, table.view.minigame.players)], table.view.minigame.sitting_out) == (
        [2, 2],
        (),
    )


def test_if_one_of_three_goes_another_card_is_drawn():
    table = mini("guess-who").on_phones().command("leave", by="guest-2", seat=2)
    assert [one.card for one in cards_drawn(table.night)][:2] == ["guess-who", "high-roll"]
    assert table.view.minigame.sitting_out == ()


def test_a_packs_questions_are_asked():
    pack = {"question": [{"game": "back-to-back", "text": "Wer von euch kocht besser?"}]}
    scene = mini("back-to-back", pack=pack).on_phones().view.minigame.scene
    assert text(scene.headline) == "Ada and Bo: Wer von euch kocht besser?"


def test_a_result_is_reported_again_among_those_who_played():
    table = mini("guess-who")
    played(table)
    places = table.view.last.result.places
    table.command("take_back")
    assert table.view.minigame.overturned == places
    assert [one.places for one in table.prompt.choices] == [((0,),), ((1,),), ((2,),)]


def test_the_host_moves_a_latecomer_from_a_pair_to_a_team_that_fell_empty():
    table = Table("beer-run")
    table.night = table.night.join("guest-4", "Latecomer")
    table.command("leave", by="guest-2", seat=2)
    with pytest.raises(Untimely, match="only swap with a Homie"):
        table.command("arrange", order=[0, 4, 2, 3, 1])
    table.command("arrange", order=[0, 1, 4, 3, 2])
    view = table.night.view("guest-4")
    assert (view.yours, view.seats[2].name, view.vacated) == ((2,), "Latecomer", (4,))
    verify(table.night)


def test_nobody_swaps_into_a_seat_that_holds_a_secret():
    table = mini("guess-who").on_phones()
    with pytest.raises(Untimely, match="once this minigame is over"):
        table.command("arrange", order=[0, 1, 3, 2])


def test_homies_sit_out_a_large_partys_question_game():
    assert "drunkagories" not in Table("beer-run-party", 2, 2).view.minigame.to_pick
    table = Table("beer-run-party", 3, 2)
    assert "drunkagories" in table.view.minigame.to_pick
    table.command("redraw", card="drunkagories")
    assert played(table) == {0, 1, 2}
    events = [one for record in table.night.records for one in record.events]
    assert {one.seat for one in events if isinstance(one, e.Answered)} == {0, 1, 2}
    verify(table.night)
