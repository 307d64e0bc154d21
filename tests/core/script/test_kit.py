"""What the kit promises a script's author."""

import pickle
from typing import Annotated

import msgspec
import pytest

import nightcap_core as nc
from nightcap_core.script.kit.hidden import Dealer
from nightcap_core.script.kit.play import Play
from nightcap_core.script.run.runner import Runner, Setting
from nightcap_replays import verify
from tests.core.script.scripts import Bluff, Court, Foreheads, Memory
from tests.core.script.tables import Table, begun, text

ADA, BO, CY = Play([[0], [1], [2]], Dealer("")).players


def script(play, seats=range(2, 9), **settings):
    members = {"id": "trial", "title": "Trial", "seats": seats, "play": play, **settings}
    return type(nc.Script)("Trial", (nc.Script,), members)


@pytest.mark.parametrize(
    ("template", "value", "reads"),
    [
        ("{x} wins", ADA, "Ada wins"),
        ("{x}", [ADA, BO, CY], "Ada, Bo and Cy"),
        ("{x}", [], "nobody"),
        ("{x:, }", nc.cards("A")[2:], "A♥, A♠"),
        ("{x:+}", 3, "+3"),
        ("{x:a life|# lives}", 1, "a life"),
        ("{x:a life|# lives}", 0, "0 lives"),
        ("{x:no|yes, {x}}", 1, "yes, 1"),
        ("{x}!", nc.sentence("{p} won", p=BO), "Bo won!"),
        ("{x}", "{x.__class__}", "{x.__class__}"),
        ("{x}", nc.Typed(""), "(no answer)"),
    ],
)
def test_a_sentence(template, value, reads):
    assert text(nc.sentence(template, x=value).line) == reads


def test_a_sentence_keeps_the_values_that_it_was_said_with():
    cards = [1, 2]
    said = nc.sentence("{cards}", cards=cards)
    cards.clear()
    assert text(said.line) == "1 and 2"


def test_a_text_without_values_is_no_template():
    assert text(nc.sentence("Is {1, 2} a set?").line) == "Is {1, 2} a set?"


def test_a_player_in_an_f_string_is_an_error_and_seat_0_is_true():
    assert ADA
    with pytest.raises(TypeError, match="no name in an f-string"):
        f"{ADA} wins"


def test_no_sentence_is_made_where_nobody_looks():
    async def play(self, table):
        table.say("{missing}", other=1)
        await table.players[0].agrees("{missing}", other=1)

    run = Runner(Setting(script(play)(), ((0,), (1,))), Dealer(""))
    run.answer({0: 0})
    assert (run.scores, run.table.news) == ([0, 0], [])
    with pytest.raises(ValueError, match="no value named 'missing'"):
        Table(script(play), 2).scene()


def test_the_first_to_press_ends_a_race_and_a_time_out_presses_for_nobody():
    table = Table(Bluff, 3).answer("Ada", 6)
    assert table.options("Bo") == ["Me!", "Pass"]
    assert table.answer("Bo", "Pass").asked == ["Cy"]
    assert table.time_out().points == [6, 0, 0]
    die = table.scene("Bo").yours[0].known["dice"][0]
    table.answer("Bo", die % 6 + 1).answer("Ada", "Me!")
    assert (table.points, table.asked) == ([6 + 3, 0, 0], ["Cy"])
    verify(table.night)


def test_in_a_race_with_cards_of_ones_own_others_cannot_tell_who_has_any():
    async def play(self, table):
        cards = dict(zip(table.players, (["Nope"], [], ["Nope", "Yes"]), strict=True))
        player, card = await table.first([p.pick("Stop it?", cards[p]) for p in table.players])
        table.say("{player}: {card}", player=player, card=card)

    table = Table(script(play), 3)
    assert (table.asked, table.options("Bo")) == (["Ada", "Bo", "Cy"], ["Pass"])
    assert table.answer("Cy", "Yes").news == ["Cy: Yes"]


def test_an_answer_is_shown_to_all_unless_it_is_secret():
    async def play(self, table):
        ada, bo = table.players
        await ada.pick("Aloud?", ["open sesame", "b"])
        await ada.pick("In secret?", ["swordfish", "d"], secret=True)
        await bo.agrees("Ready?")

    table = Table(script(play), 2).answer("Ada", "open sesame").answer("Ada", "swordfish")
    assert [spot.label for spot in table.scene().reveals[-1].spots] == ["open sesame"]
    assert b"swordfish" not in msgspec.json.encode(table.night.view("Bo"))


