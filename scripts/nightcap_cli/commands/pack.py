"""`nightcap pack`."""

from pathlib import Path

import click

from nightcap_cli.failures import Failure
from nightcap_cli.lineup import game_option
from nightcap_cli.options import json_option
from nightcap_cli.terminal.output import note, print_json, say
from nightcap_core import Refusal
from nightcap_core.game import AnyGame
from nightcap_core.text import printable
from nightcap_replays import Unreadable
from nightcap_replays.text_files import decoded

MAX_BYTES = 2**20


@click.command()
@click.argument("file")
@game_option("beer-run")
@json_option
def pack(file: str, game: AnyGame, as_json: bool) -> None:
    """Check a card pack, and list its cards. With --json, print it as the option `pack`."""
    try:
        with Path(file).open("rb") as opened:
            data = opened.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Unreadable("The file is over 1 MB, so it is no card pack.")
        text, warning = decoded(data)
        read = game.read_pack(text)
    except (Refusal, Unreadable) as error:
        raise Failure(printable(f"{file}: {error}")) from None
    if warning:
        note(f"{file}: {warning}")
    if as_json:
        print_json(read)
        return
    heading, *cards = game.terminal.pack_lines(read)
    say(f"{file}: ok. {heading}", "bold")
    for card in cards:
        say(card)
