"""The sentence and the example that open each script and each card."""

import re

import msgspec
import pytest

import nightcap_core as nc
from nightcap_core.games.beer_run.first_edition import questions as first_lists
from nightcap_core.games.minigames.alphabet_scramble import AlphabetScramble
from nightcap_core.registry import all_games, is_plugin
from nightcap_core.script.game.lesson import in_brief
from nightcap_core.script.kit.content import text_of
from tests.core.script.scripts import Bluff, Court

GAMES = [game for game in all_games() if not is_plugin(game)]
BEER_RUNS = [game for game in GAMES if game.id == "beer-run"]
SCRIPTS = {
    type(script): script
    for script in (
        *(game.rulebook for game in GAMES if hasattr(game, "script")),
        *(script for game in BEER_RUNS for script in game.rulebook.minigames.values()),
    )
}
FORMS = [
    pytest.param(script, line_up, id=f"{kind.__name__}-{line_up}")
    for kind, script in SCRIPTS.items()
    for line_up in (
        *script.teams,
        *["duel"] * (2 in script.seats),
        *["crowd"] * bool(script.crowd_from),
    )
]
# To say how one scores is not enough.
WINNING = re.compile(r" wins?\b(?! (its|their) points)")


def lesson(script, line_up="alone"):
    return nc.game_of(script)().lesson("", line_up)


def words(example):
    return msgspec.json.encode(example).decode()


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=[kind.__name__ for kind in SCRIPTS])
def test_every_script_says_who_wins_in_one_sentence_of_twenty_words_at_most(script):
    assert script.opening
    for sentence in filter(None, (script.opening, script.crowd_opening)):
        assert len(sentence.split()) <= 20, sentence
        assert sentence.index(".") == len(sentence) - 1, sentence
        assert WINNING.search(sentence), sentence


@pytest.mark.parametrize("game", BEER_RUNS, ids=lambda game: game.rules)
def test_every_card_says_how_it_is_won_in_the_room_in_twenty_words(game, monkeypatch):
    monkeypatch.setattr("nightcap_core.script.game.lesson.best_stretch", lambda _: ())
    for card in game.rulebook.cards.values():
        for line_up in "alone", "crowd":
            found = game.lesson(card.id, line_up)
            assert 0 < len(found.at_the_table.split()) <= 20, card.id
            assert WINNING.search(found.at_the_table), card.id
            assert bool(found.sentence) == bool(card.phone), card.id
    assert game.lesson("pack-1", "alone") is None


@pytest.mark.parametrize(("script", "line_up"), FORMS)
def test_every_example_asks_something_and_ends_with_a_score_or_an_outcome(script, line_up):
    example = lesson(type(script), line_up).example
    first, *_, last = example.frames
    assert len(example.frames) <= 4
    assert first.seat is not None
    assert first.scene.headline
    assert last.seat is None
    assert any(move.gain or move.mark for move in last.scene.picture.moves)
    assert "A question" not in words(example)


def test_an_example_is_of_the_line_up_that_is_asked_for_and_always_the_same():
    game = nc.find_game("high-roll")
    sides = {
        one: game.lesson("", one).example.sides for one in ("duel", "pairs", "one-against-all")
    }
    assert sides == {
        "duel": ((0,), (1,)),
        "pairs": ((0, 1), (2, 3)),
        "one-against-all": ((0,), (1, 2)),
    }
    assert game.lesson("", "duel") == game.lesson("", "duel")
    fingers = nc.find_game("fingers")
    assert fingers.lesson("", "crowd").sentence == fingers.script.crowd_opening


def test_no_example_has_a_question_that_a_night_could_ask():
    lists = first_lists.WHICH_OF_YOU + first_lists.NARROW + first_lists.BROAD + first_lists.PERSONAL
    asking = [script for script in SCRIPTS.values() if len(script.content)]
    assert len(asking) >= 7
    for script in asking:
        real = {*lists, *map(text_of, (*script.content_for(False), *script.content_for(True)))}
        assert script.sample_questions
        assert real.isdisjoint(map(text_of, script.sample_questions))
    scramble = AlphabetScramble()
    letters = sorted("".join(lesson(AlphabetScramble).example.frames[0].scene.shown).lower())
    assert len(letters) == 8
    assert letters not in map(sorted, scramble.words.whole())


@pytest.mark.parametrize("script", [Bluff, Court])
def test_a_script_with_no_code_for_it_gets_its_pitch_and_an_example(script):
    found = lesson(script)
    assert found.sentence == nc.game_of(script).pitch
    assert found.example.frames[-1].scene.picture


class Riddle(nc.Message, frozen=True):
    text: str
    answer: str
    wrong: tuple[str, ...]


class Riddles(nc.Script):
    """Pick the answer."""

    id, title, seats = "riddles", "Riddles", range(2, 5)
    content = (Riddle("What has a neck and no head?", "A bottle", ("A goose",)),)

    async def play(self, table):
        riddle = table.question()
        options = [riddle.answer, *riddle.wrong]
        votes = await table.vote(table.players, riddle.text, options, right=riddle.answer)
        for player, vote in votes.items():
            player.score(int(vote == riddle.answer))


class Fussy(Riddles):
    async def play(self, table):
        assert table.question() in self.content


def test_without_samples_a_scripts_questions_are_blanked():
    shown = words(lesson(Riddles).example)
    assert "A question" in shown
    assert not any(secret in shown for secret in ("neck", "bottle", "goose"))


def test_a_script_that_cannot_play_on_a_blank_opens_with_its_sentence_alone():
    assert lesson(Fussy).example is None


def test_a_long_pitch_is_cut_to_whole_sentences_or_else_to_twenty_words():
    assert in_brief("Be quick. " + "Very " * 20 + "quick.") == "Be quick."
    assert in_brief("very " * 30) == "very " * 19 + "very…"
