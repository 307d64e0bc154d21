"""`nightcap verify`."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import click
from click.core import ParameterSource
from msgspec import Struct

from nightcap_cli.failures import CHECK_FAILED, UNUSABLE
from nightcap_cli.options import db_option, json_option
from nightcap_cli.output import counted, note, print_json, say, with_progress
from nightcap_cli.sources import read_file
from nightcap_core import Night
from nightcap_replays import BadLog, Unavailable, Unreadable, open_store


class Verdict(Struct, frozen=True):
    source: str
    status: Literal["ok", "bad", "unreadable"]
    detail: str


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@db_option
@json_option
@click.pass_context
def verify(context: click.Context, files: tuple[str, ...], db: str, as_json: bool) -> None:
    """Check that nights follow from their seeds: log files, or else the whole database.

    Every command is decided again, and its events are compared. An unfinished night can pass.
    """
    if files and context.get_parameter_source("db") is ParameterSource.COMMANDLINE:
        raise click.UsageError("Give log files or --db, not both.")
    if files:
        verdicts = [_verdict(file, lambda path: read_file(path).night) for file in files]
    else:
        with open_store(db, create=False) as store:
            ids = list(store.night_ids())
            checking = with_progress(ids, len(ids), "Verifying")
            verdicts = [_verdict(night, store.verify) for night in checking]
    problems = [verdict for verdict in verdicts if verdict.status != "ok"]
    # A reader that leaves early must not turn a failure into a pass.
    with suppress(BrokenPipeError):
        if as_json:
            print_json({"checked": len(verdicts), "problems": problems})
        else:
            _report(verdicts if files else problems)
            if not files:
                passed = len(verdicts) - len(problems)
                say(f"{passed:,} of {counted(len(verdicts), 'night')} verified.")
    if problems:
        bad = any(problem.status == "bad" for problem in problems)
        context.exit(CHECK_FAILED if bad else UNUSABLE)


def _verdict(source: str, verified: Callable[[str], Night]) -> Verdict:
    try:
        night = verified(source)
    except BadLog as error:
        return Verdict(source, "bad", str(error))
    except (Unreadable, Unavailable) as error:
        return Verdict(source, "unreadable", str(error))
    state = "over" if night.over else "unfinished"
    return Verdict(source, "ok", f"Night {night.id}, {counted(night.seq, 'record')}, {state}.")


def _report(verdicts: list[Verdict]) -> None:
    for verdict in verdicts:
        tell = say if verdict.status == "ok" else note
        tell(f"{verdict.source}: {verdict.status}. {verdict.detail}")
