"""`nightcap arena`."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from nightcap_cli.arena_nights import named_homies, results
from nightcap_cli.endings import require_folder_name
from nightcap_cli.lineup import game_option, listed_homies
from nightcap_cli.options import json_option, not_empty
from nightcap_cli.sources import command_line
from nightcap_cli.terminal.output import counted, headed, note, print_json, say, show, shown
from nightcap_cli.variants import card_option, card_variant, game_for, options_option, pile_option
from nightcap_core.columns import aligned
from nightcap_core.game import AnyGame
from nightcap_core.night.decide import checked_options
from nightcap_core.playouts import Contestant
from nightcap_core.text import check_logged
from nightcap_replays import open_store
from nightcap_replays.agents.contestants import contestants, identified
from nightcap_replays.arena.batches import Batch
from nightcap_replays.arena.keeping import Keeper
from nightcap_replays.arena.matches import Entrant, Shares, standings
from nightcap_replays.arena.rating import MAX_NIGHTS, checked, seated, table_sizes
from nightcap_replays.arena.round_robin import Pair, RoundRobin, rated, tables

MAX_SEED = 200
MAX_ROUND_ROBIN = 16


@click.command()
@game_option()
@click.option(
    "--homies",
    required=True,
    metavar="ENTRANTS",
    help="Levels, policy files and agents, such as hard,mine.safetensors,bot.py:trade.",
)
@click.option(
    "--nights",
    type=click.IntRange(1, MAX_NIGHTS),
    default=2000,
    show_default=True,
    metavar="N",
    help="How many to play; in a round robin, for each pair.",
)
@click.option("--seed", default="1", show_default=True, help="One seed gives one result.")
@options_option
@card_option
@pile_option
@click.option("--round-robin", is_flag=True, help="Have every pair meet, and rate the entrants.")
@click.option("--seats", type=int, metavar="N", help="A round robin's table size: an even number.")
@click.option(
    "--save",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Write each night as a log file.",
)
@click.option(
    "--db",
    is_eager=True,
    default=None,
    callback=not_empty,
    metavar="FILE|URL",
    help="Store the nights in this database, for `nightcap ladder`.",
)
@click.option(
    "--engine",
    type=click.Choice(["auto", "core", "kernel"]),
    default="auto",
    show_default=True,
    help="What plays the nights. The result is the same.",
)
@click.option("--cluster", metavar="ADDRESS", help="A Dask scheduler, whose workers play.")
@json_option
def arena(
    game: AnyGame,
    homies: str,
    nights: int,
    seed: str,
    options: dict[str, Any] | None,
    card: str | None,
    pile: str | None,
    round_robin: bool,
    seats: int | None,
    save: Path | None,
    db: str | None,
    engine: str,
    cluster: str | None,
    as_json: bool,
) -> None:
    """Have Homies, policies and your own agents play each other, and count the wins.

    The seats rotate, and a shared win is split.
    """
    labels = listed_homies(homies)
    game = game_for(game, card)
    card_variant(game, card, pile)
    checked_options(game, options or {})
    if round_robin:
        size = _pair_seats(table_sizes(game, card, pile), labels, seats)
    elif seats is not None:
        raise click.UsageError("--seats is for --round-robin. Otherwise each entrant has a seat.")
    if len(seed) > MAX_SEED:
        raise click.BadParameter(f"it has {MAX_SEED} characters at most.", param_hint="--seed")
    check_logged("seed", f"arena/{seed}")
    if save is not None:
        require_folder_name(save)
    keeper: Keeper | None = None

    def play(tables: Sequence[Sequence[Contestant]]) -> Iterator[Shares]:
        batches = [
            checked(Batch(game, table, range(nights), seed, options, card, pile, save is not None))
            for table in tables
        ]
        if db is not None:
            nonlocal keeper
            keeper = Keeper(stack.enter_context(open_store(db)))
            batches = [replace(one, stored_at=time.time_ns() // 10**6) for one in batches]
        return results(batches, engine, cluster, save, keeper)

    # What an agent prints must not get into the result.
    with redirect_stdout(sys.stderr), ExitStack() as stack:
        entrants = contestants(game, labels, known := named_homies(game))
        if db is not None:
            entrants = [identified(one, known) for one in entrants]
        if round_robin:
            result: RoundRobin | list[Entrant] = rated(labels, nights, play(tables(entrants, size)))
        else:
            table = seated(game, entrants, card, pile)
            [shares] = play([table])
            result = standings([one.label for one in table], shares)
    played = f"{counted(nights, 'game' if card else 'night')} of {card or game.title}"
    if as_json:
        print_json({"entrants": result} if isinstance(result, list) else result)
    elif isinstance(result, list):
        _show_table(["Homie"], [[shown(one.homie), *_wins(one)] for one in result], "<")
        say(f"{played}. Chance is {1 / len(result):.1%}.", "dim")
    else:
        _show_round_robin(result)
        say(f"{played} for each pair, at {size} seats. Chance is 50.0%.", "dim")
    if keeper is not None and db is not None:
        _tell_of_stored(keeper, db)


def _tell_of_stored(keeper: Keeper, db: str) -> None:
    known = f" {keeper.known:,} were there already: another --seed gives new ones." * bool(
        keeper.known
    )
    note(f"Stored {counted(keeper.new, 'night')}.{known} Ratings: {command_line(db, 'ladder')}")
    if keeper.differing:
        note(
            f"{keeper.differing:,} went differently this time, and were not stored again. If an "
            "agent reads a model that has changed, change its file too, or it counts as before."
        )


def _pair_seats(sizes: Sequence[int], labels: Sequence[str], seats: int | None) -> int:
    if not 2 <= len(labels) <= MAX_ROUND_ROBIN:
        why = f"A round robin takes 2 to {MAX_ROUND_ROBIN} Homies, not {len(labels)}."
        raise click.BadParameter(why, param_hint="--homies")
    for size in sizes:
        if size % 2 == 0 and seats in (None, size):
            return size
    why = f"each of a pair takes half, so give an even number from {sizes[0]} to {sizes[-1]}."
    raise click.BadParameter(why, param_hint="--seats")


def _show_round_robin(result: RoundRobin) -> None:
    ranked = sorted(result.entrants, key=lambda one: -one.rating)
    rows = [[shown(one.homie), f"{one.rating:.0f}", *_wins(one)] for one in ranked]
    _show_table(["Homie", "Rating"], rows, "<>")
    say()
    pairs = [[*map(shown, pair.homies), *_wins(pair)] for pair in result.pairs]
    _show_table(["Homie", "Against"], pairs, "<<")


def _wins(one: Entrant | Pair) -> list[str]:
    return [f"{one.win_share:.1%}", "{:.1%} to {:.1%}".format(*one.interval)]


def _show_table(heads: list[str], rows: list[list[str]], sides: str) -> None:
    show(headed(aligned([[*heads, "Wins", "95% interval"], *rows], f"{sides}>>")))
