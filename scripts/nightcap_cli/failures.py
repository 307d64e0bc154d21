"""From an exception to one line of text and an exit status."""

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import click

CHECK_FAILED = 1
UNUSABLE = 2
INTERRUPTED = 130


class Failure(click.ClickException):
    exit_code = UNUSABLE


class FailedCheck(click.ClickException):
    exit_code = CHECK_FAILED


@contextmanager
def needing(extra: str, what: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError:
        raise Failure(
            f"{what} needs the `{extra}` extra. "
            f'In the project\'s folder, run: pip install ".[{extra}]"'
        ) from None


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (click.ClickException, click.exceptions.Exit):
        raise
    except BrokenPipeError:
        # The reader has what it wanted, as with `| head`.
        raise click.exceptions.Exit(0) from None
    except (KeyboardInterrupt, click.Abort):
        click.echo("\nInterrupted.", err=True)
        raise click.exceptions.Exit(INTERRUPTED) from None
    except Exception as error:
        if os.environ.get("NIGHTCAP_DEBUG"):
            raise
        raise _failure(error) from error


def _failure(error: Exception) -> click.ClickException:
    from nightcap_core import Refusal
    from nightcap_core.text import printable
    from nightcap_replays import BadLog, Conflict, NoSuchNight, Unavailable, Unreadable

    if isinstance(error, BadLog | Conflict):
        return FailedCheck(printable(str(error)))
    if isinstance(error, Refusal | NoSuchNight | Unavailable | Unreadable):
        detail = str(error)
    elif isinstance(error, OSError) and error.strerror:
        detail = f"Cannot use {error.filename or 'the input or output'}: {error.strerror}."
    else:
        plugin = crashed_plugin(error)
        whose = "Nightcap" if plugin is None else f"The plug-in {plugin}"
        detail = f"{whose} has a bug: {error!r}. Set NIGHTCAP_DEBUG=1 to see where."
    return Failure(printable(detail))


def crashed_plugin(error: Exception) -> str | None:
    """The package or file of another author's game, if `error` came through its code."""
    from nightcap_core.registry import all_games
    from nightcap_replays.game_files import loaded_files

    files = {file.path for file in loaded_files()}
    plugins = {type(game).__module__.partition(".")[0] for game in all_games()} - {"nightcap_core"}
    # The innermost first, since one plug-in may build on another.
    for frame, line in reversed([*traceback.walk_tb(error.__traceback__)]):
        if frame.f_code.co_filename in files:
            return f"{frame.f_code.co_filename}, line {line},"
        package: str = frame.f_globals.get("__name__", "").partition(".")[0]
        if package in plugins:
            return package
    return None


def agreed(question: str) -> bool:
    try:
        return click.confirm(question, err=True)
    except click.Abort:
        return False
