"""Which column holds what: by its heading, or else by what is in it."""

import re
from collections.abc import Sequence

from msgspec import Struct

from nightcap_core.text import quoted

from .answers import AS_TEXT, best_ways, has_one_mark, readings
from .entries import most
from .headings import asks, is_sentence, label_of, opposite, role_of
from .preview import UNUSED
from .shape import ANSWER, GAME, OPTION, Shape

_WHICH_ANSWER = "Which column holds the right answer, and which the wrong ones?"
_SHORT = 12
_WHICH = "What does each column hold?"


class Layout(Struct):
    """`roles` has None where a column is still unknown."""

    headings: Sequence[str]
    cells: Sequence[Sequence[str]]
    """By column."""
    roles: list[str | None]
    notes: list[str] = []
    doubt: str | None = None

    def having(self, role: str | None) -> list[int]:
        return [at for at, one in enumerate(self.roles) if one == role and any(self.cells[at])]

    def give(self, columns: Sequence[int], role: str) -> None:
        for at in columns:
            self.roles[at] = role

    def name(self, at: int) -> str:
        heading = self.headings[at]
        return quoted(heading) if heading else f"with {quoted(next(filter(None, self.cells[at])))}"


def slug(text: str) -> str:
    return "-".join(re.findall(r"\w+", text.lower()))


def question_likeness(cells: Sequence[str]) -> tuple[bool, bool, int]:
    return most([*map(asks, cells)]), most([*map(is_sentence, cells)]), sum(map(len, cells))


def layout_of(
    headings: Sequence[str], cells: Sequence[Sequence[str]], shape: Shape, games: Sequence[str]
) -> Layout:
    layout = Layout(headings, cells, [role_of(one, shape) if one else None for one in headings])
    for at, column in enumerate(cells):
        role, before = layout.roles[at], layout.roles[at - 1] if at else None
        if role in (None, GAME) and any(slug(cell) in games for cell in column):
            layout.roles[at] = GAME
        elif role == GAME and not shape.games:
            layout.roles[at] = None
        elif not headings[at] and before and shape.is_many(before):
            layout.roles[at] = before
    if len(alone := layout.having(OPTION)) == 1 and headings[alone[0]].lower() == "a":
        layout.give(alone, ANSWER)
    _find_text(layout, shape)
    for role in [one for one in shape.others if not shape.is_many(one)]:
        if len(twins := layout.having(role)) > 1:
            # Several columns named "Answer" beside one named "Correct" are options.
            layout.roles = [None if at in twins else one for at, one in enumerate(layout.roles)]
    if shape.wrong and not layout.having(ANSWER):
        _find_key(layout, shape)
    _fill_in(layout, shape)
    for at in layout.having(None):
        layout.notes.append(f"The column {layout.name(at)} is not used.")
    return layout


def _counts_up(column: Sequence[str]) -> bool:
    found = [re.fullmatch(r"(?i)(?:q|#|question )?(\d{1,6})[.):]?|[-•*]", one) for one in column]
    return most(found) and all(one or not cell for one, cell in zip(found, column, strict=True))


def _repeats(column: Sequence[str]) -> bool:
    """As a category or a score does, and answers do not."""
    filled = [cell for cell in column if cell and not opposite(cell)]
    return len(filled) > 2 and 3 * len({*filled}) <= 2 * len(filled)


def _find_text(layout: Layout, shape: Shape) -> None:
    named = [at for at, role in enumerate(layout.roles) if role == shape.text]
    able = named or layout.having(None) or layout.having(UNUSED) * (not shape.needed)
    if not able:
        layout.doubt = "Which column holds the questions?"
        return
    likeness = {at: question_likeness(layout.cells[at]) for at in able}
    best = max(able, key=likeness.__getitem__)
    if not (named or any(likeness[best][:2])) and shape.needed:
        best = next((at for at in able if not _counts_up(layout.cells[at])), best)
    layout.roles = [None if at in named else one for at, one in enumerate(layout.roles)]
    layout.roles[best] = shape.text
    layout.give(
        [at for at in layout.having(None) if at < best and _counts_up(layout.cells[at])], UNUSED
    )
    rivals = [at for at in layout.having(None) if at in able]
    words = most([len(cell) < _SHORT and " " not in cell for cell in layout.cells[best]])
    if words and shape.needed and not (named or likeness[best][1]):
        layout.doubt = "Which column holds the questions?"
    elif any(likeness[at][0] for at in rivals):
        layout.doubt = "More than one column has questions. Which is to be asked?"
    elif rivals and not (named or shape.needed or _is_closed(layout, best, rivals)):
        layout.doubt = "Is this a table, or is each line one question?"


