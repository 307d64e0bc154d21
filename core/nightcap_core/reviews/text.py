"""A review as sections of plain text, each with a heading."""

from collections.abc import Sequence

from nightcap_core.columns import aligned, clipped
from nightcap_core.reviews.findings import Review

_COLUMNS, _NAME_CELLS = 9, 16


def chances(found: Review, names: Sequence[str]) -> list[str]:
    last = len(found.chances) - 1
    shown = [
        found.chances[n] for n in sorted({last * n // (_COLUMNS - 1) for n in range(_COLUMNS)})
    ]
    rows = [
        [clipped(name, _NAME_CELLS), *(f"{one.chances[seat]:.0%}" for one in shown)]
        for seat, name in enumerate(names)
    ]
    head = ["After step", *(str(one.step) for one in shown)]
    return ["Win chances", *aligned([head, *rows], "<" + ">" * len(shown))]


def splits(found: Review, names: Sequence[str]) -> list[str]:
    rows = [
        [
            str(seat),
            clipped(name, _NAME_CELLS),
            f"{one.start:.0%}",
            f"{100 * one.luck:+z.0f}",
            f"{100 * one.choice:+z.0f}",
            f"{found.chances[-1].chances[seat]:.0%}",
            f"{100 * one.error:.0f}",
        ]
        for seat, (name, one) in enumerate(zip(names, found.splits, strict=True))
    ]
    head = ["Seat", "", "Start", "Luck", "Choice", "End", "Give or take"]
    table = aligned([head, *rows], "><>>>>>")
    return ["Luck or choice, in points of the chance to win", *table, *_apart(found, names)]


def _apart(found: Review, names: Sequence[str]) -> list[str]:
    rows = [
        [
            str(seat),
            clipped(name, _NAME_CELLS),
            *(f"{100 * part:+z.0f}" for part in (own.minigames, own.luck, own.choice)),
            f"{100 * own.error:.0f}",
        ]
        for seat, (name, one) in enumerate(zip(names, found.splits, strict=True))
        if (own := one.apart)
    ]
    head = ["Seat", "", "Minigames", "Other luck", "Other choice", "Give or take"]
    return ["", *aligned([head, *rows], "><>>>>")] if rows else []


def moments(found: Review, names: Sequence[str]) -> list[str]:
    told = [
        f"Step {one.step}: {names[one.seat]} went from {one.before:.0%} to {one.after:.0%}, "
        f"by {one.cause}. {one.caption}".strip()
        for one in found.moments
    ]
    return ["Turning points", *(told or ["Nothing moved the chances."])]
