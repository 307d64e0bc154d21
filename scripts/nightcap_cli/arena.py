"""`nightcap arena`."""

import click

from nightcap_cli.lineup import game_option, homie_levels
from nightcap_cli.options import json_option
from nightcap_cli.output import counted, headed, print_json, say, show, with_progress
from nightcap_core import find_game
from nightcap_core.columns import aligned
from nightcap_replays.matches import standings, win_shares

MAX_NIGHTS = 1_000_000
MAX_SEED = 200


@click.command()
@game_option
@click.option("--homies", required=True, metavar="LEVELS", help="Such as hard,normal,normal.")
@click.option(
    "--nights",
    type=click.IntRange(1, MAX_NIGHTS),
    default=2000,
    show_default=True,
    metavar="N",
    help="How many to play.",
)
@click.option("--seed", default="1", show_default=True, help="One seed gives one result.")
@json_option
def arena(game_id: str, homies: str, nights: int, seed: str, as_json: bool) -> None:
    """Have Homies play each other, and count the wins.

    The seats rotate, and a shared win is split. Nothing is saved.
    """
    game = find_game(game_id)
    levels = homie_levels(game, homies, game.homies, people=0)
    if len(seed) > MAX_SEED:
        raise click.BadParameter(f"it has {MAX_SEED} characters at most.", param_hint="--seed")
    shares = with_progress(win_shares(game, levels, nights, seed), nights, "Playing")
    entrants = standings(levels, shares)
    if as_json:
        print_json({"entrants": entrants})
        return
    rows = [
        [entrant.homie, f"{entrant.win_share:.1%}", "{:.1%} to {:.1%}".format(*entrant.interval)]
        for entrant in entrants
    ]
    show(headed(aligned([["Homie", "Wins", "95% interval"], *rows], "<>>")))
    say(f"{counted(nights, 'night')} of {game.title}. Chance is {1 / len(levels):.1%}.", "dim")
