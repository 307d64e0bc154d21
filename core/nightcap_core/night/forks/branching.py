"""What if: a new night with a finished one's seed, that follows it up to some step."""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from nightcap_core.game import Homies
from nightcap_core.night import admission, repeating
from nightcap_core.night.forks import copying
from nightcap_core.night.forks.copying import Copied
from nightcap_core.night.homies import find_homie
from nightcap_core.night.night import Night
from nightcap_core.night.review import players_behind, require_over
from nightcap_core.night.seating import seat_at
from nightcap_core.records import commands as c
from nightcap_core.records.record import Move
from nightcap_core.refusal import Illegal

# A record holds its moves twice, and the largest move still fits a log's line beside these.
_BYTES_A_RECORD = 64 * 1024


def why_no_fork(night: Night) -> str | None:
    """Why nobody can play on from a step of this finished night, if that is so."""
    if night.state.game.why_no_forks is None and night.state.table is None:
        return "This night ended before its game began, so there is nothing to play on from."
    return night.state.game.why_no_forks


def check(parent: Night, seat: int, others: str, homies: Homies) -> None:
    """Refuses what no step of the parent could be forked with."""
    require_over(parent)
    if why := why_no_fork(parent):
        raise Illegal("no_fork" if parent.state.game.why_no_forks else "not_played", why)
    seat_at(parent.state, seat)
    find_homie({c.AS_PLAYED: homies[parent.state.game.autopilot], **homies}, others)


def fork(
    parent: Night,
    log_hash: str,
    guest: str,
    *,
    seat: int,
    step: int | None = None,
    round_number: int | None = None,
    others: str = c.AS_PLAYED,
    at: int = 0,
    homies: Homies | None = None,
) -> Night:
    """`branched`, and then played up to the first question for `guest`, or a batch of moves."""
    check(parent, seat, others, homies or parent.state.game.homies)
    night = branched(parent, log_hash, guest, seat, step, round_number, others, at)
    return night.advance(at, homies=homies)


def branched(
    parent: Night,
    log_hash: str,
    guest: str,
    seat: int,
    step: int | None,
    round_number: int | None,
    others: str,
    at: int,
) -> Night:
    """The copy up to `step` or to the start of a round, into whose `seat` `guest` has just moved.

    It goes on to where the game has begun and that seat is taken, and stops short of its end.
    """
    step = _step(parent, step, round_number)
    steps = copying.steps_in_play(parent)
    start = next(steps)
    left = _parent(parent, log_hash, start.record.seq, step, seat, others)
    lobby = _lobby(parent, start, guest, left, at)
    lobby = _knowing(lobby, copying.hiding_moves(parent), at)
    copies = copying.copies(lobby, start, steps, parent.state)
    night, later = _split(copies, step, seat)
    if others != c.AS_PLAYED:
        later = []
        for number, place in enumerate(copying.places_of(night.state)):
            anew = replace(place, homie=None if number == seat else others)
            night = night.decided(Move(at, "autopilot", None, c.ForkSeat(number, anew)))
    if (night := _knowing(night, later, at)).full:
        raise admission.too_long()
    return night.move_in(guest, seat, at=at)


def hiding_too(night: Night, hiding: Iterable[c.ParentMove], at: int) -> Night:
    """A fork that also hides what its parent's host has hidden since. It may be the same night."""
    if (known := night.state.precedent) is None or night.full:
        return night
    at, new = max(at, night.history.last.at), [m for m in hiding if m not in known.moves.hiding]
    # While it runs, the answer may be still to come.
    noted = night if night.over else _knowing(night, new, at)
    history, state = repeating.given_again(noted.history, noted.state, new, at)
    return night if len(history) == night.seq else Night(night.id, history, state, night.pace)


def _step(parent: Night, step: int | None, round_number: int | None) -> int:
    if (step is None) == (round_number is None):
        raise Illegal("no_such_step", "A fork starts after a `step`, or at a `round`: give one.")
    if step is not None:
        return parent.at_step(step).seq
    state, starts = parent.state, dict[int, int]()
    for then in parent.steps():
        if then.state.phase == "playing":
            starts.setdefault(state.game.round_of(then.state.table), then.seq)
    finished = len(_scores(parent)) if state.game.reviewer else max(starts, default=0)
    if round_number is None or round_number not in starts or not 1 <= round_number <= finished:
        why = f"A fork starts at a round that was finished: from 1 to {finished}."
        raise Illegal(
            "no_such_round", why if finished else "This night has no rounds: give a `step`."
        )
    return starts[round_number]


def _scores(parent: Night) -> tuple[tuple[int, ...], ...]:
    reviewer = parent.state.game.reviewer
    return reviewer.scores(parent.state.table) if reviewer else ()


def _parent(
    parent: Night, log_hash: str, start: int, step: int, seat: int, others: str
) -> c.Parent:
    state, played = parent.state, parent.at_step(max(step, start)).state
    winners = state.ended.winners if state.ended else ()
    return c.Parent(
        night=parent.id,
        log_hash=log_hash,
        round=state.game.round_of(played.table),
        seat=seat,
        others=others,
        homies=tuple([player.homie for player in players_behind(state)]),
        scores=_scores(parent),
        step=step,
        is_fork=state.opened.fork is not None,
        winners=winners,
        places=tuple(state.game.places(state.table)) if winners else (),
    )


def _lobby(parent: Night, start: copying.Step, guest: str, left: c.Parent, at: int) -> Night:
    state = start.after
    return Night.open(
        state.game,
        guest,
        [replace(place, homie=left.others) for place in copying.places_of(state)],
        at=at,
        seed=state.opened.seed,
        options=msgspec.to_builtins(state.options),
        fork=c.Fork(left, {}, players=state.players),
        carried=c.Carried(reactions=False, speed=parent.state.speed),
    )


def _split(copies: Iterator[Copied], step: int, seat: int) -> tuple[Night, list[c.ParentMove]]:
    """The copy that the fork goes on from, and all the parent's moves after it."""
    night, later = next(copies).night, list[c.ParentMove]()
    for seq, copy, moves in copies:
        if (seq <= step or seat >= len(night.state.seats)) and not copy.over:
            night = copy
        else:
            later += moves
    if night.over:
        raise Illegal("not_played", "This game was over as it began, with no move to play again.")
    seat_at(night.state, seat)
    return night, later


def _knowing(night: Night, moves: Iterable[c.ParentMove], at: int) -> Night:
    for part in _in_parts(moves):
        night = night.decided(Move(at, "autopilot", None, c.ForkMoves(part)))
    return night


def _in_parts(moves: Iterable[c.ParentMove]) -> Iterator[tuple[c.ParentMove, ...]]:
    part: list[c.ParentMove] = []
    size = 0
    for move in moves:
        if part and size + len(msgspec.json.encode(move)) > _BYTES_A_RECORD:
            yield tuple(part)
            part, size = [], 0
        part.append(move)
        size += len(msgspec.json.encode(move))
    if part:
        yield tuple(part)
