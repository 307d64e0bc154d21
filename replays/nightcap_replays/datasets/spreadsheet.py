"""Reviewed nights as CSV."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import IO, cast

from nightcap_core import Night
from nightcap_core.game import win_share
from nightcap_core.night.review import reviewer_of, steps_of
from nightcap_core.reviewer import Row
from nightcap_replays.datasets.decisions import bot_rounds, winners_of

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


def write_csv(nights: Iterable[Night], file: IO[bytes], decimal_comma: bool = False) -> None:
    """A row for each night, round and seat. The byte-order mark tells Excel that it is UTF-8."""
    writer = csv.writer(
        codecs.getwriter("utf-8-sig")(file), delimiter=";" if decimal_comma else ","
    )
    for number, row in enumerate(row for night in nights for row in _rows(night)):
        if decimal_comma:
            row |= {n: str(v).replace(".", ",") for n, v in row.items() if isinstance(v, float)}
        if not number:
            writer.writerow(row)
        writer.writerow(row.values())


def _rows(night: Night) -> Iterator[Row]:
    opened = datetime.fromtimestamp(night.records[0].at // 1000, UTC)
    fork, bots = int(night.state.opened.fork is not None), bot_rounds(night)
    for own in reviewer_of(night).rows(steps_of(night)):
        cells = {"night": night.id, "opened": "", "fork": fork, **own}
        yield {
            **{name: as_text(v) if isinstance(v, str) else v for name, v in cells.items()},
            "opened": f"{opened:%Y-%m-%d %H:%M:%S}",
            "win_share": win_share(cast(int, own["seat"]), winners_of(night)),
            "bot": int((own["round"], own["seat"]) in bots),
        }
