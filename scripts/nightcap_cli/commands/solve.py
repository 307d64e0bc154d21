"""`nightcap solve`."""

import os
from pathlib import Path
from typing import Any

import click
from rich.text import Text

from nightcap_cli.endings import require_new_policy
from nightcap_cli.failures import Failure, needing
from nightcap_cli.lineup import game_option
from nightcap_cli.options import json_option
from nightcap_cli.terminal.output import console, counted, explain, print_json
from nightcap_cli.variants import (
    card_option,
    game_for,
    numbers_option,
    options_option,
    pile_option,
    players_option,
)
from nightcap_core.game import AnyGame
from nightcap_core.learning.policy import MAX_BYTES
from nightcap_replays.agents.contestants import contestant
from nightcap_replays.files import write_whole
from nightcap_replays.policy_files import read_policy


@click.command()
@game_option("flip-a-war", "A script from `nightcap games`.")
@players_option
@options_option
@card_option
@pile_option
@numbers_option
@click.option(
    "--over",
    metavar="FILE",
    help="A policy, whose network plays wherever the solution does not.  [default: random play]",
)
@click.option(
    "--lean",
    type=float,
    default=0,
    show_default=True,
    metavar="SHARE",
    help="How much a win against `hard` counts, from 0 to 1. The rest is the worst case.",
)
@click.option("--iterations", type=int, default=500, show_default=True, help="Of CFR+.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="solution.safetensors",
    show_default=True,
    metavar="FILE",
    help="A new policy file.",
)
@json_option
def solve(
    game: AnyGame,
    players: int | None,
    options: dict[str, Any] | None,
    card: str | None,
    pile: str | None,
    over: str | None,
    output: Path,
    as_json: bool,
    **how: Any,
) -> None:
    """Solve a script at one table, save that as a policy, and give its exact exploitability."""
    game = game_for(game, card)
    require_new_policy(output)
    with needing("gym", "Solving"):
        from nightcap_gym import exact
        from nightcap_gym.exploit.table import as_refusal, table_for

    start = (
        None if over is None else read_policy(over, lambda one: (one, game.policy_homie(one)))[0]
    )
    variant: Any = {name: one for name, one in (("card", card), ("pile", pile)) if one is not None}
    with as_refusal():
        anyone = contestant(game, game.autopilot, game.homies)
        table = table_for(game, anyone, players, options or {}, variant)
    where = table.players, table.options, table.card, table.pile
    with console(stderr=True).status("Looking at the game") as status:
        try:
            found = exact.solve(
                game, *where, over=start, progress=lambda told: status.update(Text(told)), **how
            )
        except exact.NotExact as error:
            raise Failure(f"{card or game.title} cannot be solved here. {error}") from None
    if len(data := found.policy.to_bytes()) > MAX_BYTES:
        raise Failure(f"The solution is over the {MAX_BYTES // 2**20} MB that a policy file has.")
    write_whole(output, data)
    book, figure = found.policy.book, max(found.exact.figure, 0)
    positions, entries = found.exact.positions, len(book.keys) if book else 0
    if as_json:
        told = {"exploitability": figure, "method": found.method, "players": table.players}
        print_json(told | {"positions": positions, "book": entries, "policy": os.fspath(output)})
        return
    named = f"{card or game.title} for {table.players}"
    explain(f"Exploitability of the solution of {named}: exactly {figure:.4f}", "bold")
    explain(
        f"It is by {found.method}, over {counted(positions, 'position')}. "
        f"The policy is in {output}, with a book of {counted(entries, 'choice')}.",
        "dim",
    )
