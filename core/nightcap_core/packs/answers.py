"""Which of a question's options is the right one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from nightcap_core.text import quoted

from .entries import Entry, Sheet, most, tidy
from .headings import ALPHABETS, FROM_ONE, opposite, role_of
from .shape import ANSWER, OPTION, Shape

AS_TEXT, _FROM_ZERO = "text", "01234567"
LETTERED = re.compile(r"(?i)\(?([a-hа-е])(?:[).:]\s+|\)|\.(?=[^\x00-\x7f])|[\uff0e\uff09、])\s*")  # noqa: RUF001
_TICKS = "✓✔✅☑"
_MARK = re.compile(
    rf"(?is)\*\*(.+)\*\*|(?:\*|[{_TICKS}]\ufe0f?|\[x\])\s*(.+)"
    rf"|(.*?\S)\s*(?:\*|[{_TICKS}]\ufe0f?|[(\[](?:correct|right|richtig|correcta|x)[)\]])"
)
_LONGEST = 300


def without_mark(option: str) -> str | None:
    """None if it is not marked as the right one."""
    found = _MARK.fullmatch(option) if len(option) < _LONGEST else None
    return next(filter(None, found.groups())) if found else None


def has_one_mark(options: Sequence[str]) -> bool:
    return len(options) > 1 and sum(without_mark(one) is not None for one in options) == 1


def _same(one: str, other: str) -> bool:
    return tidy(one).casefold().rstrip(".") == tidy(other).casefold().rstrip(".")


def _unlettered(option: str) -> str:
    found = LETTERED.match(option)
    return option[found.end() :] if found else option


def readings(key: str, options: Sequence[str], shape: Shape) -> dict[str, int]:
    """The option that `key` names, by each way of naming one."""
    found = {}
    for text in key, _unlettered(key):
        places = [at for at, one in enumerate(options) if one and _same(one, text)]
        if places and AS_TEXT not in found:
            found[AS_TEXT] = options.index(text) if text in options else places[0]
    label = unicodedata.normalize("NFKC", key).lower().strip("().: ")
    if len(label) > 1 and role_of(key, shape) == OPTION:
        label = label[-1]
    for way in *ALPHABETS, FROM_ONE, _FROM_ZERO:
        if len(label) == 1 and label in way[: len(options)] and options[way.index(label)]:
            found[way] = way.index(label)
    return found


def best_ways(found: Sequence[dict[str, int]]) -> tuple[list[str], int]:
    """The ways that fit most rows, and how many. A sheet counts from 0 only if it has a 0."""
    counts = Counter(way for one in found for way in one)
    if not any(one.get(_FROM_ZERO) == 0 for one in found):
        del counts[_FROM_ZERO]
    top = max(counts.values(), default=0)
    return [way for way, count in counts.items() if count == top], top


def split_lists(entries: Sequence[Entry], shape: Shape) -> None:
    """Where one cell holds all of a list."""
    for role in filter(shape.is_many, shape.roles):
        if any(len(one.parts.get(role, ())) > 1 for one in entries):
            continue
        cells = [one.first(role) for one in entries if one.first(role)]
        # "Paris, Texas" is one answer where the right ones look like it too.
        commas = not most([", " in one.first(ANSWER) for one in entries])
        for gap in (
            r"[\n;|\uff1b]",
            " / ",
            r",(?!\d{3}\b|(?<=\d,)\d)|[、\uff0c]" if commas else "\n",
        ):
            if most([re.search(gap, cell) for cell in cells]):
                for one in entries:
                    one.parts[role] = [part.strip() for part in re.split(gap, one.first(role))]
                break


def settle_answers(sheet: Sheet, shape: Shape) -> None:
    """Turns options into an answer and wrong ones."""
    if not shape.wrong:
        return
    entries = [one for one in sheet.entries if any(one.parts.get(OPTION, ()))]
    for entry in entries:
        _take_mark(entry)
    keyed = [one for one in entries if one.first(ANSWER) and OPTION in one.parts]
    found = [readings(one.first(ANSWER), one.parts[OPTION], shape) for one in keyed]
    ways, count = best_ways(found)
    by_chance = ways == [FROM_ONE] and 2 * count <= len(keyed)
    keys = most([re.fullmatch(r"\w([ ,;&/]+\w)*", one.first(ANSWER)) for one in keyed])
    all_wrong = bool(keyed) and (not count or by_chance) and not keys
    if all_wrong:
        sheet.notes.append("No answer is among its options, so those are taken for wrong answers.")
    for entry, own in zip(keyed, found, strict=True):
        _take_key(entry, {} if all_wrong else own, ways, all_wrong)
    for entry in entries:
        if not entry.first(ANSWER):
            entry.problem = (
                "Nothing says which option is right. Put * before it, or give its letter"
            )
        entry.parts.setdefault(shape.wrong, []).extend(
            entry.parts.pop(OPTION, entry.parts.pop("", []))
        )
    for entry in sheet.entries:
        lacking = shape.others[shape.wrong].required and not any(entry.parts.get(shape.wrong, ()))
        if lacking and (other := opposite(entry.first(ANSWER))):
            entry.parts[shape.wrong] = [other]


def _take_mark(entry: Entry) -> None:
    options = entry.parts[OPTION]
    right = None
    if has_one_mark(options) and not entry.first(ANSWER):
        right = next(at for at, one in enumerate(options) if without_mark(one))
        options[right] = without_mark(options[right]) or ""
    letters = [(found := LETTERED.match(one)) and found[1].lower() for one in options if one]
    if len(letters) > 1 and any([*way[: len(letters)]] == letters for way in ALPHABETS):
        options[:] = map(_unlettered, options)
        if right is None and not entry.first(ANSWER):
            return _take_mark(entry)
    if right is not None:
        entry.parts[ANSWER] = [options.pop(right)]
        entry.parts[""] = entry.parts.pop(OPTION)
    return None


def _take_key(entry: Entry, own: dict[str, int], ways: Sequence[str], all_wrong: bool) -> None:
    key, options = entry.first(ANSWER), entry.parts[OPTION]
    named = {own[way] for way in ways if way in own}
    named = named or {at for way, at in own.items() if not way.isdigit()}
    if len(named) == 1:
        entry.parts[ANSWER] = [options.pop(named.pop())]
    elif named:
        entry.problem = (
            f"Its answer {quoted(key)} can be an option's text or an option's place. "
            "Name the right options by their letters, A for the first"
        )
    elif not all_wrong:
        entry.problem = f"Its answer {quoted(key)} is not one of its options"
