"""`nightcap review`."""

import click
from msgspec.structs import asdict
from rich.text import Text

from nightcap_cli.lineup import game_files_option
from nightcap_cli.options import db_option, json_option
from nightcap_cli.sources import night_or_file
from nightcap_cli.terminal import scenes
from nightcap_cli.terminal.output import console, headed, print_json, show, shown
from nightcap_core import coach
from nightcap_core import review as reviewed
from nightcap_core.night.seating import seat_at
from nightcap_core.reviewer import Findings
from nightcap_core.reviews import text
from nightcap_core.reviews.coaching.text import sections as advice


@click.command()
@click.argument("source", metavar="NIGHT|FILE")
@db_option
@game_files_option
@click.option("--seat", type=int, metavar="K", help="Add what the coach says of seat K.")
@json_option
def review(source: str, db: str, seat: int | None, as_json: bool) -> None:
    """Review a finished night: turning points, win chances, luck, and what the coach says."""
    night, _ = night_or_file(source, db)
    if seat is not None:
        seat_at(night.state, seat)
    found = reviewed(night)
    if as_json:
        print_json(found if seat is None else asdict(found) | {"coach": coach(night, seat)})
        return
    names, own = scenes.names(night.view()), night.state.game.reviewer
    sections = [text.moments(found, names)]
    if own:
        sections += own.lines(
            Findings(found.rounds, found.totals, found.turning_point), names, seat
        )
    else:
        if any(found.chances[0].chances):
            sections += [text.chances(found, names), text.splits(found, names)]
        sections += advice(night, seat) if seat is not None else []
    title = Text(f"{night.state.game.title}, night {shown(night.id)}", "bold")
    parts = [scenes.result(night.view()), *map(headed, sections)]
    show([title, *scenes.spaced(parts)], prose=console().is_terminal)
