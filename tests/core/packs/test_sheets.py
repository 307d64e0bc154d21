"""Sheets and lists as hosts save, paste and type them. All are model-written."""
# ruff: noqa: RUF001

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nightcap_core as nc
from nightcap_core.packs.preview import Hints
from nightcap_core.script.game.building import game_of

PERU, MOON, SONG = (
    "What is the capital of Peru?",
    "In 1969, who landed first?",
    '"Jolene" is by whom?',
)
QUIZ = [
    (PERU, "Lima", ("Quito", "La Paz")),
    (MOON, "Armstrong", ("Aldrin", "Collins")),
    (SONG, "Dolly Parton", ("Cher", "Adele")),
]
ROWS = [[text, answer, *wrong] for text, answer, wrong in QUIZ]
# The right one is A, then B, then C.
MIXED = [[text, *wrong[:n], answer, *wrong[n:]] for n, (text, answer, wrong) in enumerate(QUIZ)]
HEAD = ["Question", "Answer", "Wrong 1", "Wrong 2"]
ABC = ["Question", "A", "B", "C", "Correct"]


def preview(text, game="pub-quiz", **hints):
    return nc.find_game(game).preview_pack(text, Hints(**hints))


def read(text, game="pub-quiz", **hints):
    found = preview(text, game, **hints)
    assert (found.doubt, found.problems) == (None, ())
    return [(one.text, one.answer, one.wrong) for one in found.questions]


def saved(*rows, gap=","):
    def cell(text):
        return '"{}"'.format(text.replace('"', '""')) if {*text} & {gap, '"', "\n"} else text

    return "".join(gap.join(map(cell, row)) + "\r\n" for row in rows)


def pasted(*rows):
    return "\n".join(map("\t".join, rows))


def keyed(keys):
    return [[*row, key] for row, key in zip(MIXED, keys, strict=True)]


def blocks(form):
    return "".join(form.format(*row, n=n + 1, key="ABC"[n]) for n, row in enumerate(MIXED))


def starred(mark):
    return [
        [mark.format(c) if c == one[1] else c for c in row]
        for row, one in zip(MIXED, QUIZ, strict=True)
    ]


