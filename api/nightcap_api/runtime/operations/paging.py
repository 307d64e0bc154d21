"""Checking the `limit` and `cursor` of a list that comes in pages."""

import re

from nightcap_api.settings import MAX_PAGE
from nightcap_core import Illegal, Malformed

_TIME_AND_ID = re.compile(r"([0-9]{1,15})-([!-~]{1,64})")


def checked_page(limit: int, cursor: str | None, form: re.Pattern[str]) -> re.Match[str] | None:
    place = form.fullmatch(cursor or "")
    if cursor is not None and not place:
        raise Malformed("bad_query", "`cursor` must be the `next` of an earlier page.")
    if not 1 <= limit <= MAX_PAGE:
        raise Illegal("bad_limit", f"`limit` runs from 1 to {MAX_PAGE}.")
    return place


def page_before(limit: int, cursor: str | None) -> tuple[int, str] | None:
    """For a list that is ordered by time and then by id."""
    place = checked_page(limit, cursor, _TIME_AND_ID)
    return (int(place[1]), place[2]) if place else None
