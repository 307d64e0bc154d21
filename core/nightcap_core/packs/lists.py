"""The questions of a list: one a line, or each with its answers after it or below it."""

import re
from collections.abc import Sequence

from .answers import LETTERED, has_one_mark, without_mark
from .cells import Row
from .entries import BULLET, NUMBER, Entry, Sheet, most, tidy
from .headings import QUESTION_MARKS, asks, ends_as_a_sentence, is_sentence, role_of
from .preview import UNUSED, Hints
from .shape import ANSWER, OPTION, Shape

_LINE = re.compile(r'(?m)^[ \t]*+(?:"((?:[^"]|"")*+)"[ \t]*+$|.+)')
_LABELLED = re.compile(r"(?s)[-•*_ ]*([^:\uff1a]{1,30})[:\uff1a][*_]*\s*(.+)")
_RUNS_ON = re.compile(rf"(?s)(.*[{QUESTION_MARKS}])\s*(\S.*)")
_NEXT_OPTION = re.compile(r"\s(?=\*?\(?[A-Fa-f]\) ?\S)")


def lines_of(text: str) -> list[Row]:
    """A sheet of one column puts quotes around a cell that needs them, and a person does not."""
    found = [one for one in _LINE.finditer(text) if one[0].strip()]
    every = all(one[1] for one in found)
    rows, line, at = [], 1, 0
    for one in found:
        line, at = line + text.count("\n", at, one.start()), one.start()
        unquoted = one[1] and (every or re.search('[",;\t\n]', one[1]))
        rows.append(Row(line, [(one[1].replace('""', '"') if unquoted else one[0]).strip()]))
    return _with_points(rows)


def _with_points(rows: list[Row]) -> list[Row]:
    """A bare number is a line's own only where they count up from 1."""
    found = [re.match(r"(\d{1,4}) +(?=\w)", row.cells[0]) for row in rows]
    numbers = [int(one[1]) for one in found if one]
    if len(numbers) > 2 and numbers == [*range(1, len(numbers) + 1)]:
        for row, one in zip(rows, found, strict=True):
            if one:
                row.cells[0] = row.cells[0].replace(" ", ". ", 1)
    return rows


def has_options_below(text: str) -> bool:
    lines = [without_mark(line.strip()) or line.strip() for line in text.split("\n")]
    letters = [found[1].lower() if (found := LETTERED.match(one)) else " " for one in lines if one]
    return " ab" in "".join(letters)


def _is_listed(text: str) -> bool:
    text = text.removeprefix("**")
    return bool(BULLET.match(text) or NUMBER.match(text))


def read_list(rows: Sequence[Row], shape: Shape, hints: Hints) -> Sheet:
    sheet, texts = Sheet(), [row.cells[0] for row in rows]
    listed, sentences = most([*map(_is_listed, texts)]), most([*map(is_sentence, texts[1:])])
    for at, (row, text) in enumerate(zip(rows, texts, strict=True)):
        below = rows[at + 1].line if at + 1 < len(rows) else None
        above_all = listed and not sheet.entries and not asks(text)
        heads = bool(below) and (not is_sentence(text) or text.endswith(":") or above_all)
        if at == 0 and heads and not _is_listed(text):
            set_apart = below != row.line + 1 and rows[-1].line < 2 * len(rows)
            role = role_of(text, shape)
            heads = listed or bool(role and (sentences or " " not in text or role == shape.text))
            heads |= set_apart and (sentences or text.endswith(":"))
        else:
            heads &= listed and not _is_listed(text)
        last = sheet.entries[-1] if sheet.entries else None
        wrapped = last and listed and not _is_listed(text) and rows[at - 1].line == row.line - 1
        if row.line < hints.start:
            sheet.skip(row.line, text, "It stands above the first question")
        elif last and wrapped and text[0].islower() and not is_sentence(last.first(shape.text)):
            last.parts[shape.text][0] += f" {text}"
        elif (heads or re.match(r"#+ ", text)) and row.line != hints.start:
            sheet.skip(row.line, text)
        elif not NUMBER.fullmatch(f"{text} "):
            sheet.entries.append(Entry(row.line, tidy(text), {shape.text: [text]}))
    return sheet


