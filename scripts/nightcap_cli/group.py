"""The list of commands. Each is imported only when it runs, so that start-up stays quick."""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from nightcap_cli.failures import UNUSABLE, explained

COMMANDS = {
    "serve": ("serve:serve", "Serve games and replays over HTTP."),
    "play": ("play:play", "Play a night against Homies, here in the terminal."),
    "bot": ("bot:bot", "Have an agent join a night on a server, and play it."),
    "games": ("games:games", "List the installed games."),
    "nights": ("nights:nights", "List the nights in a database."),
    "replay": ("replay:replay", "Step through a night."),
    "review": ("review:review", "Tell luck from skill in a finished night."),
    "export": ("exporting:export", "Write nights as log files, as CSV or as a dataset."),
    "import": ("importing:import_", "Add the nights of log files to a database."),
    "verify": ("verify:verify", "Check that nights follow from their seeds."),
    "backup": ("upkeep:backup", "Copy the database into a new file."),
    "restore": ("upkeep:restore", "Fill an empty database from a backup or another database."),
    "rebuild": ("upkeep:rebuild", "Rebuild the projections from the records."),
    "purge": ("upkeep:purge", "Delete nights for good."),
    "groups": ("groups:groups", "List the groups in a database."),
    "group-key": ("groups:group_key", "Give a group a new recovery key."),
    "erase": ("erase:erase", "Erase a group's member from its nights, for good."),
    "pack": ("pack:pack", "Check a card pack."),
    "new": ("new:new", "Make a folder with a new game in it."),
    "dev": ("dev:dev", "Play every seat of a game's file on one page, while you edit it."),
    "check": ("check:check", "Check that a game keeps Nightcap's rules."),
    "arena": ("arena:arena", "Have Homies play each other, and count the wins."),
    "ladder": ("ladder:ladder", "Rate the people and programs who played a database's nights."),
    "train": ("train:train", "Train a policy for any game, and rate it."),
    "exploit": ("exploit:exploit", "Find how much a best response takes from a player."),
    "solve": ("solve:solve", "Solve a small script, and save that as a policy."),
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name = COMMANDS[cmd_name][0].split(":")
        command: click.Command = getattr(import_module(f"nightcap_cli.commands.{module}"), name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        with explained():
            return super().make_context(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        with explained():
            result = super().invoke(ctx)
            click.echo(nl=False)  # Flushes, while a failure can still be explained.
            return result

    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in sys.stdin, sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        try:
            return super().main(*args, **kwargs)
        except OSError:
            sys.exit(UNUSABLE)  # Not even the error could be written.
        finally:
            _drop_unwritable_output()


def _drop_unwritable_output() -> None:
    """Or Python would try once more on its way out, and complain."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
