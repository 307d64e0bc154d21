"""The questions of a table."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from .cells import Row, heading_row
from .columns import Layout, layout_of, question_likeness
from .entries import Entry, Sheet, most, tidy
from .headings import QUESTION_MARKS, is_sentence, known_headings, label_of, role_of
from .preview import LINES, UNUSED, Column, Hints, bad_pack
from .shape import ANSWER, Shape

MAX_COLUMNS = 60
_NEEDS_QUOTES = 'It has more cells than the other rows. Put a text that holds {} in "quotes"'
_SHORT_HEADING = 16


def read_table(
    rows: list[Row], separator: str, shape: Shape, hints: Hints, games: Sequence[str]
) -> Sheet:
    sheet = Sheet()
    heading, body = _parts(rows, shape, hints, sheet)
    if not body:
        return sheet
    usual = Counter(len(row.cells) for row in body).most_common(1)[0][0]
    cut = [row for row in body if _is_cut(row, separator, usual, len(heading))]
    sound = [row for row in body if row not in cut] or body
    used = sorted({at for row in sound for at, cell in enumerate(row.cells) if cell})
    used = sorted({*used, *[at for at, cell in enumerate(heading) if cell]})
    if len(used) > MAX_COLUMNS:
        raise bad_pack(f"A sheet has {MAX_COLUMNS} columns at most")
    headings = [tidy(_cell(heading, at)) for at in used]
    layout = layout_of(headings, [[_cell(r.cells, at) for r in sound] for at in used], shape, games)
    roles = _roles(layout, separator, shape, hints, sheet)
    samples = [tidy(next(filter(None, column), ""))[:100] for column in layout.cells]
    sheet.columns = tuple(map(Column, headings, samples, roles))
    # A letter names the option under that heading, wherever it stands.
    order = sorted(range(len(used)), key=lambda at: label_of(headings[at]).rjust(2))
    for row in body:
        entry = Entry(row.line, tidy(" · ".join(row.filled)), {})
        for role in {*roles} - {UNUSED}:
            own = [at for at in order if roles[at] == role]
            own = own if all(label_of(headings[at]) for at in own) else sorted(own)
            entry.parts[role] = [_cell(row.cells, used[at]) for at in own]
        if row in cut:
            entry.problem = _NEEDS_QUOTES.format("a comma" if separator == "," else "a semicolon")
        if row in cut or entry.first(shape.text) or entry.first(ANSWER):
            sheet.entries.append(entry)
        elif not "".join(row.filled).isdigit():
            sheet.skip(row.line, entry.source, "It has no question")
    return sheet


def _cell(cells: Sequence[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""


def _parts(
    rows: list[Row], shape: Shape, hints: Hints, sheet: Sheet
) -> tuple[list[str], list[Row]]:
    """The headings, and the rows that are questions."""
    top = [row for row in rows if not hints.start or row.line < hints.start]
    at = heading_row(top, shape)
    if at is None and not hints.start:
        at = _unknown_heading(rows)
    heading, in_heading = ([], range(0)) if at is None else _heading(top or rows, at, shape)
    wide = most([len(row.filled) > 1 for row in rows[(at or 0) :]])
    sentences = most([any(map(is_sentence, row.cells)) for row in rows[(at or 0) :]])
    body: list[Row] = []
    for place, row in enumerate(rows):
        source = " · ".join(row.filled)
        alone = wide and len(row.filled) == 1 and not is_sentence(row.filled[0])
        if place in in_heading or (heading and row.filled == [*filter(None, heading)]):
            if place == at and not known_headings(heading, shape):
                sheet.skip(row.line, source, "It looks like a row of headings")
        elif place < (at or 0) or row.line < hints.start:
            sheet.skip(row.line, source, "It stands above the first question")
        elif alone and source.rstrip(".").isdigit():
            continue
        elif (alone and row.line != hints.start and (sentences or shape.needed or not heading)) or (
            not (body or heading or hints.start) and sentences and _is_a_detail(row, rows[-1])
        ):
            sheet.skip(row.line, source)
        else:
            body.append(row)
    return heading, body


def _heading(rows: list[Row], at: int, shape: Shape) -> tuple[list[str], range]:
    """It can take two rows. Under a cell that is merged over both, the lower one is empty."""
    below = rows[at + 1].cells if at + 1 < len(rows) else []
    if below and not below[0] and all(role_of(cell, shape) for cell in below if cell):
        at += 1
    above = rows[at - 1].cells if at and known_headings(rows[at - 1].cells, shape) else []
    merged = [own or upper for own, upper in zip_longest(rows[at].cells, above, fillvalue="")]
    return merged, range(at - bool(above), at + 1)


def _is_a_detail(row: Row, last: Row) -> bool:
    """Such as "Date, 3 May" above a wider table."""
    short = all(one.count(" ") < 2 and not is_sentence(one) for one in row.filled[:1])
    return short and not any(map(is_sentence, row.cells)) and len(row.filled) < len(last.filled)


def _unknown_heading(rows: list[Row]) -> int | None:
    """A word or two, with whole sentences below them, are a heading in any language."""
    width = Counter(len(row.filled) for row in rows).most_common(1)[0][0]
    at = next(place for place, row in enumerate(rows) if len(row.filled) >= width)
    cells, below = rows[at].cells, [row for row in rows[at + 1 :] if len(row.filled) > 1]
    if not below or len(cells) > MAX_COLUMNS or any(map(is_sentence, cells)):
        return None
    columns = [[_cell(row.cells, n) for row in below] for n in range(len(cells))]
    text = max(range(len(cells)), key=lambda n: question_likeness(columns[n]))
    short = cells[text].count(" ") < 2 and 0 < len(cells[text]) < _SHORT_HEADING
    return at if short and question_likeness(columns[text])[1] else None


def _is_cut(row: Row, separator: str, usual: int, headings: int) -> bool:
    """Whether a text in it was cut at a comma, as in a file that was typed without quotes."""
    cells = row.cells
    if separator not in ",;" or len(row.filled) <= min(usual, headings or usual):
        return False
    if headings and len(cells) > max(usual, headings):
        return any(cells[max(usual, headings) :])
    in_a_number = separator == "," and re.search(r"\d,\d{3}\b", ",".join(cells))
    ends_late = any(cell.endswith((*QUESTION_MARKS,)) for cell in cells[1:])
    begins = not is_sentence(cells[0]) and not cells[0].rstrip(".").isdigit()
    return bool((ends_late and begins) or (in_a_number and len(cells) > usual))


def _roles(layout: Layout, separator: str, shape: Shape, hints: Hints, sheet: Sheet) -> list[str]:
    if len(hints.columns) == len(layout.roles):
        chosen = [
            one if one == UNUSED else one if one in shape.roles else role_of(one, shape)
            for one in hints.columns
        ]
        if None in chosen:
            raise bad_pack(f"A column is one of: {', '.join([*shape.roles, UNUSED])}")
        if shape.text not in chosen:
            sheet.doubt = "Which column holds the questions?"
        for role in shape.roles:
            if chosen.count(role) > 1 and not shape.is_many(role):
                sheet.doubt = f"Only one column can hold the {role}. Which is it?"
        return [*filter(None, chosen)]
    sheet.notes, sheet.doubt = layout.notes, layout.doubt
    if hints.columns and hints.columns != (LINES,):
        sheet.doubt = f"The sheet has {len(layout.roles)} columns. What does each hold?"
    elif separator == "\t" and "each line" in (sheet.doubt or ""):
        sheet.doubt = None
    return [role or UNUSED for role in layout.roles]