def _is_closed(layout: Layout, text: int, others: Sequence[int]) -> bool:
    """Whether the questions cannot be parts of longer ones that were cut at their commas."""
    first = text < min(others) and most([*map(is_sentence, layout.cells[text])])
    return first or any(layout.headings) or all(_repeats(layout.cells[at]) for at in others)


def _find_key(layout: Layout, shape: Shape) -> None:
    """A column that names one of the others in every row, or else a mark on one option."""
    text = min(layout.having(shape.text), default=0)
    free = [at for at in layout.having(None) if at > text or not _repeats(layout.cells[at])]
    options = layout.having(OPTION) or free
    if most([has_one_mark(row) for row in zip(*[layout.cells[at] for at in options], strict=True)]):
        layout.give(options, OPTION)
        layout.roles.append(ANSWER)
        return
    fits = []
    for key in free:
        others = [at for at in options if at != key]
        if len(others) < 2 or others[0] < key < others[-1]:
            continue
        rows = zip(layout.cells[key], *[layout.cells[at] for at in others], strict=True)
        found = [readings(own, rest, shape) for own, *rest in rows]
        ways, count = best_ways(found)
        rest = [cell for at in others for cell in layout.cells[at] if cell]
        # Where all the answers are single letters or digits, so is the first.
        if 2 * count > len(found) and (AS_TEXT in ways or not most([len(c) == 1 for c in rest])):
            fits.append((count, key, others, ways[0].isdigit()))
    if fits:
        _, key, others, by_number = max(fits)
        layout.give([key], ANSWER)
        layout.give(others, OPTION)
        if by_number and not layout.headings[key]:
            layout.doubt = f"Does the column {layout.name(key)} number the right option?"
    elif layout.having(OPTION):
        layout.doubt = _WHICH_ANSWER
        layout.give(options[:1], ANSWER)
        layout.give(options[1:], shape.wrong or UNUSED)


def _fill_in(layout: Layout, shape: Shape) -> None:
    """The fields that still have no column take those that are left, in their order."""
    given = {*layout.roles, *[shape.wrong] * (OPTION in layout.roles)}
    del layout.roles[len(layout.headings) :]
    missing = [one for one in shape.needed if one.name not in given]
    text, headed = min(layout.having(shape.text), default=0), any(layout.headings)
    free = [at for at in layout.having(None) if at > text or not _repeats(layout.cells[at])]
    if not free or (headed and not missing) or not shape.others:
        return
    after = [at for at in free if at > text] or free
    # "Wrong 1" and "Wrong 2" in a language that is not known can only be the list.
    numbered = [at for at in after if label_of(layout.headings[at])]
    if len(numbered) > 1 and shape.wrong and ANSWER in given:
        # The answer may be a letter. If it names none of them, they become wrong answers.
        layout.give(numbered, OPTION)
        return
    unsure = after != free and not headed
    if headed and not (len(numbered) > 1 and len(after) - len(numbered) == len(missing) - 1):
        unsure = len(after) > 1 or len(missing) > 1 or bool(layout.headings[after[0]])
        unsure &= any(layout.headings[at] for at in after) or ANSWER not in given
    left = sorted(after, key=numbered.__contains__)
    for field in missing:
        taken, left = (left, []) if field.many else (left[:1], left[1:])
        layout.give(taken, field.name)
        unsure |= not headed and len(taken) > 1 and _repeats(layout.cells[taken[-1]])
    if left and (spare := [one.name for one in shape.others.values() if not one.required]):
        layout.give(left if shape.wrong in spare else left[:1], shape.wrong or spare[0])
        unsure = True
    if unsure or (len(after) > 1 and after[0] < text):
        layout.doubt = layout.doubt or (_WHICH_ANSWER if shape.wrong else _WHICH)
    elif ANSWER not in given and shape.wrong and layout.having(shape.wrong):
        name = layout.name(layout.having(ANSWER)[0])
        layout.notes.append(f"The column {name} is taken for the right answers.")
