"""Choosing a game and its Homies."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import click
from msgspec.structs import replace

from nightcap_cli.terminal.output import note
from nightcap_core import Homie, Refusal, find_game
from nightcap_core.game import AnyGame, Homies
from nightcap_core.night.homies import find_homie
from nightcap_core.policy import Policy, unusable
from nightcap_core.registry import all_games, broken_plugins
from nightcap_core.text import quoted
from nightcap_replays.policy_files import read_policy

_NAME = re.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,31}")


def _game(context: click.Context, option: click.Parameter, name: str) -> AnyGame:
    try:
        return find_game(name)
    except Refusal as refusal:
        raise click.BadParameter(refusal.detail) from None


def game_option(default: str = "drink-exchange") -> Callable[[Any], Any]:
    told = "A game from `nightcap games`. ID/VERSION pins a version of its rules."
    return click.option(
        "--game", callback=_game, default=default, show_default=True, metavar="ID", help=told
    )


homie_option = click.option(
    "--homie",
    "own",
    multiple=True,
    metavar="NAME=FILE",
    help="Offer a policy file as a Homie of that name. Repeatable.",
)


def note_broken_plugins() -> None:
    for plugin in broken_plugins():
        note(f"{plugin.summary} {plugin.cause}")


def own_homies(given: Sequence[str]) -> dict[str, dict[str, Homie]]:
    """By game id and name. The path ends here, so that no answer or log can hold it."""
    found: dict[str, dict[str, Homie]] = {}
    taken: set[str] = set()
    for pair in given:
        name, _, path = pair.partition("=")
        if not path:
            raise _bad_homie(f"{quoted(pair)} is not NAME=FILE, such as mine=policy.safetensors.")
        if not _NAME.fullmatch(name):
            raise _bad_homie(
                f"the name {quoted(name)} must be 1 to 32 ASCII letters, digits, '_' and '-', "
                "and begin with a letter or a digit."
            )
        if name.casefold() in taken:
            raise _bad_homie(f"the name {quoted(name)} is given twice.")
        taken.add(name.casefold())
        game, homie = read_policy(path, _seated)
        if name.casefold() in map(str.casefold, game.homies):
            raise _bad_homie(f"{quoted(name)} is a built-in Homie. Choose another name.")
        found.setdefault(game.id, {})[name] = replace(homie, names=(name,))
    return found


def _seated(policy: Policy) -> tuple[AnyGame, Homie]:
    game = next((game for game in all_games() if game.rules == policy.about.rules), None)
    if game is None:
        raise unusable(
            f"it was trained for {quoted(policy.about.rules)}, which this Nightcap lacks"
        )
    return game, game.policy_homie(policy)


def _bad_homie(why: str) -> click.BadParameter:
    return click.BadParameter(why, param_hint="--homie")


def listed_homies(listed: str) -> list[str]:
    return [level.strip() for level in listed.split(",") if level.strip()]


def homie_levels(game: AnyGame, listed: str, homies: Homies, *, people: int) -> list[str]:
    levels = listed_homies(listed)
    fewest, most = game.min_seats - people, game.max_seats - people
    if not fewest <= len(levels) <= most:
        raise click.BadParameter(
            f"{game.title} takes {fewest} to {most} Homies here, not {len(levels)}.",
            param_hint="--homies",
        )
    for level in levels:
        find_homie(homies, level)
    return levels
