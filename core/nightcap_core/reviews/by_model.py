"""Win chances from a game's own model. A script that the game deals is played out by Homies."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from nightcap_core.game import AnyGame
from nightcap_core.luck import Luck
from nightcap_core.playouts.seating import DealsScripts
from nightcap_core.reviews.changes import Change, Estimate, Floats, otherwise
from nightcap_core.reviews.tapes import Tape, levels_of
from nightcap_core.script.run.match import Match

_FEWEST, _ENOUGH = 3, 48
"""Times that a change is tried with other luck, and playouts from a step of a script."""
_TRIES = 2_500
"""In a whole night, at a table of four."""
_ANSWERS = 45_000
_ENDINGS_KEPT = 2
"""For each result of a script, since what follows it can have luck of its own."""


class _Dealt:
    """One script of the night, with the last change that it was under way in."""

    def __init__(self, change: Change, match: Match) -> None:
        self.change, self.tape = change, Tape(match)
        self.endings: dict[object, Floats] = {}


class ByModel:
    def __init__(self, game: AnyGame, changes: Sequence[Change], seed: str, effort: float) -> None:
        self._game, self._seed, self._effort = game, seed, effort
        self._deals = game if isinstance(game, DealsScripts) else None
        self._changes: list[tuple[Change, Match | None]] = []
        """With the script that each began or moved on. Answers that only wait are left out."""
        during, matches = dict[str, Change](), dict[str, Match]()
        for change in changes:
            old, new = self._under_way(change.before), self._latest(change.after)
            if new and new.scores is None:
                during[new.secret] = change
            if new:
                matches[new.secret] = new
            waits = old and new and (old.secret, len(old.steps)) == (new.secret, len(new.steps))
            if not waits or change is changes[-1]:
                self._changes.append((change, new))
        self._dealt = {secret: _Dealt(change, matches[secret]) for secret, change in during.items()}
        tapes = [one.tape for one in self._dealt.values()]
        seats = len(changes[-1].players)
        once = sum((len(one) + 1 + len(one.lucky)) * (one.answers + 2 * seats) for one in tapes)
        self._playouts = self._share(_ANSWERS / max(once, 1))

    def estimates(self) -> list[Estimate]:
        probes = [
            None if self._moves_on(change, match) else self._otherwise(change, 0)
            for change, match in self._changes
        ]
        lucky = sum(1 for probe in probes if probe and probe[1])
        seats = len(self._changes[-1][0].players)
        tries = self._share(_TRIES / max(lucky, 1) / max(seats / 8, 1))
        return [
            self._on_the_board(change, probe, tries) if probe else self._in_a_script(change, match)
            for (change, match), probe in zip(self._changes, probes, strict=True)
        ]

    def _share(self, affordable: float) -> int:
        return int(min(max(affordable * self._effort, _FEWEST), _ENOUGH))

    def _latest(self, state: Any) -> Match | None:
        return self._deals.latest_match(state) if self._deals else None

    def _under_way(self, state: Any) -> Match | None:
        match = self._latest(state)
        return match if match and match.scores is None else None

    def _moves_on(self, change: Change, match: Match | None) -> bool:
        old = self._under_way(change.before)
        return bool(old and match and old.secret == match.secret and old.steps != match.steps)

    def _begins(self, change: Change) -> bool:
        new = self._under_way(change.after)
        return bool(new and not new.steps and not self._under_way(change.before))

    def _otherwise(self, change: Change, number: int) -> tuple[Any, bool]:
        return otherwise(self._game, change, f"{self._seed}/{change.step}/{number}")

    def _on_the_board(self, change: Change, probe: tuple[Any, bool], tries: int) -> Estimate:
        others = [self._otherwise(change, n)[0] for n in range(1, tries + 1)] if probe[1] else []
        fresh = np.array([self._chances(one, change) for one in others or [probe[0]]])
        board = _compared(change, self._chances(change.after, change)[None], fresh)
        if not (begun := self._under_way(change.after)):
            return board
        deal = self._in_a_script(change, begun)
        return deal._replace(luck=board.luck + deal.luck, variance=board.variance + deal.variance)

    def _in_a_script(self, change: Change, match: Any) -> Estimate:
        real, dealt, step = self._real(change), self._dealt[match.secret], len(match.steps)
        if step in dealt.tape.lucky and (self._moves_on(change, match) or self._begins(change)):
            return _compared(change, real, self._played_out(dealt, match, step - 1))
        if match.scores is None:
            return Estimate.without_luck(change, real.mean(axis=0))
        # A tie, or what the game does next, can draw luck of its own.
        endings = [self._ending(dealt, match, n) for n in range(self._playouts)]
        return _compared(change, real, np.array(endings))

    def _real(self, change: Change) -> Floats:
        """One row from the model, or one for each playout."""
        if match := self._under_way(change.after):
            return self._played_out(self._dealt[match.secret], match, len(match.steps))
        return self._chances(change.after, change)[None]

    def _played_out(self, dealt: _Dealt, match: Match, known: int) -> Floats:
        tape, levels, rows = dealt.tape, levels_of(dealt.change.players), []
        for number in range(self._playouts):
            # The same seed for every step, so that the chances move only when the play does.
            seed = f"{self._seed}/{dealt.change.step}/{number}"
            run = tape.run(len(match.steps), known, f"{seed}/{known}")
            steps = [*map(dict, match.steps), *tape.play_on(run, levels, seed)]
            rows.append(self._ending(dealt, match.played(steps, run), number))
            run.close()
        return np.array(rows)

    def _ending(self, dealt: _Dealt, over: Match, number: int) -> Floats:
        key, change = (tuple(over.scores or ()), number % _ENDINGS_KEPT), dealt.change
        if key not in dealt.endings and self._deals:
            luck = Luck(f"{self._seed}/{change.step}/{key}")
            state = self._game.fresh_luck(change.after, luck)
            after = self._deals.after_match(state, over, replace(change.actor, prompt=None), luck)
            dealt.endings[key] = self._chances(after, change)
        return dealt.endings[key]

    def _chances(self, state: Any, change: Change) -> Floats:
        return np.array(self._game.chances(state, change.players), float)


def _compared(change: Change, real: Floats, fresh: Floats) -> Estimate:
    chances = real.mean(axis=0)
    if fresh.shape[1:] != chances.shape:
        return Estimate.without_luck(change, chances)
    luck = chances - fresh.mean(axis=0)
    # A single try is as far from the mean as the real outcome is.
    variance = luck**2 / 2 if len(fresh) == 1 else _variance(real) + _variance(fresh)
    return Estimate(change, chances, luck, variance)


def _variance(rows: Floats) -> Floats:
    variance: Floats = rows.var(axis=0) / max(len(rows) - 1, 1)
    return variance
