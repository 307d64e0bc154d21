"""The review of a finished night."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from nightcap_core.game import AnyGame
from nightcap_core.night.forks.branching import why_no_fork
from nightcap_core.night.night import Night
from nightcap_core.night.review import require_played
from nightcap_core.reviewer import Findings, Step
from nightcap_core.reviews.captions import CAPTIONS_VERSION, Span, told
from nightcap_core.reviews.chances import by_playouts
from nightcap_core.reviews.chances.by_model import ByModel
from nightcap_core.reviews.chances.changes import Change, Estimate, Floats, changes_of
from nightcap_core.reviews.chances.playing import DeciderPlaying, ScriptPlaying
from nightcap_core.reviews.findings import Apart, Moment, Point, Review, Split
from nightcap_core.reviews.moments import Swing, swings, without_twins
from nightcap_core.script.game.adapter import ScriptGame

# Raise this when a review's fields or arithmetic change.
_METHOD = 3
_DECIMALS = 4
_MOST_POINTS, _MOST_CHANCES = 600, 20_000


def method_of(night: Night) -> int:
    """What was worked out about a night by another method is worked out again."""
    require_played(night)
    game = night.state.game
    own = game.chances_version + (game.reviewer.version if game.reviewer else 0)
    # Its moments have captions.
    return (_METHOD + CAPTIONS_VERSION + own) % 2**32


def review(night: Night, *, effort: float = 1) -> Review:
    """Raises a `Refusal` while the night runs, and if nothing was played in it.

    `effort` scales the work that goes into the chances.
    """
    require_played(night)
    state, changes = night.state, list(changes_of(night))
    game, winners = state.game, state.ended.winners if state.ended else ()
    has_model = game.chances(changes[0].after, changes[0].players) is not None
    course = _Course(
        game, _estimates(game, changes, f"{state.luck.seed}/review", effort, has_model)
    )
    found = swings(course.chances, course.rounds, winners)
    spans = [*map(course.span, found)]
    moments = without_twins([*map(course.moment, found, told(night, spans))])
    own = Findings((), (), moments[0] if moments else None)
    if game.reviewer:
        own = game.reviewer.findings([Step(one.after, one.players) for one in changes], state.luck)
    return Review(
        night.id,
        game.id,
        tuple([seat.player for seat in state.seats]),
        winners,
        why_no_fork(night) is None,
        *own,
        "model" if has_model else "playouts",
        course.points({row for one in found for row in (one.first, one.last)}),
        tuple(sorted(moments, key=lambda one: one.step)),
        course.splits(),
    )


def _estimates(
    game: AnyGame, changes: Sequence[Change], seed: str, effort: float, has_model: bool
) -> list[Estimate]:
    if has_model:
        return ByModel(game, changes, seed, effort).estimates()
    scripted = isinstance(game, ScriptGame)
    playing = ScriptPlaying(changes) if scripted else DeciderPlaying(game, changes)
    return by_playouts.estimates(playing, seed, effort)


class _Course:
    """A row for the moment before the deal, and one for each change that moved the chances."""

    def __init__(self, game: AnyGame, estimates: Sequence[Estimate]) -> None:
        seats = max(len(one.chances) for one in estimates)
        chances, luck, variance = (
            np.array([[*row, *[0] * (seats - len(row))] for row in rows])
            for rows in zip(*[one[1:] for one in estimates], strict=True)
        )
        moved = np.abs(np.diff(chances, axis=0, prepend=-1)).max(axis=1) >= 10**-_DECIMALS
        moved[-1] = True
        changes = [one.change for one, kept in zip(estimates, moved, strict=True) if kept]
        start = np.clip(chances[:1] - luck[:1], 0, 1)
        self.chances: Floats = np.vstack([start, chances[moved]]).round(_DECIMALS)
        self.steps = [changes[0].step - 1, *(one.step for one in changes)]
        # A change belongs to the round that it was made in, and not to the one that it opens.
        states = [changes[0].after] * 2 + [one.before for one in changes[1:]]
        self.rounds = [game.round_of(state) for state in states]
        self._luck = np.vstack([0 * start, luck.cumsum(axis=0)[moved]])
        self._error = np.sqrt(variance.sum(axis=0))
        self._apart = _apart(
            game, estimates, np.diff(chances, axis=0, prepend=start), luck, variance
        )

    def span(self, swing: Swing) -> Span:
        first, last, seat = swing
        own = self.chances[:, seat]
        back = np.flatnonzero(
            (own[last:] - own[[first, last]].mean()) * (own[last] - own[first]) < 0
        )
        undone = self.steps[last + back[0]] if len(back) else None
        return Span(self.steps[first], self.steps[last], seat, undone)

    def moment(self, swing: Swing, caption: str) -> Moment:
        first, last, seat = swing
        before, after = self.chances[[first, last], seat].tolist()
        luck = self._luck[last, seat] - self._luck[first, seat]
        lucky = luck * (after - before) > (after - before) ** 2 / 2
        where = self.steps[last], self.steps[first], self.rounds[last]
        return Moment(*where, seat, before, after, "luck" if lucky else "choice", caption)

    def points(self, needed: Collection[int]) -> tuple[Point, ...]:
        rows, seats = self.chances.shape
        most = min(_MOST_POINTS, _MOST_CHANCES // seats, rows)
        kept = sorted({*needed, *np.linspace(0, rows - 1, most, dtype=int).tolist()})
        return tuple(
            [Point(self.steps[n], self.rounds[n], tuple(self.chances[n].tolist())) for n in kept]
        )

    def splits(self) -> tuple[Split, ...]:
        start, luck = self.chances[0], self._luck[-1].round(_DECIMALS)
        figures = np.array([start, luck, self.chances[-1] - start - luck, self._error])
        by_seat = zip(_by_seat(figures), self._apart, strict=True)
        return tuple([replace(Split(*own), apart=apart) for own, apart in by_seat])


def _apart(
    game: AnyGame, estimates: Sequence[Estimate], moves: Floats, luck: Floats, variance: Floats
) -> Sequence[Apart | None]:
    """From figures by [change, seat]. In the sum of a minigame's moves, its playouts cancel."""
    changes = [one.change for one in estimates]
    inside = np.array([False, *[bool(game.minigame(one.before)) for one in changes[1:]]])
    turns = [one for one, at in zip(changes, inside, strict=True) if one.actor.prompt and not at]
    if not inside.any() or len(turns) <= game.round_of(changes[-1].after):
        return [None] * moves.shape[1]
    moved, lucky, doubt = (one[~inside].sum(axis=0) for one in (moves, luck, variance))
    figures = np.array([moves[inside].sum(axis=0), lucky, moved - lucky, np.sqrt(doubt)])
    return [Apart(*own) for own in _by_seat(figures)]


def _by_seat(figures: Floats) -> list[list[Any]]:
    return [*(figures.round(_DECIMALS) + 0.0).T.tolist()]