def test_only_its_holder_sees_a_hand_and_everyone_its_size():
    table = Table(Court, 3)
    assert len(table.scene("Bo").yours[0].hand) == 2
    assert table.scene().marks == tuple((seat, ("2 cards",)) for seat in range(3))
    assert table.scene().shown == ("Deck: 9",)
    assert b"Duke" not in msgspec.json.encode(table.night.view().table)


def test_a_default_stands_in_for_a_late_answer_and_else_a_homie_does():
    async def play(self, table):
        ada, bo = table.players
        ada.score(await ada.pick("How many?", [1, 2], default=-5))
        bo.score(await bo.pick("How many?", [1, 2]))

    ada, bo = Table(script(play), 2).time_out().time_out().points
    assert (ada, bo in (1, 2)) == (-5, True)


def test_a_barred_option_is_refused():
    async def play(self, table):
        await table.players[0].pick("Which?", "abc", only="bc")

    with pytest.raises(nc.Refusal, match="not one of"):
        Table(script(play), 2).answer("Ada", "a")


def test_teams_take_turns_and_win_together():
    async def play(self, table):
        for player in table.turns(laps=1):
            await player.agrees("Ready?")
            table.say("{player}", player=player)
            player.score(int(player))

    table = Table(script(play, teams=["two-teams"]), 5)
    while table.asked:
        table.answer(table.asked[0], "Yes")
    assert table.news == ["Ada", "Cy", "Bo", "Di", "Ed"]
    assert table.night.view().table.places == (2, 2, 1, 1, 1)


def test_a_table_of_the_wrong_size_is_told_which_sizes_work():
    with pytest.raises(nc.Refusal, match="Trial takes 4, 6 or 8 players, and not 5"):
        Table(script(Bluff.play, seats=(4, 6, 8)), 5)


class Laps(Bluff):
    id = "laps"
    laps: Annotated[int, nc.house_rule("Laps", 1, 3)] = 2


def test_a_host_sets_a_house_rule_within_its_bounds():
    assert Table(Laps, 3, laps=3).scene().round == (1, 3)
    with pytest.raises(nc.Refusal, match="Laps must be"):
        Table(Laps, 3, laps=4)


def test_a_night_goes_on_alike_from_a_pickle_and_from_an_earlier_step():
    table = Table(Laps, 3).answer("Ada", 3)
    before, copy = table.night, pickle.loads(pickle.dumps(table.night))
    after = table.answer("Bo", "Me!").scene()
    for table.night in before, copy:
        assert table.answer("Bo", "Me!").scene() == after


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"seats": 4}, "seats must list the table sizes"),
        ({"play": lambda self, table: None}, "async def play"),
        ({"teams": "pairs"}, "teams must list"),
        ({"rules": "Be nice."}, "list of sentences"),
        ({"__annotations__": {"timer": int}, "timer": 9}, "timer is a setting"),
        ({"__annotations__": {"laps": int}}, "laps needs a default"),
    ],
)
def test_a_script_that_cannot_work_is_refused_with_the_cause(settings, cause):
    with pytest.raises(nc.Refusal, match=cause):
        nc.game_of(script(**{"play": Bluff.play, **settings}))


async def higher_or_lower(self, table):
    ada, bo = table.players
    own, other = table.roll(6, seen_by=ada), table.roll(6, seen_by=bo)
    higher = await ada.agrees("Is yours the higher?")
    ada.score(higher == (own.reveal() > other.reveal()))


def test_hard_finds_the_better_bet_from_its_own_die_and_cannot_know_the_other():
    game, bets = nc.game_of(script(higher_or_lower))(), {}
    for seed in range(24):
        state = begun(game, 2, seed)
        (prompt,), table = game.prompts(state), game.view(state, (0,))
        asked = nc.SeatPrompt(prompt.key, 0, prompt.kind, None, prompt.choices)
        die = table.scene.yours[0].known["dice"][0]
        bets.setdefault(die, set()).add(game.homies["hard"].answer(table, asked, bytes(16)).option)
    assert {die: bets[die] for die in (1, 2, 5, 6)} == {1: {1}, 2: {1}, 5: {0}, 6: {0}}
    assert all(len(options) == 1 for options in bets.values())


def test_a_seed_fixes_the_play_of_homies_that_search():
    def commands():
        table = Table("mia", 0, homies=("hard", "normal", "easy"), lives=1)
        return [record.command for record in table.night.records[1:]]

    assert len(commands()) > 4
    assert commands() == commands()