SAME_QUIZ = {
    "headed": saved(HEAD, *ROWS),
    "bare": saved(*ROWS),
    "semicolons": saved(*ROWS, gap=";"),
    "pasted": pasted(*ROWS),
    "sep": "sep=;\r\n" + saved(HEAD, *ROWS, gap=";"),
    "typed": saved(HEAD, *ROWS).replace('",', '", ').replace("?,", "?, "),
    "markdown": "```\n"
    + "\n".join(f"| {' | '.join(row)} |" for row in [HEAD, ["---"] * 4, *ROWS])
    + "\n```",
    "title": saved(["Friday's quiz, by Ada", "", "", ""], [""] * 4, HEAD, *ROWS),
    "title, bare": saved(["Friday's quiz"], ["Date", "3 May"], *ROWS),
    "rounds": saved(HEAD, ["Round 1"], ROWS[0], [], ["Round 2"], HEAD, *ROWS[1:]),
    "empty columns": pasted(*[["", row[0], "", *row[1:], ""] for row in [HEAD, *ROWS]]),
    "numbered": pasted(*[[f"{n}", *row] for n, row in enumerate(ROWS, 1)], ["4"], ["5", ""]),
    "numbered texts": pasted(*[[f"{n}. {row[0]}", *row[1:]] for n, row in enumerate(ROWS, 1)]),
    "category first": pasted(*[["General", *row] for row in ROWS]),
    "reversed": saved(*[row[::-1] for row in [HEAD, *ROWS]]),
    "more columns": saved(
        ["No.", "Question type", *HEAD, "Points", "Who wrote it"],
        *[[f"{n}", "Choice", *row, "10", "Bo"] for n, row in enumerate(ROWS, 1)],
    ),
    "merged heading": saved(["Question", "Right answer", "Wrong answers", ""], *ROWS),
    "two rows of headings": saved(
        ["Question", "Answers", "", "", "Correct"], ["", "A", "B", "C", ""], *keyed("ABC")
    ),
    "wrong in one cell": pasted(
        ["Q", "A", "Wrong answers"], *[[*row[:2], ", ".join(row[2:])] for row in ROWS]
    ),
    "line break": saved(HEAD, *ROWS).replace("1969, who", "1969,\nwho"),
    "german": saved(["Frage", "Richtige Antwort", "Falsch 1", "Falsch 2"], *ROWS, gap=";"),
    "french": saved(["Question", "Bonne réponse", "Mauvaise réponse", "Mauvaise réponse"], *ROWS),
    "japanese": saved(
        ["問題", "不正解1", "正解", "不正解2"], *[[q, b, a, c] for q, a, b, c in ROWS]
    ),
    "hebrew": saved(["שאלה", "תשובה 1", "תשובה 2", "תשובה 3", "תשובה נכונה"], *keyed("123")),
    "russian": saved(["Вопрос", "А", "Б", "В", "Ответ"], *keyed("АБВ")),
    "unknown language": saved(["Galdera", "Erantzuna", "Okerra 1", "Okerra 2"], *ROWS),
    "letters": saved(ABC, *keyed("ABC")),
    "N°": saved(["N°", *ABC], *[[f"{n}", *row] for n, row in enumerate(keyed("ABC"), 1)]),
    "total": saved(["Question", "Ans", "Alt 1", "Alt 2"], *ROWS, ["", "", "Total", "3"]),
    "unknown options": saved(
        ["Question", "Aukera A", "Aukera B", "Aukera C", "Correct"], *keyed("abc")
    ),
    "letters, bare": pasted(*keyed("abc")),
    "letters, reversed": saved(*[row[::-1] for row in [ABC, *keyed("ABC")]]),
    "letters in words": saved(ABC, *keyed(["Option A", "(b)", "C) Dolly Parton"])),
    "from 0": saved(ABC, *keyed("012")),
    "the answer again": pasted(*keyed([row[1] for row in ROWS])),
    "remarks in headings": saved(
        [
            "Question - up to 120 characters",
            *[f"Answer {n} (short)" for n in "123"],
            "Correct (1-3)",
        ],
        *keyed("123"),
    ),
    "options that are wrong": saved(["Question", "Answer", "Option 1", "Option 2"], *ROWS),
    "stars": pasted(*starred("{}*")),
    "lettered lines": "Friday\n\n" + blocks("{n}. {}\nA) {}\nB) {}\nC) {}\nAnswer: {key}\n\n"),
    "lettered in a line": blocks("**{n}. {}**\na) {} b) {} c) {}\n**Answer:** {key}\n"),
    "ticked lines": "".join("{}\n- {}\n- {}\n- {}\n".format(*row) for row in starred("{} ✅")),
    "starred letters": "".join("{}\na. {}\nb. {}\nc. {}\n".format(*row) for row in starred("*{}")),
    "plain lines": "\n\n".join(map("\n".join, ROWS)),
    "labelled lines": "".join("Q: {}\nA: {}\nWrong: {}, {}\n".format(*row) for row in ROWS),
    "one line each": "".join("{} {}, {}, {}\n".format(*row) for row in ROWS),
    "dashes": "\n".join(map(" - ".join, ROWS)),
}


@pytest.mark.parametrize("form", SAME_QUIZ)
def test_a_quiz_reads_the_same_however_it_is_laid_out(form):
    assert read(SAME_QUIZ[form]) == QUIZ


@pytest.mark.parametrize("gap", ",;\t")
def test_numbers_and_dates_stay_as_typed(gap):
    rows = [["Bond?", "007", "1,000", "1.50"], ["When?", "01/02/2024", "1e3", "-4"]]
    assert read(saved(*rows, gap=gap)) == [(q, a, (b, c)) for q, a, b, c in rows]


def test_an_answer_that_is_a_letter_a_number_or_a_heading_is_an_answer():
    rows = [["Opposite of true", "False", "Right", "Wrong"], ["First vowel", "A", "B", "C"]]
    assert read(pasted(*rows)) == [(q, a, (b, c)) for q, a, b, c in rows]
    sums = [["2 + 1?", "3", "1", "2"], ["1 + 1?", "2", "3", "1"], ["1 x 1?", "1", "2", "4"]]
    assert read(pasted(*sums)) == [(q, a, (b, c)) for q, a, b, c in sums]


def test_true_or_false_needs_no_wrong_answer():
    assert read("Bats are blind.\tFALSE\nIst Bern eine Stadt?\tJa") == [
        ("Bats are blind.", "FALSE", ("TRUE",)),
        ("Ist Bern eine Stadt?", "Ja", ("Nein",)),
    ]


