"""`nightcap play`."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import click
from click.core import ParameterSource
from msgspec.structs import astuple

from nightcap_cli.failures import Failure
from nightcap_cli.lineup import (
    game_flags,
    game_option,
    homie_levels,
    homie_option,
    move_seconds_option,
    own_homies,
)
from nightcap_cli.options import db_option
from nightcap_cli.sources import command_line, find_night, is_file, named_file, short_id
from nightcap_cli.terminal import scenes
from nightcap_cli.terminal.answers import answered, now
from nightcap_cli.terminal.output import explain, note, say, show
from nightcap_cli.variants import card_option, night_options, options_option, pile_option
from nightcap_core import Night, Place
from nightcap_core.game import AnyGame, Homies
from nightcap_core.night.forks import branching
from nightcap_core.night.homies import with_homies
from nightcap_core.records.commands import AS_PLAYED, Start
from nightcap_replays import Conflict, Store, open_store
from nightcap_replays.agents.live import MOVE_SECONDS
from nightcap_replays.agents.roster import Roster
from nightcap_replays.log.logfile import log_hash
from nightcap_replays.store.rows import Write

GUEST = "terminal"
"""It has no token, so nobody can act for it over HTTP."""
_USUAL_HOMIES = 3
_NEW_NIGHTS_ONLY = ("name", "homies", "seed", "options", "card", "pile")


@click.command()
@game_option()
@click.option("--name", default="Player", show_default=True, help="Your name.")
@click.option("--homies", metavar="LEVELS", help="Such as hard,hard. By default, three levels.")
@homie_option
@move_seconds_option
@click.option("--seed", help="Fixes the luck. By default it is random.")
@options_option
@card_option
@pile_option
@click.option("--resume", metavar="NIGHT", help="Go on with a night that you left.")
@click.option("--fork", metavar="NIGHT|FILE", help="Play on from a step of a finished night.")
@click.option("--step", type=int, default=1, metavar="N", help="With --fork: after record N.")
@click.option("--seat", type=int, default=0, metavar="K", help="With --fork: in seat K, from 0.")
@click.option(
    "--others", default=AS_PLAYED, metavar="LEVEL", help="With --fork: Homies that play anew."
)
@db_option
@click.pass_context
def play(
    context: click.Context,
    game: AnyGame,
    name: str,
    homies: str | None,
    own: tuple[str, ...],
    move_seconds: float,
    seed: str | None,
    options: dict[str, Any] | None,
    card: str | None,
    pile: str | None,
    resume: str | None,
    fork: str | None,
    step: int,
    seat: int,
    others: str,
    db: str,
) -> None:
    """Play a night against Homies, here in the terminal. Each answer is saved as you give it."""
    only_new = _NEW_NIGHTS_ONLY if game_flags(game) else ("game", *_NEW_NIGHTS_ONLY)
    given = {
        one
        for one in context.params
        if context.get_parameter_source(one) is ParameterSource.COMMANDLINE
    }
    for flag in given & {"resume", "fork"}:
        if given.intersection(only_new):
            raise click.UsageError(
                f"--{flag} takes no --game, --name, --homies, --seed, --options, --card or --pile."
            )
    if given >= {"resume", "fork"}:
        raise click.UsageError("--fork begins a new night, so it takes no --resume.")
    if fork is None and given & {"step", "seat", "others"}:
        raise click.UsageError("--step, --seat and --others need --fork.")
    roster = context.with_resource(own_homies(own, Roster(move_seconds, math.inf)))
    flags = [word for pair in own for word in ("--homie", pair)]
    flags += ["--move-seconds", f"{move_seconds:g}"] * (move_seconds != MOVE_SECONDS)
    if resume is None:
        if fork is None:
            chosen = night_options(game, options, card, pile)
            night = _new_night(game, name, homies, roster, seed, chosen)
        else:
            night = _what_if(fork, db, step, seat, others, roster)
        with open_store(db) as store:
            store.write(Write.between(None, night))
            _sit_down(store, night, db, roster, flags)
        return
    with open_store(db, create=False) as store:
        _sit_down(store, _left_night(store, resume), db, roster, flags)


def _new_night(
    game: AnyGame,
    name: str,
    listed: str | None,
    roster: Roster,
    seed: str | None,
    options: dict[str, Any] | None,
) -> Night:
    own = roster.homies(game)
    homies = {**own, **game.homies}
    if listed is None:
        usual = list(homies)[: min(max(_USUAL_HOMIES, len(own)), game.max_seats - 1)]
        listed = ",".join(usual + [game.autopilot] * (game.min_seats - 1 - len(usual)))
    levels = homie_levels(game, listed, homies, people=1)
    places = with_homies([Place(name.strip(), GUEST)], levels, homies)
    night = Night.open(game, GUEST, places, at=now(), seed=seed, options=options)
    return night.submit(GUEST, Start(), at=now(), homies=_homies(night, roster))


def _what_if(source: str, db: str, step: int, seat: int, others: str, roster: Roster) -> Night:
    if is_file(source):
        parent, _, last_hash = astuple(named_file(source))
    else:
        with open_store(db, create=False) as store:
            parent = store.verify(find_night(store, source))
            last_hash = log_hash(parent.id, store.all_bodies(parent.id))
    branching.check(parent, seat, others, _homies(parent, roster))
    return branching.branched(parent, last_hash, GUEST, seat, step, None, others, now())


def _homies(night: Night, roster: Roster) -> Homies:
    return {**night.state.game.homies, **roster.homies(night.state.game, night.id)}


def _left_night(store: Store, start: str) -> Night:
    night = store.verify(find_night(store, start))
    if store.is_imported(night.id):
        raise Failure("That night was imported, so it is read-only. You can replay it.")
    if not night.state.seats_of(GUEST):
        raise Failure("That night was not begun by `nightcap play`, so no seat in it is yours.")
    return night


def _sit_down(store: Store, night: Night, db: str, roster: Roster, flags: Sequence[str]) -> None:
    homies, named = _homies(night, roster), [short_id(night.id), *game_flags(night.state.game)]
    go_on = command_line(db, "play", "--resume", *named, *flags)
    try:
        view = night.view(GUEST)
        say(f"{night.state.game.title}, night {night.id}", "bold")
        explain(f"At the table: {', '.join(scenes.introduced(view))}")
        if parent := view.fork_of:
            explain(f"A what-if of night {parent.night}. Type same to answer as this seat did.")
        for level in dict.fromkeys(seat.homie for seat in view.seats):
            if level not in (None, AS_PLAYED, *homies) and not night.over:
                explain(f"Without --homie {level}=FILE, the autopilot plays for {level}.", "yellow")
        while not night.over:
            night = _turn(store, night, homies)
    except (KeyboardInterrupt, EOFError):
        say()
        say(f"Saved. To go on: {go_on}")
        return
    except Exception:
        note(f"The night is saved up to here. To go on: {go_on}")
        raise
    view = night.view(GUEST)
    show(scenes.spaced([scenes.chart(view), scenes.table(view), scenes.result(view)]))
    if (parent := view.fork_of) and parent.winners:
        winners = ", ".join(
            [scenes.names(view)[seat] for seat in parent.winners if seat < len(view.seats)]
        )
        explain(f"In the night that it left: {winners or 'a latecomer'}.")
    say(f"See it again: {command_line(db, 'replay', *named)}", "dim")


def _turn(store: Store, night: Night, homies: Homies) -> Night:
    view = night.view(GUEST)
    # In a what-if, the others' moves can be due beside the player's own.
    after = night.advance(now(), homies=homies) if view.fork_of or not view.prompts else night
    if after.seq == night.seq:
        if not view.prompts:
            raise Failure("This night is waiting for someone else.")
        show(scenes.spaced([scenes.table(view)]))
        after = answered(night, GUEST, homies)
    try:
        store.write(Write.between(night, after))
    except Conflict:
        explain("This night has moved on in another window, so that answer was dropped.", "red")
        after = store.verify(night.id)
    _tell_news(night, after)
    return after


def _tell_news(night: Night, after: Night) -> None:
    steps = [night]
    for record in after.records_after(night.seq):
        steps.append(steps[-1].extended([record]))
    views = [step.view(GUEST) for step in steps]
    if lines := scenes.spaced([[line for view in views[1:] for line in scenes.move(view)]]):
        show(lines)
    if lines := scenes.spaced(scenes.news(*pair) for pair in pairwise(views)):
        show(lines)