def test_hands_are_seen_by_whom_the_script_says():
    table = Table(Foreheads, 3)
    ada, bo = (table.scene(name).yours[0].hand for name in ("Ada", "Bo"))
    assert [text(tile) for tile in ada[::2]] == ["Bo's brow:", "Cy's brow:"]
    assert bo[:2] == ada[2:]
    assert bo[3] not in ada
    marks = [tiles[:3] + tiles[4:] for _, tiles in table.scene().marks]
    assert marks == [("Brow:", "?", "Row:", "Spare:", "?", "?")] * 3


def test_partners_see_each_others_hands():
    async def play(self, table):
        table.hands(table.deck(nc.cards()), 1, seen_by="team")
        await table.players[0].agrees("Ready?")

    table = Table(script(play, teams=["pairs"]), 4)
    own, label, partners = table.scene("Cy").yours[0].hand
    assert text(label) == "Di's hand:"
    assert table.scene("Di").yours[0].hand[::2] == (partners, own)


def test_laps_within_rounds_are_no_rounds_and_rounds_are_no_rule(monkeypatch):
    table = Table(Foreheads, 2)
    for name in "Ada", "Bo", "Ada":
        assert table.answer(name, "No").scene().round == (1, 2)
    assert table.answer("Bo", "No").scene().round == (2, 2)
    monkeypatch.setattr(Play, "rounds", lambda table, count: range(count))
    verify(table.night)


def test_any_pile_or_die_that_is_revealed_is_drawn_but_a_public_order_is_not():
    async def play(self, table):
        table.shuffled(table.players)
        table.deck(["Ace"]).turn()
        table.roll(1).reveal()
        await table.first([table.players[0].pick("Mine?", [])], "Who stops {x}?", x=7)

    scene = Table(script(play), 2).scene()
    assert [[spot.label for spot in one.spots] for one in scene.reveals] == [["Ace", "1"]]
    assert scene.headline == ("Who stops 7?",)


def test_only_an_open_or_announced_question_is_everyones_and_titles_its_reveal():
    async def play(self, table):
        ada = table.players[0]
        await ada.agrees("Do you play your {card}?", card="ace")
        await ada.agrees("Another {drink}?", drink="stout", open=True)
        table.announce("Will {who} stay?", who=ada)
        await ada.agrees("You hold an ace. Stay?")
        table.announce("What next?")
        await ada.agrees("Again?")

    table, seen = Table(script(play), 2), []
    for _ in range(3):
        asked = text(table.scene().headline)
        seen.append((asked, text(table.answer("Ada", "Yes").scene().reveals[-1].title)))
    assert seen == [("", ""), ("Another stout?",) * 2, ("Will Ada stay?",) * 2]


def test_a_card_is_peeked_at_and_swapped_by_its_place_and_all_lie_open_afterwards():
    table = Table(Memory, 2).answer("Ada", "Place 0").answer("Ada", "Yes")
    card, step = table.ask("Ada").about["card"], table.night.seq
    table.answer("Ada", "OK").answer("Bo", "Place 0").answer("Bo", "No")
    assert table.news == ["Ada: Place 0", "Ada: Yes", "Bo: Place 0", "Bo: No"]
    assert table.night.open_view().table.scene.marks[0] == (0, ("Row:", "?", "?", "?"))
    early = table.night.submit("Ada", {"type": "end"})
    assert early.replay("Bo", step, "all").table.scene.marks[0][1][1] == f"{card}"
    assert "?" not in early.replay("Bo", None, "all").table.scene.marks[0][1]
    while table.asked:
        table.answer(table.asked[0], table.options(table.asked[0])[0])
    assert (table.points[1], table.news[-1]) == (card, f"Bo shows {card}.")
    assert table.night.replay("Bo", step, "all").table.scene.marks[0][1][1] == f"{card}"
    assert table.night.replay("Bo", step, 1).table.scene.marks[0][1][1] == "?"


def test_a_move_that_the_script_tells_is_not_told_twice():
    assert Table(Bluff, 3).answer("Ada", 4).news == ["Ada claims a 4."]


def test_a_normal_homie_that_is_not_paying_attention_misses_a_race():
    table = Table(Bluff, 3).answer("Ada", 6)
    view, homie = table.night.view("Bo"), table.night.state.game.homies["normal"]
    answers = {homie.answer(view.table, view.prompts[0], bytes([255, *[n] * 15])) for n in range(9)}
    assert answers == {view.prompts[0].choices[-1]}
