"""`nightcap pack`."""

from pathlib import Path

import click
import msgspec

from nightcap_cli.failures import Failure
from nightcap_cli.options import json_option
from nightcap_cli.terminal.output import note, print_json, say
from nightcap_core import Refusal
from nightcap_core.game import Game
from nightcap_core.games import GAMES
from nightcap_core.text import printable
from nightcap_replays import Unreadable
from nightcap_replays.text_files import decoded

MAX_BYTES = 2**20
_WITH_PACKS = [game.id for game in GAMES.values() if type(game).read_pack is not Game.read_pack]


@click.command()
@click.argument("file")
@click.option(
    "--game", "game_id", type=click.Choice(_WITH_PACKS), default=_WITH_PACKS[0], help="The game."
)
@json_option
def pack(file: str, game_id: str, as_json: bool) -> None:
    """Check a card pack, and list its cards. With --json, print it as the option `pack`."""
    try:
        with Path(file).open("rb") as opened:
            data = opened.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Unreadable("The file is over 1 MB, so it is no card pack.")
        text, warning = decoded(data)
        read = msgspec.to_builtins(GAMES[game_id].read_pack(text))
    except (Refusal, Unreadable) as error:
        raise Failure(printable(f"{file}: {error}")) from None
    if warning:
        note(f"{file}: {warning}")
    if as_json:
        print_json(read)
        return
    say(f"{file}: ok. {read['name']}", "bold")
    for kind, cards in read.items():
        for card in cards if isinstance(cards, tuple) else ():
            say(f"  {kind}: {card['title']}")
