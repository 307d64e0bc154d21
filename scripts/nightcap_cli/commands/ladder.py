"""`nightcap ladder`."""

import shlex
from collections import Counter

import click

from nightcap_cli.options import db_option, json_option
from nightcap_cli.terminal.output import counted, explain, headed, print_json, say, show, shown
from nightcap_core.columns import aligned, clipped
from nightcap_core.text import quoted
from nightcap_replays import open_store
from nightcap_replays.ladder.standings import Ladder, Ranked, ladder_of

_NAME_CELLS, _ID_CHARACTERS = 30, 6


@click.command()
@db_option
@click.option("--game", metavar="ID", help="Only this game's nights, or this card's.")
@click.option(
    "--min-nights",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="List only those who played so many.",
)
@json_option
def ladder(db: str, game: str | None, min_nights: int, as_json: bool) -> None:
    """Rate the people and programs who played a database's nights."""
    with open_store(db, create=False) as store:
        found = ladder_of(one for one in store.results() if game in (None, one.game))
        if game is not None and not found.nights:
            played = ", ".join(sorted({one.game for one in store.results()}))
            why = f"no night of {quoted(game)} counts here."
            why += f" Choose from: {played}." * bool(played)
            raise click.BadParameter(why, param_hint="--game")
    players = [one for one in found.players if one.nights >= min_nights]
    if as_json:
        print_json(Ladder(found.nights, found.games, players))
    elif not found.nights:
        # A URL can hold a password.
        arena = "nightcap arena --homies easy,normal,hard --nights 300 --db"
        say(f"No night counts yet. Try: {arena} {'URL' if '://' in db else shlex.quote(db)}")
    else:
        _show(found, players)


def _show(found: Ladder, players: list[Ranked]) -> None:
    names = Counter(one.name for one in found.players)
    rows = [
        [
            "" if one.provisional else str(place),
            clipped(shown(one.name), _NAME_CELLS) + _mark(one, names[one.name] > 1),
            one.kind,
            f"{one.rating}{'?' if one.provisional else ' '}",
            str(one.margin),
            f"{one.nights:,}",
            f"{one.wins / one.nights:.1%}",
        ]
        for place, one in enumerate(players, 1)
    ]
    heads = ["", "Player", "Kind", "Rating ", "+/-", "Nights", "Wins"]
    show(headed(aligned([heads, *rows], "><<>>>>")))
    games = ", ".join(f"{game} ({count:,})" for game, count in found.games.items())
    explain(f"{counted(found.nights, 'night')}: {games}.", "dim")
    unsure = " A ? marks too few nights to tell." * any(one.provisional for one in players)
    explain(f"A lead of 400 is odds of 10 to 1 of finishing ahead. +/- is 95% sure.{unsure}", "dim")


def _mark(one: Ranked, has_a_namesake: bool) -> str:
    return f" #{shown(one.id[:_ID_CHARACTERS])}" if has_a_namesake and one.id != one.name else ""
