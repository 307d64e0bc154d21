"""`nightcap games`."""

import click

from nightcap_cli.failures import CHECK_FAILED
from nightcap_cli.lineup import note_broken_plugins
from nightcap_cli.terminal.output import headed, show, shown
from nightcap_core.columns import aligned
from nightcap_core.registry import all_games, broken_plugins


@click.command()
@click.pass_context
def games(context: click.Context) -> None:
    """List every version of every installed game, and say why any plug-in failed to load."""
    rows = [
        [
            game.rules,
            shown(game.title),
            f"{game.min_seats} to {game.max_seats}",
            shown(", ".join(game.homies)),
        ]
        for game in all_games()
    ]
    show(headed(aligned([["Rules", "Title", "Seats", "Homies"], *rows], "<<<<")))
    note_broken_plugins()
    if broken_plugins():
        context.exit(CHECK_FAILED)
