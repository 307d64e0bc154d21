"""What rules version 3 changes at the ends of questions and nights, and what it leaves alone."""

import pytest
from msgspec.structs import replace

from nightcap_core import Night, Place, Refusal, find_game
from nightcap_core.games.beer_run import BeerRun3, BeerRunMini3
from nightcap_core.games.beer_run.model import events as e
from nightcap_core.games.beer_run.rulebooks.v3 import V3
from nightcap_replays import verify
from tests.core.beer_run.tables import HOST, Table
from tests.core.nights import refused


def turns(table):
    events = [event for record in table.night.records for event in record.events]
    return [event.team for event in events if isinstance(event, e.TurnEnded)]


def two_teams_on(game="beer-run"):
    return Table(game).play_to(lambda now: len(now.run.colours) == 2)


def test_last_orders_let_the_round_be_played_to_its_end():
    table = two_teams_on()
    prompt = table.prompt
    view = table.command("last_call").view
    assert (table.prompt, view.closing, view.last_call, view.rounds) == (prompt, False, True, 1)
    with refused("closing", "last round already"):
        table.command("last_call")
    table.play_to(lambda now: now.view.closing)
    assert (turns(table), table.view.last.purpose) == ([0, 1, 2, 3], "round")
    verify(table.answer("confirm").night)


@pytest.mark.parametrize("game", ["beer-run", "beer-run-mini", "beer-run-party"])
def test_last_orders_between_rounds_close_at_once(game):
    table = Table(game, remote=True).play_to(lambda now: now.run.round == 2)
    assert table.command("last_call").view.closing


def test_last_orders_stop_version_2_where_it_stands():
    assert two_teams_on("beer-run/2").command("last_call").view.closing


@pytest.mark.parametrize("when", [lambda now: True, lambda now: now.view.closing])
def test_playing_on_takes_back_the_last_round(when):
    table = two_teams_on().command("last_call").play_to(when).command("play_on")
    table.play_to(lambda now: now.run.round == 2)
    assert (table.view.rounds, table.view.last_call) == (15, False)


def test_a_corrected_result_does_not_cut_the_last_round_short():
    table = Table().play_to(lambda now: now.run.round == 2 and len(now.run.colours) == 2)
    table.command("last_call").command("take_back").answer("autopilot")
    assert turns(table.play_to(lambda now: now.view.closing)) == [0, 1, 2, 3] * 2


def typing(game="beer-run-party"):
    return Table(game).command("redraw", card="drunkagories").answer("play", form="phone")


@pytest.mark.parametrize("game", ["beer-run-party", "beer-run-party/2"])
@pytest.mark.parametrize("kind", ["move_on", "skip", "redraw"])
def test_a_command_for_a_question_that_has_closed_changes_nothing(game, kind):
    table = typing(game)
    question = table.view.question
    for seat, text in enumerate(["ale", "stout", "lager", "mead"]):
        assert table.view.question == question
        table.answer("say", seat, text=text)
    with refused("question_closed", "nothing was changed"):
        table.command(kind, question=question)
    verify(table.command(kind, question=table.view.question).night)


def test_only_version_3_needs_the_question_named():
    with refused("question_needed", "table.question"):
        typing().command("move_on")
    assert typing("beer-run-party/2").command("move_on").events(e.MovedOn) == [e.MovedOn(4)]


@pytest.mark.parametrize(("game", "grace"), [("beer-run-party", 5), ("beer-run-party/2", 0)])
def test_a_typed_answer_has_time_to_arrive(game, grace):
    table = typing(game)
    assert (table.night.due, table.view.grace) == (1000 * (2 * 30 + grace), grace)
    table.answer("say", 0, text="ale").answer("say", 1, text="stout").move_on()
    assert (table.night.due, table.view.grace) == (30_000, 0)


