import io
import zipfile
from pathlib import Path

import pytest

from nightcap_core import Refusal, find_game
from nightcap_replays import Unreadable
from nightcap_replays.text_files import decoded

PACK = (Path(__file__).parents[3] / "examples/pack.toml").read_text(encoding="utf-8")
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def read_pack(text):
    return find_game("beer-run").read_pack(text)


def dotted(parts):
    return ".".join("a" * parts)


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", " \t\n"])
def test_a_pack_reads_the_same_however_it_was_saved(encoding, newline):
    text, warning = decoded(PACK.replace("\n", newline).encode(encoding))
    pack = read_pack(text)
    assert pack == read_pack(PACK)
    assert (pack.card[1].title, len(pack.card[0].rules)) == ("Café Stare", 3)
    assert (warning is not None) == (encoding == "cp1252")


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("name", ["Weißbier", "烦季儡枷" * 3, "ნანა", "שלום!", "🍻🍻🍻", "Żubr"])
def test_a_pack_reads_with_a_few_letters_of_any_script(encoding, name):
    text, warning = decoded(PACK.replace("Kitchen table", name).encode(encoding))
    assert (read_pack(text).name, warning) == (name, None)


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("title", ["Hi", "É", "5 €", "¡Olé!"])
def test_the_shortest_pack_reads(encoding, title):
    text, _ = decoded(f'# {"=" * 99}\n[[drunk]]\ntitle="{title}"\ntext="x"'.encode(encoding))
    assert read_pack(text).drunk[0].title == title


def test_utf_16_that_was_read_back_to_front_is_told_to_be_saved_again():
    with pytest.raises(Refusal, match="Save it as plain text, in UTF-8"):
        read_pack(PACK.replace("é", "e").encode("utf-16-le").decode("utf-16-be"))


@pytest.mark.parametrize(("old", "new"), [("\xe9", "e\u0301"), (" ", "\xa0")])
def test_separate_accents_and_no_break_spaces_read_the_same(old, new):
    assert read_pack(PACK.replace(old, new)) == read_pack(PACK)


def test_texts_keep_their_dots_and_cards_may_stand_on_one_long_line():
    cards = ", ".join(['{title = "Wait... {what}?", text = "1.5 sips. “Cheers!”"}'] * 100)
    pack = read_pack(f"drunk = [{cards}]")
    assert [(card.title, card.text) for card in pack.drunk] == [
        ("Wait... {what}?", "1.5 sips. “Cheers!”")
    ] * 100


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"Washing Up"', '"Dishes”', "line 19, .*straight quotes"),
        ('"Washing Up"', "„Dishes“", "line 19, .*straight quotes"),
        ('"""', "“””", "line 7, .*straight quotes"),
        ('wins.\n"""', "wins.", 'line 7, .*must end with """'),
        ('"Washing Up"', "Dishes", "line 19, .*Put a text in quotes"),
        ('"Washing Up"', '"The "big" one"', "line 19, .*a quote inside"),
        ('"Washing Up"', '"Washing\nUp"', "line 20, .*several lines"),
        ('"Washing Up"', '"\\o/"', "line 19, .*backslash twice"),
        ('"Washing Up"', f'"{"x" * 61}"', "line 19, .*at most 60 characters"),
        ("-4", "\u20134", "line 21, .*plain hyphen"),
        ("-4", "1.5", "line 21, .*whole number"),
        ("-4", '"4"', "line 21, .*Expected a whole number, got a text"),
        ("-4", "-400", "line 21, .*at least -50"),
        ("coins =", "coins:", "line 21, .*Write a field as"),
        ("coins =", "coin =", "line 21, .*no such field as `coin`"),
        ("true", "Yes", "line 26, .*true or false"),
        ("[[drunk]]", "[drunk]", "line 18, .*double brackets"),
        ('[[drunk]]\ntitle = "W', '[drunk]\ntitle = "W', "line 18, .*double brackets"),
        (PACK, '\n[card]\ntitle = "Dishes"', "line 2, .*double brackets"),
        ("[[card]]", "[[cards]]", "line 3, .*no such field as `cards`"),
        ('[[drunk]]\ntitle = "I', 'title = "I', "line 23, .*given twice"),
        ('eye.",', 'eye."', "line 16, .*Write a list as"),
        ('"one-vs-one"', '"duel"', "line 15, .*no 'duel'. Choose from: .*one-vs-one"),
        ('title = "Café Stare"', "", "line 13, .*It has no `title`"),
        ('"Spoon Relay"', '" "', "number 1 has an empty text"),
        ('"Spoon Relay"', '"\\u001b[2J"', "control character"),
        ('"guess-who"', '"quiz"', "line 37, .*no 'quiz'. Choose from: guess-who"),
        ('[[question]]\ngame = "b', 'game = "b', r"line 41, .*given twice.*\[\[question"),
        ("gamble = 10", "gamble = 10\ndare = true", "number 3 takes one of dare, gamble and rival"),
        (PACK, f"```toml\n{PACK}```", "line 1, .*Remove the lines"),
        (PACK, "{\\rtf1\\ansi\n" + PACK, "Save it as plain text"),
        (PACK, "", r"no \[\[card\]\]"),
    ],
    ids=range(32),
)
def test_a_bad_pack_is_refused_with_its_line_and_cause(old, new, said):
    with pytest.raises(Refusal, match=said):
        read_pack(PACK.replace(old, new))


def test_a_word_document_is_told_to_be_saved_as_plain_text():
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as document:
        document.writestr(zipfile.ZipInfo("word/document.xml"), PACK, zipfile.ZIP_DEFLATED)
    with pytest.raises((Refusal, Unreadable), match="Save it as plain text"):
        read_pack(decoded(saved.getvalue())[0])


HOSTILE = {
    "long keys": f"[h.{dotted(990)}]\n" + "".join(f"k{n}.{dotted(990)}=1\n" for n in range(49)),
    "keys within brackets": f"{dotted(79)}={{" * 79 + "b=1" + "}" * 79,
    "brackets": "name=" + "[" * 99_000,
    "braces": "name=" + "{a=" * 33_000,
    "digits": "name=" + "9" * 99_000,
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_a_pack_made_to_exhaust_the_parser_is_refused_at_its_first_line(kind):
    with pytest.raises(Refusal, match="See line 1, "):
        read_pack(HOSTILE[kind])
