"""Questions from a spreadsheet or a list, for any type of question."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import Any

import msgspec
from msgspec import Struct

from nightcap_core.text import printable, quoted

from .advice import in_plain_words
from .answers import settle_answers, split_lists
from .cells import MAX_ROWS, cleaned, named_separator, rows_of, separator_of
from .columns import slug
from .entries import Entry, Sheet, tidy, unnumbered
from .lists import has_options_below, lines_of, read_blocks, read_list
from .preview import LINES, UNUSED, Hints, Preview, Remark, Shown, bad_pack
from .shape import ANSWER, GAME, Shape, shape_of
from .tables import read_table

MAX_QUESTIONS = 400
_NOUNS = {"wrong": "wrong answer", "decoys": "decoy", "also": "other spelling"}


def read_sheet(text: str, kind: type[Struct], hints: Hints, fixed: Mapping[str, Any]) -> Preview:
    """`kind` is the pack's type. Each question gets the `fixed` fields."""
    shape = shape_of(kind, tuple(fixed))
    if hints.game and shape.games and hints.game not in shape.games:
        raise bad_pack(f"Questions are for one of: {', '.join(shape.games)}")
    sheet = _entries(text, shape, hints)
    entries = sheet.entries
    for entry, own in zip(entries, unnumbered([e.first(shape.text) for e in entries]), strict=True):
        entry.parts[shape.text] = [own]
    split_lists(entries, shape)
    settle_answers(sheet, shape)
    if shape.games and not hints.game and not any(GAME in entry.parts for entry in entries):
        games = ", ".join(shape.games)
        doubt = f"Which game are they for? Give it as the card, or in a column 'game': {games}."
        return Preview(doubt=doubt) if entries else Preview()
    lines: dict[str, int] = {}
    questions: list[Any] = []
    problems = []
    for entry in entries:
        game = slug(entry.first(GAME)) or hints.game
        try:
            if hints.game not in ("", game):
                sheet.skip(entry.line, entry.source, "It is for another game")
                continue
            question = _question(
                entry, kind, shape, {**fixed, **({GAME: game} if shape.games else {})}
            )
            if (first := lines.setdefault(repr(question), entry.line)) != entry.line:
                sheet.skip(entry.line, entry.source, f"It repeats line {first}")
            elif len(questions) == MAX_QUESTIONS:
                raise ValueError(f"A game takes {MAX_QUESTIONS} questions at most")
            else:
                questions.append(question)
        except ValueError as error:
            problems.append(Remark(entry.line, printable(entry.source[:300]), str(error)))
    return Preview(
        kind(question=tuple(questions)) if questions else None,
        tuple([shown(one, shape, lines[repr(one)]) for one in questions]),
        tuple(problems),
        tuple(sorted(sheet.skipped, key=lambda one: one.line)),
        tuple(sheet.notes),
        sheet.doubt,
        sheet.columns,
        (*shape.roles, UNUSED),
    )


def _entries(text: str, shape: Shape, hints: Hints) -> Sheet:
    separator, text = named_separator(text), cleaned(text)
    if hints.columns == (LINES,) or (shape.wrong and has_options_below(text)):
        separator = None
    else:
        separator = separator or separator_of(text, shape)
    rows = [*islice(rows_of(text, separator) if separator else lines_of(text), MAX_ROWS + 1)]
    if len(rows) > MAX_ROWS:
        raise bad_pack(
            f"It has over {MAX_ROWS:,} lines, and a game takes {MAX_QUESTIONS} questions"
        )
    if separator and rows:
        return read_table(
            rows, separator, shape, hints, [*filter(None, [*shape.games, hints.game])]
        )
    return (read_blocks if shape.needed else read_list)(rows, shape, hints)


def _question(entry: Entry, kind: type[Struct], shape: Shape, given: Mapping[str, Any]) -> Any:
    """Raises a ValueError that says what is wrong with it."""
    if entry.problem:
        raise ValueError(entry.problem)
    fields = dict(given)
    for name in shape.text, *shape.others:
        field = shape.others.get(name)
        values = [*filter(None, map(tidy, entry.parts.get(name, ())))]
        noun = _NOUNS.get(name, name) if field else "question"
        if any(printable(one) != one for one in values):
            raise ValueError(f"Its {noun} holds a control character")
        if not values and (not field or field.required):
            advice = ". Players choose among answers, so give at least one" * (name == shape.wrong)
            raise ValueError(f"It has no {noun}{advice}")
        if field and field.choices:
            values = [one if one in field.choices else slug(one) for one in values]
        if values:
            fields[name] = values if field and field.many else values[0]
    if shape.games and fields[GAME] not in shape.games:
        named = (
            f"There is no game {quoted(entry.first(GAME))}" if fields[GAME] else "It has no game"
        )
        raise ValueError(f"{named}. Choose from: {', '.join(shape.games)}")
    try:
        pack: Any = msgspec.convert({"question": [fields]}, kind, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(_cause(str(error), fields, shape)) from None
    return pack.question[0]


def _cause(error: str, fields: Mapping[str, Any], shape: Shape) -> str:
    what, _, path = error.partition(" - at `$.question[0]")
    name, *place = re.findall(r"\w+", path) or [""]
    noun = "question" if name == shape.text else _NOUNS.get(name, name)
    if name in fields and (limit := re.search(r"`(str|array)` of length <= (\d+)", what)):
        size = len(fields[name][int(place[0])] if place else fields[name])
        has = (
            f"It has {size} {noun}s" if limit[1] == "array" else f"Its {noun} has {size} characters"
        )
        return f"{has}, and the limit is {limit[2]}"
    return f"Look at its {noun}. " * bool(name) + in_plain_words(what)


def shown(question: Any, shape: Shape, line: int | None = None) -> Shown:
    fields = msgspec.to_builtins(question)
    wrong = fields.pop(shape.wrong, ()) if shape.wrong else ()
    more = {
        name: ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        for name, value in fields.items()
        if name in (*shape.others, GAME) and name != ANSWER and value not in ("", (), [], None)
    }
    return Shown(line, str(fields[shape.text]), str(fields.get(ANSWER, "")), tuple(wrong), more)
