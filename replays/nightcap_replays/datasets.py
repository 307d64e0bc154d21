"""Finished nights as a spreadsheet, and as arrays to learn from."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from nightcap_core import Night
from nightcap_core.game import win_share
from nightcap_core.night.review import reviewer_of, steps_of

_SIGNS = r"=+\-@\uff1d\uff0b\uff0d\uff20"
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_TEXT = re.compile(
    rf"""[\s\u200b-\u200f\ufeff]*(?:
        [{_SIGNS}'"\#].*
        | true | false
        | (?=.*\d) (?: [\W\d] | e(?=[\d+-]) | [ap]m?\b | (?:{_MONTHS})[a-z]*+ )++
    )\s*""",
    re.IGNORECASE | re.VERBOSE,
)
# Where the comma is the decimal sign, a spreadsheet starts a new cell at each semicolon.
_AFTER_SEMICOLON = re.compile(rf'(?<=;)(?=[\s"]*[{_SIGNS}])')


def as_text(name: str) -> str:
    """With an apostrophe before whatever a spreadsheet would run, or take for a number or date."""
    return ("'" if _NOT_TEXT.fullmatch(name) else "") + _AFTER_SEMICOLON.sub("'", name)


def to_csv(nights: Iterable[Night], decimal_comma: bool = False) -> bytes:
    """A row for each night, round and seat. The byte-order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_comma else ",")
    for night in nights:
        opened = datetime.fromtimestamp(night.records[0].at // 1000, UTC)
        winners, fork = night.view().winners, int(night.state.opened.fork is not None)
        bots = _bots(night)
        for own in reviewer_of(night).rows(steps_of(night)):
            cells = {"night": night.id, "opened": "", "fork": fork, **own}
            row = {name: as_text(v) if isinstance(v, str) else v for name, v in cells.items()}
            share = win_share(cast(int, own["seat"]), winners)
            row |= {"opened": f"{opened:%Y-%m-%d %H:%M:%S}", "win_share": share}
            row["bot"] = int((own["round"], own["seat"]) in bots)
            if decimal_comma:
                row |= {n: str(v).replace(".", ",") for n, v in row.items() if isinstance(v, float)}
            if not text.tell():
                writer.writerow(row)
            writer.writerow(row.values())
    return text.getvalue().encode("utf-8-sig")


def to_npz(nights: Iterable[Night], **variant: Any) -> bytes:
    """Arrays with a row for each night, round and seat. None of them is pickled.

    `variant` chooses among a game's encodings.
    """
    columns: dict[str, list[NDArray[Any]]] = defaultdict(list)
    for night in nights:
        samples = reviewer_of(night).samples(steps_of(night), **variant)
        seats, winners, bots = samples["seat"].tolist(), night.view().winners, _bots(night)
        turns = zip(samples["round"].tolist(), seats, strict=True)
        samples["bot"] = np.array([turn in bots for turn in turns])
        samples["night"] = np.array([night.id] * len(seats))
        samples["fork"] = np.full(len(seats), night.state.opened.fork is not None)
        samples["win_share"] = np.array([win_share(seat, winners) for seat in seats], np.float32)
        for name, column in samples.items():
            columns[name].append(column)
    file = io.BytesIO()
    arrays: Any = {name: np.concatenate(parts) for name, parts in columns.items()}
    np.savez_compressed(file, **arrays)
    return file.getvalue()


def _bots(night: Night) -> set[tuple[int, int]]:
    """The rounds and seats that bots answered for, also before they said what they were."""
    guests = night.state.bot_guests
    return {
        (prompt.turn + 1, seat)
        for before, record in zip(night.steps() if guests else (), night.records[1:], strict=False)
        if record.prompt and (prompt := before.state.prompt(record.prompt))
        for seat in prompt.seats
        if before.state.seats[seat].guest in guests
    }
