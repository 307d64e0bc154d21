"""Writing for people and for programs. Text is never read as markup."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

import click
import msgspec
from rich.console import Console
from rich.text import Text

from nightcap_core.text import printable

T = TypeVar("T")


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit with 1, which here means a failed check.
        raise BrokenPipeError


def console(*, stderr: bool = False) -> Console:
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def shown(text: str) -> str:
    """`text` as this terminal will show it, so that its width can be measured."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return printable(text).encode(encoding, "replace").decode(encoding)


def say(text: str = "", style: str = "") -> None:
    show([Text(printable(text), style)])


def explain(text: str, style: str = "") -> None:
    """Like `say`, for prose: on a terminal, its lines break between words."""
    screen = console()
    screen.print(Text(printable(text), style), soft_wrap=not screen.is_terminal)


def note(text: str) -> None:
    """For the person, when the output may be going to a program."""
    click.echo(printable(text), err=True)


def show(lines: Iterable[Text], *, prose: bool = False) -> None:
    """With `prose`, long lines break between words."""
    console().print(Text("\n").join(lines), soft_wrap=not prose)


def print_json(value: object) -> None:
    # ASCII, so that it survives any terminal's encoding.
    click.echo(json.dumps(msgspec.to_builtins(value)))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def with_progress(items: Iterable[T], total: int, label: str) -> Iterable[T]:
    errors = console(stderr=True)
    if not errors.is_interactive:
        return items
    from rich.progress import track

    return track(items, label, total, console=errors, transient=True)


def headed(lines: Sequence[str]) -> list[Text]:
    """A game's lines, with the first as a heading, and gains and losses in colour."""
    texts = [Text(printable(line)) for line in lines]
    for text in texts[:1]:
        text.stylize("bold cyan")
    for text in texts[1:]:
        text.highlight_regex(r"(?<= )\+\d+", "green")
        text.highlight_regex(r"(?<= )-\d+", "red")
    return texts