def test_an_answer_that_never_came_is_called_that():
    others = [card for card in V3.cards if card != "guess-who"]
    table = Table("beer-run-mini", timer=10, removed=others, piles=["free-for-all"]).on_phones()
    for seat in range(3):
        table.answer("say", seat, text=f"Answer {seat}")
    table.night = table.night.advance(table.night.due)
    assert table.night.records[-1].command.text == ""
    assert ("Someone wrote (no answer).",) in table.view.minigame.scene.news


PACK = {"name": "Ours", "question": [{"game": "guess-who", "text": "Who is late?"}]}
EVERYWHERE = {"drinks": "soft", "sips": {"red": 1, "blue": 2, "lost": 0}, "remote": True}
OF_TEAMS = {"pack": PACK, "removed": ["medusa"], "supplies": ["cups"], "complex": True}


def went_on(night, *games):
    """Each game but the last is ended in its lobby, as "Other game" does."""
    for game in games:
        night = night.submit(HOST, {"type": "end"}).rematch(HOST, game=find_game(game))
        verify(night)
    return night


@pytest.mark.parametrize(
    "evening",
    [
        "beer-run beer-run-mini",
        "beer-run-mini beer-run",
        "beer-run/2 beer-run-party",
        "beer-run beer-run-party beer-run-mini",
        "beer-run-mini drink-exchange beer-run",
        "beer-run drink-exchange drink-exchange beer-run",
    ],
)
def test_the_next_game_keeps_the_pack_the_filters_and_the_drinks(evening):
    first, *later = evening.split()
    night = Table(first, **EVERYWHERE, **OF_TEAMS).night
    chosen, kept = night.state.options, went_on(night, *later).state.options
    for name in EVERYWHERE if "party" in later[-1] else EVERYWHERE | OF_TEAMS:
        assert getattr(kept, name) == getattr(chosen, name)


def test_what_a_later_lobby_changes_holds_from_then_on():
    mini = went_on(Table(drinks="on", pack=PACK).night, "beer-run-mini")
    mini = mini.submit(HOST, {"type": "set_options", "options": {"drinks": "soft", "pack": None}})
    for games in ["beer-run-mini"], ["drink-exchange", "beer-run"]:
        kept = went_on(mini, *games).state.options
        assert (kept.drinks, kept.pack) == ("soft", None)


def commands(game, **options):
    places = [Place(level, homie=level) for level in ("learned", "hard", "learned", "easy")]
    night = Night.open(game, HOST, places, seed="alike", options=options)
    night = night.submit(HOST, {"type": "start"})
    while not night.over:
        night = night.advance()
    return [record.command for record in night.records[1:]]


@pytest.mark.parametrize(
    ("game", "options"),
    [("beer-run", {"board": "crawl"}), ("beer-run-mini", {}), ("beer-run-party", {"style": "fun"})],
)
def test_learned_plays_version_3_as_it_does_version_2(game, options):
    now, before = (commands(find_game(f"{game}/{n}"), rounds=6, **options) for n in (3, 2))
    assert now == before


def variant(base, **changes):
    return type("Variant", (base,), {"id": "variant", "rulebook": replace(V3, **changes)})()


def test_learned_plays_a_variant_by_its_policies():
    assert commands(variant(BeerRunMini3, beer_price=15)) == commands(BeerRunMini3())


@pytest.mark.parametrize(("price", "can_buy"), [(10, 1), (11, 0)])
def test_a_variants_encoding_goes_by_its_numbers(price, can_buy):
    game = variant(BeerRun3, beer_price=price)
    view = Night.open(game, HOST, [Place("Ada", HOST)]).submit(HOST, {"type": "start"}).view(HOST)
    encoding = game.encoding()
    seen = encoding.observe(view.table, 0, view.prompts[0])
    assert seen[encoding.features.index("own.can_buy")] == can_buy


def test_a_variant_that_the_encodings_do_not_fit_says_why():
    with pytest.raises(Refusal, match="actions for 3 beers, and not for 4"):
        variant(BeerRun3, beers=4).encoding()
    longer = replace(V3.minigames["medusa"], rounds=9)
    game = variant(BeerRunMini3, minigames={**V3.minigames, "medusa": longer})
    assert game.encoding(card="medusa").observer.script == longer
