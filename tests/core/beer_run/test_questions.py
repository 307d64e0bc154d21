"""The question games: their decks, benched partners, and typed answers."""

import hashlib

import msgspec
import pytest

from nightcap_core import Refusal, find_game
from nightcap_core.games.beer_run.model import events as e
from nightcap_core.games.beer_run.model.packs import QUESTION_GAMES
from nightcap_core.games.beer_run.rulebooks.v2 import V2
from nightcap_core.script.text.spelling import AnyScript
from nightcap_replays import verify
from tests.core.beer_run.tables import HOST, Table

DECKS = {card: V2.minigames[card].content for card in QUESTION_GAMES}
DECKS["drunkagories-crowd"] = V2.minigames["drunkagories"].content_for(crowd=True)


def only(card, people=4, **options):
    others = [one for one in V2.cards if one != card]
    piles = V2.cards[card].piles[:1]
    return Table("beer-run-mini", people, piles=piles, removed=others, **options)


def dealt(table, games):
    questions = []
    for _ in range(games):
        questions += table.on_phones().events(e.QuestionsDealt)[0].questions
        table.command("skip")
    return questions


def test_each_deck_has_150_questions():
    assert {card for card, script in V2.minigames.items() if script.content} == {*QUESTION_GAMES}
    every = [question for deck in DECKS.values() for question in deck]
    assert len(set(every)) == len(every)
    assert min(map(len, DECKS.values())) >= 150


def test_no_question_repeats_in_an_evening_whatever_is_played_between():
    table = only("back-to-back")
    options = msgspec.to_builtins(table.night.state.options)
    questions = dealt(table, 16)
    between = table.command("end").night.rematch(HOST, game=find_game("drink-exchange"))
    between = between.submit(HOST, {"type": "end"})
    del options["heard"]
    table.night = between.rematch(HOST, game=find_game("beer-run-mini"), options=options)
    assert table.night.view().options.heard == ()
    questions += dealt(table.command("start"), 17)
    size = len(DECKS["back-to-back"])
    assert len(set(questions[:size])) == size
    assert questions[size:] == questions[: len(questions) - size]
    verify(table.night)


def test_a_packs_questions_come_first():
    pack = {"question": [{"game": "guess-who", "text": "Who is late?"}]}
    table = only("guess-who", pack=pack)
    first, *rest = dealt(table, 2)
    assert (first, set(rest) <= set(DECKS["guess-who"])) == ("Who is late?", True)
    with pytest.raises(Refusal, match="takes no pack's questions"):
        Table("beer-run-mini/1", pack=pack)


@pytest.mark.parametrize("card", QUESTION_GAMES)
@pytest.mark.parametrize("people", [5, 8])
def test_benched_partners_play_too(card, people):
    table = only(card, people, rounds=1).on_phones().play_to(lambda now: now.view.closing)
    table.mark = 0
    assert {one.seat for one in table.events(e.Answered)} == set(range(people))
    verify(table.night)


def test_partners_go_back_to_the_bench_for_another_card():
    table = only("guess-who", 6).on_phones()
    assert table.view.minigame.players == ((0, 4), (1, 5), (2,), (3,))
    assert table.command("redraw").view.minigame.players == ((0,), (1,), (2,), (3,))


def test_a_question_game_gives_way_when_a_homie_takes_a_seat():
    table = only("the-truth-lies").on_phones()
    (teller,) = table.view.minigame.players[0]
    table.command("set_autopilot", seat=teller, on=True)
    assert (table.view.minigame.sitting_out, table.view.minigame.step) == ((teller,), "intro")


def test_a_benched_partner_cannot_cancel_it_that_way():
    table = only("drunkagories", 5).on_phones().command("set_autopilot", seat=4, on=True)
    assert (table.view.minigame.card.id, table.view.minigame.step) == ("drunkagories", "phone")


def test_the_host_hides_an_answer_and_the_game_goes_on():
    table = only("guess-who", rounds=1).on_phones().answer("say", 1, text="Something rude")
    with pytest.raises(Refusal, match="Nobody typed that"):
        table.command("hide", text="Something rude")
    for seat in 0, 2, 3:
        table.answer("say", seat, text=f"Answer {seat}")

    def shown():
        return msgspec.json.encode(table.night.view(HOST)).decode()

    assert "Something rude" in shown()
    with pytest.raises(Refusal, match="Only the host"):
        table.command("hide", "guest-2", text="Something rude")
    prompts = table.night.state.prompts
    assert table.command("hide", text="Something rude").night.state.prompts == prompts
    assert ("Something rude" in shown(), "(hidden)" in shown()) == (False, True)
    table.play_to(lambda now: now.view.closing).command("hide", text="Answer 2")
    assert not any(text in shown() for text in ("Something rude", "Answer 2"))
    verify(table.night)


@pytest.mark.parametrize(
    "spellings",
    [
        "Weißwurst|Weisswurst|WEIẞWURST",
        "Żubr|żubr|zubr|Z\u0307ubr",
        "İnek|inek|INEK|\u0131nek",
        "\uff2c\uff29\uff2d\uff25|The\u3000Limes!|\U0001d425ime|li\u200bme",
        "Łódź|lodz",
        "أسد|اسد",
        "à la carte|a la carte",
        "A-Team|the A Team",
        *("glass|glasses", "tomato|tomatoes", "horse|horses", "berry|berries", "pie|pies"),
        "œuf|OEUF",
        "\u039f\u0394\u039f\u03a3|\u03bf\u03b4\u03cc\u03c2",
        "Ёлка|елка",
        "ﾋﾞｰﾙ|ビール|ヒ\u3099ール。",
        "맥주|\u1106\u1162\u11a8\u110c\u116e",
        "בִּירָה|בירה!",
        "قَهْوَة؟|قهوة",
        "ᲚᲣᲓᲘ|ლუდი",
        "🍋|🍋\ufe0f",
    ],
)
def test_typed_answers_are_judged_alike_in_any_script(spellings):
    (gist,) = set(map(AnyScript().gist, spellings.split("|")))
    assert gist


@pytest.mark.parametrize(
    "words", ["ビル|ヒル", "काम|कम", "柠檬|青柠", "🍋|🍊", "ant|t", "plan|plane"]
)
def test_different_words_stay_different(words):
    assert len(set(map(AnyScript().gist, words.split("|")))) == 2


def test_every_python_judges_every_character_alike():
    planes = "".join(chr(code) for code in range(0x20000) if not 0xD800 <= code < 0xE000)
    judged = AnyScript().letters(planes).encode()
    assert hashlib.sha256(judged).hexdigest()[:16] == "91ec343809382ae2"
