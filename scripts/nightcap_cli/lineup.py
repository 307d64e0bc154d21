"""Choosing a game and its Homies."""

import click

from nightcap_core.game import AnyGame
from nightcap_core.games import DEFAULT_GAME, GAMES
from nightcap_core.night.homies import find_homie

game_option = click.option(
    "--game",
    "game_id",
    type=click.Choice(list(GAMES)),
    default=DEFAULT_GAME,
    show_default=True,
    help="The game.",
)


def homie_levels(game: AnyGame, listed: str, *, people: int) -> list[str]:
    levels = [level.strip() for level in listed.split(",") if level.strip()]
    fewest, most = game.min_seats - people, game.max_seats - people
    if not fewest <= len(levels) <= most:
        raise click.BadParameter(
            f"{game.title} takes {fewest} to {most} Homies here, not {len(levels)}.",
            param_hint="--homies",
        )
    for level in levels:
        find_homie(game.homies, level)
    return levels
