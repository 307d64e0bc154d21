"""Asking the person at the terminal, until they give an answer that the night accepts."""

import sys
import time
from contextlib import suppress

import click
import msgspec

from nightcap_cli.failures import Failure
from nightcap_cli.terminal import scenes
from nightcap_cli.terminal.output import explain, say, show
from nightcap_core import Malformed, Night, Refusal, View, strict_json
from nightcap_core.game import Homies
from nightcap_core.luck import WHIM_BYTES
from nightcap_core.records.commands import Autopilot
from nightcap_core.terminal import Terminal

MAX_ANSWER = 500
MAX_PIPED_LINE = 65_536

_ANY_JSON = msgspec.json.Decoder()
_HELP = (
    "  auto                      let a Homie answer this once",
    "  table, chart              show the table again, or its chart",
    "  quit                      leave; the night is saved, and you can go on later",
)


def now() -> int:
    return time.time_ns() // 1_000_000


def answered(night: Night, guest: str, homies: Homies) -> Night:
    """The night after the guest's next answer. Raises `EOFError` when they leave instead."""
    view = night.view(guest)
    prompt, terminal = view.prompts[0], scenes.terminal_of(view)
    say()
    for line in terminal.question(view.table, prompt):
        explain(line)
    if prompt.choices is None and type(terminal) is Terminal:
        explain(f"Type a command as JSON, such as: {_example(night, view)}")
    while True:
        text = _read_line(f"{prompt.kind}> ").strip()
        if _aside(text.casefold(), view):
            continue
        try:
            command = _command(text, view)
            return night.submit(guest, command, prompt=prompt.key, at=now(), homies=homies)
        except Refusal as refusal:
            explain(refusal.detail, "red")


def _example(night: Night, view: View) -> str:
    game = night.state.game
    answer = game.homies[game.autopilot].answer(view.table, view.prompts[0], bytes(WHIM_BYTES))
    return msgspec.json.encode(answer).decode()


def _aside(word: str, view: View) -> bool:
    """Deals with a line that is no answer, and says whether it was one of those."""
    match word:
        case "quit" | "q" | "exit":
            raise EOFError
        case "help" | "?":
            for line in (*scenes.terminal_of(view).help_lines(), *_HELP):
                explain(line)
        case "table":
            show(scenes.table(view))
        case "chart":
            show(scenes.chart(view) or scenes.table(view))
        case "":
            say("Type an answer, or: help", "dim")
        case _:
            return False
    return True


def _command(text: str, view: View) -> object:
    if len(text) > MAX_ANSWER:
        raise Malformed("too_long", f"An answer has {MAX_ANSWER} characters at most.")
    if text.casefold() in ("auto", "autopilot"):
        return Autopilot()
    if text.casefold() == "same" and view.fork_of:
        if view.prompts[0].key not in view.repeatable:
            raise Malformed("bad_answer", "That night has no answer that fits here.")
        return Autopilot(as_played=True)
    if text.startswith("{"):
        return strict_json.decode(text.encode(errors="replace"), _ANY_JSON)
    return scenes.terminal_of(view).parse(text, view.table, view.prompts[0])


def _read_line(cursor: str) -> str:
    if sys.stdin is None:
        raise EOFError
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 - importing it gives `input` editing and history
        return input(cursor)
    click.echo(cursor, nl=False)
    line = sys.stdin.readline(MAX_PIPED_LINE + 1)
    if not line:
        raise EOFError
    if len(line) > MAX_PIPED_LINE:
        raise Failure(f"A line of input has {MAX_PIPED_LINE:,} characters at most.")
    line = line.lstrip("\ufeff")
    say(line.strip()[:MAX_ANSWER])
    return line
