"""`nightcap nights`."""

from datetime import datetime

import click
from rich.text import Text

from nightcap_cli.options import db_option, json_option
from nightcap_cli.sources import command_line, find_night, short_id
from nightcap_cli.terminal.output import console, headed, print_json, say, show, shown
from nightcap_core.columns import aligned, clipped
from nightcap_replays import open_store
from nightcap_replays.log.decoding import opening_of
from nightcap_replays.store.rows import Summary

MAX_PAGE = 1000
_NAME_CELLS = 16
_FIELDS = (
    "night",
    "game",
    "phase",
    "seq",
    "opened_at",
    "updated_at",
    "seats",
    "winners",
    "imported",
    "fork",
)


@click.command()
@db_option
@click.option(
    "--limit",
    type=click.IntRange(1, MAX_PAGE),
    default=20,
    show_default=True,
    metavar="N",
    help="How many to list.",
)
@click.option("--before", metavar="NIGHT", help="List those that are older than this one.")
@json_option
def nights(db: str, limit: int, before: str | None, as_json: bool) -> None:
    """List the nights in a database, newest first."""
    with open_store(db, create=False) as store:
        last = None if before is None else find_night(store, before)
        bound = None if last is None else (opening_of(store.bodies(last)[0]).at, last)
        found = store.nights(before=bound, limit=limit + 1)
    page = found[:limit]
    more = page[-1].night if len(found) > limit else None
    if as_json:
        listed = [{field: getattr(night, field) for field in _FIELDS} for night in page]
        print_json({"nights": listed, "next": more})
        return
    if not page:
        say("No older nights." if before else f"No nights yet. Try: {command_line(db, 'play')}")
        return
    show(_table(page))
    if more:
        older = command_line(db, "nights", "--before", short_id(more), "--limit", str(limit))
        say(f"Older: {older}", "dim")


def _table(page: list[Summary]) -> list[Text]:
    screen = console()
    rows = [_row(night, brief=screen.is_terminal) for night in page]
    lines = aligned([["Night", "Opened", "Game", "State", "Seats (* won)"], *rows], "<<<<<")
    return headed([clipped(line, screen.width) for line in lines] if screen.is_terminal else lines)


def _row(night: Summary, *, brief: bool) -> list[str]:
    winners = night.winners or ()
    # Winners first, since a narrow terminal cuts the line short.
    seats = sorted(enumerate(night.seats), key=lambda seat: seat[0] not in winners)
    return [
        shown(short_id(night.night) if brief else night.night),
        f"{datetime.fromtimestamp(night.opened_at // 1000):%Y-%m-%d %H:%M}",
        shown(night.game),
        night.phase + ", fork" * night.fork + ", imported" * night.imported,
        ", ".join(
            clipped(shown(player.name), _NAME_CELLS) + ("*" if seat in winners else "")
            for seat, player in seats
        ),
    ]
