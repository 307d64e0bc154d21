"""What a recap keeps of one night's review and log."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from nightcap_core import Exhibit, Night, Review
from nightcap_core.reviews.findings import Moment, Point, Split

MOST_POINTS, MOST_CHANCES, MOST_MOMENTS = 100, 2000, 3


class Story(Struct, frozen=True):
    """A review in brief."""

    chances: tuple[Point, ...]
    moments: tuple[Moment, ...]
    """The biggest, in the order of play."""
    turn: int | None
    """Which of them turned the game."""


class Low(Struct, frozen=True):
    """A winner's worst moment."""

    seat: int
    start: float
    chance: float
    round: int


class Logged(Struct, frozen=True):
    """What needs no review."""

    host: str = ""
    exhibits: Sequence[Exhibit] = ()
    played_for: Sequence[int] = ()
    """The seats most of whose moves were a Homie's or the autopilot's."""


class Findings(Struct, frozen=True):
    logged: Logged = Logged()
    story: Story | None = None
    splits: Sequence[Split] = ()
    lows: Sequence[Low] = ()


def logged_in(night: Night) -> Logged:
    state, own = night.state, Counter[int]()
    for record in night.records:
        if record.prompt is not None and record.seat is not None:
            own[record.seat] += 1 if record.by == "guest" else -1
    earlier = (step.state.table for step in night.steps() if step.state.table is not None)
    exhibits = state.game.exhibits(state.table, earlier)
    return Logged(state.host, exhibits, [seat for seat in own if own[seat] < 0])


def findings_of(logged: Logged, review: Review | None) -> Findings:
    if review is None or len(review.chances) < 2:
        return Findings(logged)
    lows = [_low(review.chances, seat) for seat in review.winners]
    return Findings(logged, _story(review), review.splits, lows)


def _low(points: Sequence[Point], seat: int) -> Low:
    worst = min(points, key=lambda point: point.chances[seat])
    return Low(seat, points[0].chances[seat], worst.chances[seat], worst.round)


def _story(review: Review) -> Story:
    # A winner's biggest rise may have been another's fall.
    turn = max(review.moments, key=lambda one: _winners_rise(review, one), default=None)
    by_size = sorted(review.moments, key=lambda one: (one != turn, -abs(one.after - one.before)))
    moments = sorted(by_size[:MOST_MOMENTS], key=lambda one: one.step)
    points = _thinned(review.chances, [step for one in moments for step in (one.since, one.step)])
    return Story(tuple(points), tuple(moments), moments.index(turn) if turn else None)


def _winners_rise(review: Review, moment: Moment) -> float:
    before, after = (
        review.chances[_index(review.chances, step)].chances for step in (moment.since, moment.step)
    )
    return max([after[seat] - before[seat] for seat in review.winners], default=0)


def _index(points: Sequence[Point], step: int) -> int:
    return max(bisect_right(points, step, key=lambda point: point.step) - 1, 0)


def _thinned(points: Sequence[Point], steps: Sequence[int]) -> list[Point]:
    most = min(MOST_POINTS, MOST_CHANCES // len(points[-1].chances))
    even = [round(at * (len(points) - 1) / (most - 1)) for at in range(most)]
    return [points[at] for at in sorted({*even, *[_index(points, step) for step in steps]})]