def read_blocks(rows: Sequence[Row], shape: Shape, hints: Hints) -> Sheet:
    sheet = Sheet()
    blocks: list[tuple[Entry, list[str]]] = []
    for at, row in enumerate(rows):
        text = row.cells[0]
        role, value = _labelled(text, shape, [one.cells[0] for one in rows[at + 1 : at + 2]])
        after_gap = not at or rows[at - 1].line < row.line - 1
        is_option = LETTERED.match(without_mark(text) or text) or BULLET.match(text)
        begins = asks(text) or _RUNS_ON.match(text) or NUMBER.match(text.removeprefix("**"))
        if row.line < hints.start:
            sheet.skip(row.line, text, "It stands above the first question")
        elif blocks and role not in (None, shape.text):
            blocks[-1][0].parts.setdefault(role or UNUSED, []).append(value)
        elif blocks and not (role or begins) and (is_option or not after_gap):
            blocks[-1][1].extend(_NEXT_OPTION.split(text) if is_option else [text])
        else:
            text, answers = _run_on(value if role else text)
            blocks.append((Entry(row.line, tidy(row.cells[0]), {shape.text: [text]}), answers))
    for entry, answers in blocks:
        entry.parts.pop(UNUSED, None)
        text = entry.first(shape.text)
        if answers or len(entry.parts) > 1 or is_sentence(text) or entry.line == hints.start:
            _share_out(entry, answers, shape, sheet)
            sheet.entries.append(entry)
        else:
            sheet.skip(entry.line, text)
    return sheet


def _labelled(text: str, shape: Shape, below: Sequence[str]) -> tuple[str | None, str]:
    """As in "Answer: B". "A: Lima" is an option only if a B follows."""
    if not (found := _LABELLED.fullmatch(text)):
        return None, text
    role = role_of(found[1], shape)
    if role == OPTION and len(found[1]) == 1:
        is_answer = found[1] in "Aa" and not any(one[:2] in ("B:", "b:") for one in below)
        role = ANSWER if is_answer else None
    if role == UNUSED and asks(text):
        role = None
    return role, found[2].strip("* ")


def _run_on(text: str) -> tuple[str, list[str]]:
    """A question, and the answers that follow it on its line."""
    first, *options = _NEXT_OPTION.split(text)
    if len(options) > 1:
        return first, options
    if ends_as_a_sentence(text):
        return text, []
    if found := _RUNS_ON.fullmatch(text):
        rest = found[2].strip("-\u2013\u2014=:()[] ")
        return found[1], [one.strip() for one in re.split(r"[;|、]|, | / ", rest)]
    found = re.fullmatch(r"(?s)(.*\S)\s*[(\[]([^()\[\]]+)[)\]]", text)
    return (found[1], [found[2]]) if found else (text, [])


def _share_out(entry: Entry, answers: list[str], shape: Shape, sheet: Sheet) -> None:
    if all(map(BULLET.match, answers)):
        answers = [BULLET.sub("", one, count=1) for one in answers]
    lettered = len(answers) > 1 and all(LETTERED.match(without_mark(one) or one) for one in answers)
    if shape.wrong and answers and (lettered or has_one_mark(answers) or ANSWER in entry.parts):
        entry.parts.setdefault(OPTION, []).extend(answers)
        return
    note = "The first answer after each question is taken for the right one."
    if shape.wrong and len(answers) > 1 and note not in sheet.notes:
        sheet.notes.append(note)
    for field in [one for one in shape.needed if one.name not in entry.parts]:
        entry.parts[field.name] = answers if field.many else answers[:1]
        answers = [] if field.many else answers[1:]
    if answers:
        entry.problem = "It has more lines than a question takes. Leave an empty line after each"
