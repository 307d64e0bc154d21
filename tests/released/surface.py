"""Public names and commands, described as data."""

import inspect
import pkgutil

import click

from nightcap_cli import main


def described(name):
    """The kind, name and need of each parameter. None for whatever takes none."""
    found = pkgutil.resolve_name(name)
    if not callable(found) or (inspect.isclass(found) and name.split(":")[1] in NOT_CALLED):
        return None
    return [
        [one.kind.name, one.name, one.default is one.empty and "VAR" not in one.kind.name]
        for one in inspect.signature(found).parameters.values()
    ]


# Programs get these from Nightcap, subclass them or catch them.
NOT_CALLED = {"Game", "Night", "Store", "View", "Review", "Conflict", "NoSuchNight"}
NOT_CALLED |= {"Unavailable", "Unreadable"}


def flags():
    context = click.Context(main)
    commands = {name: main.get_command(context, name) for name in main.list_commands(context)}
    return {
        name: sorted(flag for one in command.params for flag in (*one.opts, *one.secondary_opts))
        for name, command in commands.items()
    }
