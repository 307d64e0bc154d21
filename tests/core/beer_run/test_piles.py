import json
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from nightcap_core import Night, Place, Refusal, Script, find_game
from nightcap_core.games.beer_run.model.cards import PILES
from nightcap_core.games.beer_run.model.options import FullOptions
from nightcap_core.games.beer_run.rulebooks.v1 import V1
from nightcap_core.games.beer_run.rules.piles import playable
from nightcap_replays.log import logfile
from tests.core.beer_run.tables import HOST, Table, cards_drawn

PACK = (Path(__file__).parents[3] / "examples/pack.toml").read_text(encoding="utf-8")


def drawn(pile, draws=30, game="beer-run-mini", **options):
    table = Table(game, piles=[pile], **options)
    for _ in range(draws - 1):
        table.command("redraw")
    return cards_drawn(table.night)


def warnings(game="beer-run", people=4, **options):
    places = [Place("Guest", f"guest-{n}") for n in range(people)]
    return Night.open(find_game(game), HOST, places, options=options).view().warnings


@pytest.mark.parametrize(("pile", "named"), list(zip(PILES, [15, 15, 8, 4], strict=True)))
def test_no_card_repeats_until_its_pile_and_its_random_card_are_used_up(pile, named):
    slots = [one.slot for one in drawn(pile, 2 * named + 2, complex=True)]
    assert len(set(slots[: named + 1])) == len(set(slots[named + 1 :])) == named + 1
    assert "random" in slots
    assert slots[named] != slots[named + 1]


@pytest.mark.parametrize(("pile", "least"), list(zip(PILES, [5, 5, 3, 2], strict=True)))
def test_homies_leave_enough_cards(pile, least):
    assert len(playable(V1, pile, FullOptions(), "homies")) >= least


def test_filters():
    cards = drawn("free-for-all", supplies=["paper"], removed=["medusa"])
    assert not any(V1.cards[one.card].complex or one.card == "medusa" for one in cards)
    on_the_table = [V1.cards[one.card] for one in cards if "table" in one.forms]
    assert on_the_table
    assert {supply for card in on_the_table for supply in card.supplies} <= {"paper"}


@pytest.mark.parametrize("options", [{"people": 2}, {"people": 3}, {"remote": True}])
def test_nothing_physical_with_a_homie_or_in_remote_play(options):
    cards = drawn("two-vs-two", complex=True, **options)
    assert {one.forms for one in cards} == {("phone",)}
    assert any(V1.cards[one.card].people_only for one in cards) == (options != {"people": 2})


def test_an_emptied_pile_is_announced_and_no_removed_card_is_dealt():
    removed = [card.id for card in V1.cards.values() if "one-vs-one" in card.piles]
    assert warnings() == ()
    assert any("No one-vs-one card is left" in text for text in warnings(removed=removed))
    assert {one.card for one in drawn("one-vs-one", 5, removed=removed)} == {"high-roll"}
    before = drawn("one-vs-one", 5, "beer-run-mini/1", removed=removed)
    assert all(V1.cards[one.card].house for one in before)


@pytest.mark.parametrize("pile", PILES)
def test_the_stand_in_plays_any_sides(pile):
    table = Table("beer-run-mini", piles=[pile], removed=list(V1.cards), rounds=1)
    last = table.on_phones().play_to(lambda now: now.view.closing).view.last
    assert (last.card.id, len(last.result.places)) == ("high-roll", len(last.sides))


def test_an_open_card_that_is_removed_gives_way_to_another():
    table = Table("beer-run-mini")
    card = table.view.minigame.card.id
    assert table.command("set_options", options={"removed": [card]}).view.minigame.card.id != card


def test_a_large_party_picks_its_next_game():
    table = Table("beer-run-party", remote=True)
    assert len(table.view.minigame.to_pick) == 7
    for card in table.view.minigame.to_pick:
        assert table.command("redraw", card=card).view.minigame.card.id == card
    with pytest.raises(Refusal, match=r"cannot play 'flip-cup'\. Choose from: around-the-world"):
        table.command("redraw", card="flip-cup")
    with pytest.raises(Refusal, match="Only a large party"):
        Table("beer-run-mini").command("redraw", card="claps")


def test_a_large_party_keeps_all_its_ten_unless_it_is_remote():
    table = Table("beer-run-party")
    for _ in range(9):
        table.command("redraw")
    assert len({one.card for one in cards_drawn(table.night)}) == 10
    (warning,) = warnings("beer-run-party", remote=True)
    assert all(title in warning for title in ("Flip Cup", "Airplane Mode", "Balance Cup"))


def test_a_pack_is_played_and_pinned_in_the_log_but_not_sent_with_every_view():
    pack = msgspec.to_builtins(find_game("beer-run").read_pack(PACK))
    table = Table("beer-run-mini", piles=["one-vs-one"], pack=pack)
    while table.view.minigame.card.title != "Café Stare":
        table.command("redraw")
    assert msgspec.to_builtins(table.night.view().options.pack) == {
        "name": "Kitchen table",
        "card": (),
        "drunk": (),
        "question": (),
    }
    log = logfile.dump("night", [msgspec.json.encode(record) for record in table.night.records])
    assert json.loads(log.splitlines()[1])["events"][0]["options"]["pack"]["card"][0]["rules"]
    assert (
        logfile.load(log).night.view().table.minigame.card.table[1] == "Whoever laughs first loses."
    )


def test_a_card_that_asks_for_a_drawing_is_told_that_it_cannot():
    class Doodle(Script, frozen=True):
        async def play(self, table):
            await table.players[0].sketch("Draw a cat")

    table = Table("beer-run-mini", piles=["free-for-all"])
    rules = table.run.rules
    table.given(rules=replace(rules, minigames=dict.fromkeys(rules.cards, Doodle())))
    with pytest.raises(Exception, match="cannot ask for a drawing"):
        table.command("redraw").on_phones().prompt  # noqa: B018
