"""`nightcap pack`."""

from collections.abc import Iterator
from pathlib import Path

import click

from nightcap_cli.failures import Failure
from nightcap_cli.lineup import game_option
from nightcap_cli.options import json_option
from nightcap_cli.terminal.output import note, print_json, say
from nightcap_core import Refusal
from nightcap_core.game import AnyGame
from nightcap_core.packs.preview import Hints, Shown
from nightcap_core.text import printable
from nightcap_replays import Unreadable
from nightcap_replays.pack_files import AS_TEXT, preview_file
from nightcap_replays.text_files import CODE_PAGES

MAX_BYTES = 2**20


@click.command()
@click.argument("file")
@game_option("beer-run")
@click.option("--card", default="", help="The minigame of Beer Run that the questions are for.")
@click.option("--columns", default="", help="What each column holds, as in -,text,answer,wrong.")
@click.option("--start", type=click.IntRange(0), default=0, help="The first question's line.")
@click.option("--encoding", type=click.Choice([*CODE_PAGES]), help="The file's code page.")
@json_option
def pack(
    file: str,
    game: AnyGame,
    card: str,
    columns: str,
    start: int,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Check a pack, a sheet or a list, and show what is in it. With --json, print it as the option
    `pack`."""
    hints = Hints(card, tuple(columns.replace(",", " ").split()), start)
    try:
        with Path(file).open("rb") as opened:
            data = opened.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Unreadable(f"The file is over 1 MB, so it is no card pack. {AS_TEXT}")
        preview, *_ = preview_file(game, data, hints, encoding)
        read = preview.settled()
    except (Refusal, Unreadable) as error:
        raise Failure(printable(f"{file}: {error}")) from None
    for remark in preview.remarks():
        note(f"{file}: {remark}")
    if as_json:
        print_json(read)
        return
    heading, *cards = game.terminal.pack_lines(read)
    say(f"{file}: ok. {heading}", "bold")
    for line in *cards, *[line for one in preview.questions for line in _lines(one)]:
        say(line)


def _lines(question: Shown) -> Iterator[str]:
    more = dict(question.more)
    yield f"  {more.pop('game')}: {question.text}" if "game" in more else f"  {question.text}"
    if question.answer:
        yield f"    right: {question.answer}"
    yield from [f"    wrong: {one}" for one in question.wrong]
    yield from [f"    {name}: {value}" for name, value in more.items()]
