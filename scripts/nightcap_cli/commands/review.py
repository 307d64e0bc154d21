"""`nightcap review`."""

import click
from rich.text import Text

from nightcap_cli.lineup import game_files_option
from nightcap_cli.options import db_option, json_option
from nightcap_cli.sources import night_or_file
from nightcap_cli.terminal import scenes
from nightcap_cli.terminal.output import console, headed, print_json, show, shown
from nightcap_core import review as reviewed
from nightcap_core.night.review import reviewer_of
from nightcap_core.night.seating import seat_at
from nightcap_core.reviewer import Findings


@click.command()
@click.argument("source", metavar="NIGHT|FILE")
@db_option
@game_files_option
@click.option("--seat", type=int, metavar="K", help="Add seat K's orders, beside the coach's.")
@json_option
def review(source: str, db: str, seat: int | None, as_json: bool) -> None:
    """Review a finished night: luck and trading, win chances, and what the coach says."""
    night, _ = night_or_file(source, db)
    found = reviewed(night)
    if seat is not None:
        seat_at(night.state, seat)
    if as_json:
        print_json(found)
        return
    findings = Findings(found.rounds, found.totals, found.turning_point)
    sections = reviewer_of(night).lines(findings, scenes.names(night.view()), seat)
    title = Text(f"{night.state.game.title}, night {shown(night.id)}", "bold")
    parts = [scenes.result(night.view()), *map(headed, sections)]
    show([title, *scenes.spaced(parts)], prose=console().is_terminal)