LIST = ["Tea, coffee or beer?", "Who, of all people, is late?", 'Say "cheese", or smile?']
SAME_LIST = {
    "plain": "\n".join(LIST),
    "one column": saved(["Question"], *[[one] for one in LIST]),
    "empty second column": saved(*[[one, ""] for one in LIST]),
    "bullets": "For Friday:\n" + "\n".join(f"• {one}" for one in LIST),
    "numbers": "My list\n" + "\n\n".join(f"{n}) {one}" for n, one in enumerate(LIST, 1)) + "\n4.",
    "from a word processor": "\n".join(f"{n}.\t{one}" for n, one in enumerate(LIST, 1)),
    "bare numbers": "It is Ada's day!\nFor later\n"
    + "\n".join(f"{n} {one}" for n, one in enumerate(LIST, 1)),
    "wrapped": "\n".join(f"- {one}" for one in LIST).replace("people, is", "people,\n  is"),
    "title": "Ada's birthday\n\n" + "\n".join(LIST),
    "from a chat": "\n".join(f"\u202a{one}\u202c\u200b " for one in LIST),
    "topics": saved(*[[one, "food"] for one in LIST]),
    "topics first": saved(["Thema", "Frage"], *[["Essen", one] for one in LIST], gap=";"),
    "twice": "\n".join([*LIST, LIST[0]]),
    "games": saved(
        ["game", "text"], *[["Guess Who", one] for one in LIST], ["drunkagories", "Ale"]
    ),
}


@pytest.mark.parametrize("form", SAME_LIST)
@pytest.mark.parametrize("game", ["guess-who", "beer-run"])
def test_a_list_reads_the_same_however_it_is_laid_out(form, game):
    found = nc.find_game(game).preview_pack(SAME_LIST[form], Hints("guess-who"))
    assert ([one.text for one in found.questions], found.doubt, found.problems) == (LIST, None, ())


@pytest.mark.parametrize(
    "lines",
    [
        ["Cats, or dogs?", "Tea, or coffee?"],
        ["who snores", "Who is late?", "Who cooks?"],
        ["1. FC Köln, oder Bayern?", "Wer kocht?", "Wer zahlt?"],
        ['"Yesterday" or "Help"?', '"Why', 'Who says "cheers"'],
        ["Τι έφαγες;", "Ποιος μαγειρεύει;"],
        ["מי מאחר, תמיד?", "昨日、何を食べましたか"],
        ["Would you pay 1,000?", "Or take 2,000?"],
        ["[Music] Who sings?", "x = 5, so what is 2x?", "Name a cheese; any will do."],
    ],
)
def test_a_list_is_taken_as_it_is_written(lines):
    assert [text for text, *_ in read("\n".join(lines), "guess-who")] == lines


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Why?,Because,,", "no wrong answer"),
        ("Why?,,No,Never", "no answer"),
        (",Yes,No,Never", "no question"),
        ("Why?,Yes,Yes,No", "must all differ"),
        ("In 1969, who landed?,Armstrong,Aldrin,Collins", 'holds a comma in "quotes"'),
        ("How many?,1,000,10,100", 'holds a comma in "quotes"'),
        (f"{'x' * 300}?,Yes,No,Never", "question has 301 characters, and the limit is 300"),
        (f"Why?,Yes,No,{'x' * 101}", "wrong answer has 101 characters, and the limit is 100"),
        ("Why\x1b[2J?,Yes,No,Never", "control character"),
    ],
)
@pytest.mark.parametrize("heading", [HEAD, []])
def test_a_faulty_row_is_named_and_the_others_are_kept(heading, row, cause):
    text = saved(heading, ["Two\nlines?", "a", "b", "c"], *ROWS) + row
    found = preview(text)
    assert (len(found.pack.question), [one.line for one in found.problems]) == (4, [7])
    with pytest.raises(nc.Refusal, match=f"See line 7, .*{cause}"):
        nc.find_game("pub-quiz").read_pack(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (saved(ABC, *keyed(["A", "B", "D"])), "line 4, .*'D' is not one of its options"),
        (saved(ABC, *keyed(["1", "2", "1,3"])), "line 4, .*not one of its options"),
        (saved(ABC, ["1 + 1?", "3", "1", "2", "2"]), "an option's text or an option's place"),
        (blocks("{}\nA) {}\nB) {}\nC) {}\n"), "line 1, .*Nothing says which option is right"),
        ("\n".join(LIST), "line 1, .*It has no answer"),
        (pasted(*[row[:2] for row in ROWS]), "line 1, .*no wrong answer"),
        (pasted(*[["Lima", "Quito"], ["Danube", "Rhine"]]), "Which column holds the questions"),
        (saved(HEAD), "It has no question"),
        ("".join(f"Is it {n}?\tYes\n" for n in range(401)), "line 401, .*400 questions at most"),
        ("Why?\tYes\n" * 2001, "over 2,000 lines"),
        ("Why?" + "\tx" * 60, "60 columns at most"),
    ],
    ids=range(11),
)
def test_what_cannot_be_a_quiz_is_told_why(text, cause):
    with pytest.raises(nc.Refusal, match=cause):
        nc.find_game("pub-quiz").read_pack(text)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (saved(ABC[:-1], *ROWS), "text answer wrong wrong"),
        (saved(["Galdera", "Bat", "Bi", "Hiru"], *ROWS), "text answer wrong wrong"),
        (pasted(*keyed("123")), "text option option option answer"),
        (pasted(*[[*row, "easy"] for row in ROWS]), "text answer wrong wrong -"),
        (pasted(*[[a, q, b, c] for q, a, b, c in ROWS]), "answer text wrong wrong"),
        (
            pasted(*[[row[0], f"Was {n}?", *row[1:]] for n, row in enumerate(ROWS)]),
            "text - answer wrong wrong",
        ),
    ],
    ids=range(6),
)
def test_columns_that_could_be_read_two_ways_are_asked_about(text, columns):
    with pytest.raises(nc.Refusal, match=r"\? Put a row of headings on top, or give the columns"):
        nc.find_game("pub-quiz").read_pack(text)
    assert read(text, columns=tuple(columns.split())) == QUIZ


