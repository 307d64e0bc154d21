"""Choosing a game and its Homies."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

import click

from nightcap_cli.terminal.output import note
from nightcap_core import Refusal
from nightcap_core.game import AnyGame, Homies
from nightcap_core.night.homies import find_homie
from nightcap_core.registry import all_games, broken_plugins, is_plugin
from nightcap_core.text import printable, quoted
from nightcap_replays import Unreadable
from nightcap_replays.agents.live import MAX_MOVE_SECONDS, MOVE_SECONDS
from nightcap_replays.agents.roster import Roster
from nightcap_replays.game_files import file_of, named_game

_NAME = re.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,31}")


class _Game(click.ParamType[AnyGame]):
    name = "game"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        stores = ctx is not None and any(one.name == "db" for one in ctx.command.params)
        stores = stores and ctx is not None and ctx.params.get("db", "") is not None
        built_in = {game.id for game in all_games() if not is_plugin(game)}
        try:
            game = named_game(value)
        except (Refusal, Unreadable) as error:
            self.fail(printable(str(error)), param, ctx)
        if stores and game.id in built_in and file_of(game):
            # Stored nights of the built-in game would be read, and played on, under other rules.
            self.fail(f"{game.id} is built in. Give this game an id of its own.", param, ctx)
        return game


def game_option(
    default: str | None = "drink-exchange", told: str = "A game from `nightcap games`."
) -> Callable[[Any], Any]:
    told += " ID/VERSION pins a version of its rules, and FILE.py is a game that is not installed."
    return click.option(
        "--game", type=_Game(), default=default, show_default=True, metavar="ID|FILE", help=told
    )


def games_option(name: str, told: str, **more: Any) -> Callable[[Any], Any]:
    return click.option(
        "--game", name, type=_Game(), multiple=True, metavar="ID|FILE", help=told, **more
    )


game_files_option = games_option(
    "game_files", "The file of a game that is not installed. Repeatable.", expose_value=False
)


def game_flags(game: AnyGame) -> list[str]:
    """What a suggested command needs to find the game of a night or a run."""
    file = file_of(game)
    return [] if file is None else ["--game", file.path]


def within(least: float, most: float) -> Callable[[click.Context, click.Parameter, float], float]:
    """As `click.FloatRange`, which lets `nan` through."""

    def checked(context: click.Context, option: click.Parameter, seconds: float) -> float:
        if not least <= seconds <= most:
            raise click.BadParameter(f"give {least:g} to {most:,g} seconds.")
        return seconds

    return checked


homie_option = click.option(
    "--homie",
    "own",
    multiple=True,
    metavar="NAME=FILE",
    help="Offer a policy file, or an agent as FILE.py:NAME, as a Homie of that name. Repeatable.",
)
move_seconds_option = click.option(
    "--move-seconds",
    type=float,
    callback=within(0.01, MAX_MOVE_SECONDS),
    default=MOVE_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="An agent's time for one answer. After it, the autopilot takes over.",
)


def note_broken_plugins() -> None:
    for plugin in broken_plugins():
        note(f"{plugin.summary} {plugin.cause}")


@contextmanager
def own_homies(given: Sequence[str], roster: Roster) -> Iterator[Roster]:
    """`roster` with what `--homie` names. Its agents run until the block ends."""
    with closing(roster):
        for name, named in _pairs(given).items():
            games = roster.add(name, named)
            if not games:
                raise _bad_homie(f"the `games` of {quoted(name)} lists no game that is installed.")
            if any(name.casefold() in map(str.casefold, game.homies) for game in games):
                raise _bad_homie(f"{quoted(name)} is a built-in Homie. Choose another name.")
            if agent := roster.agents.get(name):
                ids = ", ".join(dict.fromkeys(game.id for game in games))
                note(f"The agent {name} loaded in {agent.load_seconds:.1f} s, and plays {ids}.")
        yield roster


def _pairs(given: Sequence[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for pair in given:
        name, _, named = pair.partition("=")
        if not named:
            raise _bad_homie(
                f"{quoted(pair)} is not NAME=FILE, such as mine=policy.safetensors or "
                "mine=bot.py:Name."
            )
        if not _NAME.fullmatch(name):
            raise _bad_homie(
                f"the name {quoted(name)} must be 1 to 32 ASCII letters, digits, '_' and '-', "
                "and begin with a letter or a digit."
            )
        if name.casefold() in map(str.casefold, pairs):
            raise _bad_homie(f"the name {quoted(name)} is given twice.")
        pairs[name] = named
    return pairs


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
