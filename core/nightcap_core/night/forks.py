"""What if: a new night with a finished one's seed, that follows it up to some round."""

from collections.abc import Iterator
from typing import Any

import msgspec

from nightcap_core.game import Homies
from nightcap_core.night.decide import unprompted_move
from nightcap_core.night.homies import find_homie
from nightcap_core.night.night import Night
from nightcap_core.night.review import players_behind, reviewer_of
from nightcap_core.night.seating import seat_at
from nightcap_core.records import commands as c
from nightcap_core.records.record import AnyRecord, Move
from nightcap_core.refusal import Illegal


def why_no_fork(night: Night) -> str | None:
    """Why nobody can play on from a step of this finished night, if that is so."""
    if night.state.table is None:
        return "This night ended before its game began, so there is nothing to play on from."
    reviewer = night.state.game.reviewer
    return reviewer.why_no_forks if reviewer else None


def fork(
    parent: Night,
    log_hash: str,
    guest: str,
    *,
    round_number: int,
    seat: int,
    others: str,
    at: int = 0,
    code: str | None = None,
    homies: Homies | None = None,
) -> Night:
    """Homies hold every seat for the copied rounds. Then `guest` moves into `seat`."""
    state, reviewer = parent.state, reviewer_of(parent)
    homies, scores = homies or state.game.homies, reviewer.scores(state.table)
    if reviewer.why_no_forks:
        raise Illegal("no_fork", reviewer.why_no_forks)
    if not 1 <= round_number <= len(scores):
        raise Illegal(
            "no_such_round", f"A fork starts at a round that was finished: from 1 to {len(scores)}."
        )
    seat_at(state, seat)
    find_homie({c.AS_PLAYED: homies[state.game.autopilot], **homies}, others)
    answers = list(_answers(parent))
    script = {
        record.prompt or "": msgspec.to_builtins(record.command)
        for number, record, _ in answers
        if others == c.AS_PLAYED and number >= round_number and record.seat != seat
    }
    bots = [
        record.prompt
        for number, record, by_bot in answers
        if by_bot and record.prompt and (number < round_number or record.prompt in script)
    ]
    levels = tuple([player.homie for player in players_behind(state)])
    left = c.Parent(parent.id, log_hash, round_number, seat, others, levels, scores)
    night = Night.open(
        state.game,
        guest,
        [c.Place(old.player.name, homie=others, colour=old.colour) for old in state.seats],
        at=at,
        seed=state.opened.seed,
        options=msgspec.to_builtins(state.options),
        code=code,
        fork=c.Fork(left, script, tuple(bots)),
    )
    night = night.moved(unprompted_move(night.state, guest, c.Start(), at))
    for number, record, _ in answers:
        if number < round_number:
            night = night.moved(_copied(record, at))
    return night.move_in(guest, seat, at=at).advance(at, homies=homies)


def _answers(night: Night) -> Iterator[tuple[int, AnyRecord, bool]]:
    """Each with its round, and whether it was a bot's."""
    guests, earlier = night.state.bot_guests, night.state.opened.fork
    for before, record in zip(night.steps(), night.records[1:], strict=False):
        if record.prompt is not None and (prompt := before.state.prompt(record.prompt)):
            own = any(before.state.seats[seat].guest in guests for seat in prompt.seats)
            yield prompt.turn + 1, record, own or bool(earlier and prompt.key in earlier.bots)


def _copied(record: AnyRecord, at: int) -> Move:
    by: Any = "autopilot" if record.by == "autopilot" else "homie"
    return Move(at, by, None, record.command, record.seat, record.prompt)
