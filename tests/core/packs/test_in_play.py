"""A host's own questions, from the preview to the table and through the evening."""

import msgspec
import pytest

import nightcap_core as nc
from nightcap_core.packs.preview import Hints
from nightcap_replays import verify
from tests.core.beer_run.tables import HOST
from tests.core.beer_run.tables import Table as RunTable
from tests.core.script.tables import SHIPPED, Table, random_game, text

WHOLE = "Wer von euch {schnarcht}, und wie?"
FRAMES = {
    "back-to-back": "Which of you snores?",
    "drunkagories": "Name snores that nobody else will.",
    "the-truth-lies": "Write something true about snores.",
}
QUIZ = "".join(f"Is it {n}?\tYes\n" for n in range(5))


def option(rules, sheet, **hints):
    return msgspec.to_builtins(nc.find_game(rules).preview_pack(sheet, Hints(**hints)).settled())


@pytest.mark.parametrize(
    "game", [one for one in SHIPPED if one.private_options], ids=lambda g: g.id
)
def test_no_words_stand_before_a_hosts_question_in_any_script(game):
    sheet = f"{WHOLE}\tJa" if game.id in ("pub-quiz", "tall-tales") else WHOLE
    states = random_game(game, max(4, game.min_seats), "seed", pack=game.read_pack(sheet))
    parts = [
        part for state in states for part in game.view(state, range(state.players)).scene.yours
    ]
    asked = {text(part.ask.question) for part in parts if part.ask}
    own = [one for one in asked if WHOLE in one]
    assert own
    assert all(one.startswith(WHOLE) and "??" not in one for one in own), own


def first_asked(rules, card, pack):
    cards = nc.find_game(rules).rulebook.cards
    others = [one for one in cards if one != card]
    table = RunTable(rules, piles=cards[card].piles[:1], removed=others, pack=pack).on_phones()
    return asked_at(table)


def asked_at(table):
    guest = table.night.state.seats[table.prompt.seats[0]].guest
    return text(table.night.view(guest).table.minigame.scene.yours[0].ask.question)


@pytest.mark.parametrize("card", FRAMES)
def test_beer_run_asks_a_sentence_whole_and_a_released_packs_words_in_their_frame(card):
    def asked(rules, written):
        toml = f'[[question]]\ngame = "{card}"\ntext = "{written}"'
        (shown,) = nc.find_game(rules).preview_pack(toml, Hints()).questions
        found = first_asked(rules, card, option(rules, toml))
        assert found.startswith(shown.text)
        return found

    assert asked("beer-run-mini", "snores") == asked("beer-run-mini/2", "snores") == FRAMES[card]
    assert asked("beer-run-mini", WHOLE).startswith(WHOLE)
    assert asked("beer-run-mini/2", WHOLE) == FRAMES[card].replace("snores", WHOLE)
    listed = option("beer-run-mini", "wer schnarcht", game=card)
    assert first_asked("beer-run-mini", card, listed).startswith("wer schnarcht")
    with pytest.raises(nc.Refusal, match="takes no whole sentences"):
        RunTable("beer-run-mini/2", pack=listed)


def test_a_large_party_takes_questions_from_version_3_on():
    pack = option("beer-run-party", WHOLE)
    table = RunTable("beer-run-party", 9, pack=pack).command("redraw", card="drunkagories")
    assert asked_at(table.on_phones()) == WHOLE
    assert table.night.view().options.pack.question == ()
    verify(table.night)
    with pytest.raises(nc.Refusal, match="pack"):
        RunTable("beer-run-party/2", pack=pack)
    other = {"pack": option("beer-run", WHOLE, game="guess-who")}
    night = nc.Night.open(
        nc.find_game("beer-run-party"), HOST, [nc.Place("Ada", HOST)], options=other
    )
    assert "At this party, the pack loses its questions for Guess Who." in night.view().warnings


def test_a_quiz_is_asked_in_order_and_goes_on_after_other_games():
    def asked(table):
        question = text(table.ask("Ada").question)
        table.answer("Ada", "Yes").answer("Bo", "No")
        return question[:8]

    table = Table("pub-quiz", 2, rounds=2, pack=option("pub-quiz", QUIZ))
    assert [asked(table), asked(table)] == ["Is it 0?", "Is it 1?"]
    for game in "tall-tales", "beer-run":
        between = table.night.rematch("Ada", game=nc.find_game(game))
        assert between.state.options.pack is None
        table.night = between.submit("Ada", {"type": "end"})
    back = table.night.rematch("Ada", game=nc.find_game("pub-quiz"))
    assert back.view().options.rounds == 2
    assert "Tonight has had 2 of the host's 5 questions" in back.view().warnings[0]
    table.night = back.submit("Ada", {"type": "start"})
    assert [asked(table), asked(table)] == ["Is it 2?", "Is it 3?"]


def test_questions_that_were_taken_out_do_not_come_back():
    places, options = [nc.Place("Ada", "Ada")], {"pack": option("pub-quiz", QUIZ)}
    night = nc.Night.open(nc.find_game("pub-quiz"), "Ada", places, options=options)
    for game in "mia", "pub-quiz", "mia", "pub-quiz":
        night = night.submit("Ada", {"type": "end"}).rematch("Ada", game=nc.find_game(game))
        had = getattr(night.state.options, "pack", None)
        if had:
            night = night.submit("Ada", {"type": "set_options", "options": {"pack": None}})
    assert had is None


@pytest.mark.parametrize(
    "toml",
    [
        '[["question"]]\n"game" = "guess-who"\n"text" = "Why?"',
        "[['question']]\n'game'='guess-who'\n'text'='Why?'",
        '[[\tquestion\t]]\ngame\t=\t"guess-who"\ntext\t=\t"Why?"',
        '# Mine\n"question" = [{game = "guess-who", text = "Why?"}]',
    ],
)
def test_a_pack_with_quoted_keys_or_tabs_is_not_taken_for_a_sheet(toml):
    assert option("beer-run", toml)["question"] == ({"game": "guess-who", "text": "Why?"},)