def test_a_list_without_spaces_after_its_commas_is_asked_about():
    lines = ["Tea,coffee or beer?", "Cats,dogs or fish?"]
    assert "each line one question" in preview("\n".join(lines), "guess-who").doubt
    assert [one[0] for one in read("\n".join(lines), "guess-who", columns=("lines",))] == lines


def test_what_is_left_out_or_assumed_is_said_and_a_title_can_be_a_question():
    assert preview(SAME_QUIZ["title, bare"]).remarks() == [
        "The column with 'Lima' is taken for the right answers.",
        "Line 1, 'Friday's quiz', is left out. It looks like a title.",
        "Line 2, 'Date · 3 May', is left out. It looks like a title.",
    ]
    assert read(SAME_LIST["title"], "guess-who", start=1)[0][0] == "Ada's birthday"


@pytest.mark.parametrize(
    "blank",
    [
        "_",
        "__________",
        "_ _ _",
        "...",
        "…",
        "[blank]",
        "<BLANK>",
        "( )",
        "＿＿",
        "○○",
        "---",
        "pig",
    ],
)
@pytest.mark.parametrize("form", ["{}\tpig", '"{}",pig', "{} - pig", "{} (pig)", "{}\nAnswer: pig"])
def test_a_tales_blank_is_found_as_it_is_typed(blank, form):
    tale = "In 1386, a {} was hanged, in France."
    assert read(form.format(tale.format(blank)), "tall-tales") == [(tale.format("____"), "pig", ())]


def test_a_tale_can_be_a_question_or_a_row_of_a_quiz():
    assert read(saved(HEAD, ROWS[0]), "tall-tales") == [(f"{PERU} ____", *QUIZ[0][1:])]
    (tale,) = preview(
        "Tale;Truth;Also;Lies\nWait... a ___!;pig;sow|hog;cat", "tall-tales"
    ).pack.question
    assert (tale.text, tale.also, tale.decoys) == ("Wait... a ____!", ("sow", "hog"), ("cat",))
    assert "and has 2" in preview("A ___ and a ___.\tpig", "tall-tales").problems[0].why
    assert "no answer" in preview("In 1386, a ___ was hanged, sadly.", "tall-tales").problems[0].why
    assert preview("A ___ was hanged.\tpig\tsow", "tall-tales").doubt


class Guess(nc.Message, frozen=True):
    riddle: str
    year: int
    tags: tuple[str, ...] = ()


class Years(nc.Script, frozen=True):
    id, title, seats, content = "years", "Years", range(2, 5), (Guess("When?", 1),)

    async def play(self, table):
        await table.players[0].agrees(table.question().riddle)


def test_a_plug_ins_sheet_is_read_by_the_type_of_its_questions():
    game = game_of(Years)()
    assert game.read_pack("Year,Tags,Question\n1066,war; Kent,Hastings").question == (
        Guess("Hastings", 1066, ("war", "Kent")),
    )
    assert game.read_pack("When was Hastings?\t1066").question[0].year == 1066
    with pytest.raises(nc.Refusal, match=r"line 1, .*Look at its year\. Expected a whole number"):
        game.read_pack("When was Hastings?\tlong ago")


PIECES = [
    *',,;\t\t|\n\n\n"" *-',
    *HEAD,
    *ABC,
    "Why?",
    "1",
    "1. ",
    "a) ",
    "b) ",
    "Answer: ",
    "___",
    "game",
    "guess-who",
    "x",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_gives_a_preview_or_a_refusal(text):
    for game in "pub-quiz", "tall-tales", "guess-who", "beer-run":
        try:
            found = preview(text, game)
        except nc.Refusal:
            continue
        assert len(found.questions) == len(found.pack.question if found.pack else ())
        assert all(one.text for one in found.questions)
