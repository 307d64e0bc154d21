"""Win chances from a game's own model. A script that the game deals is played out by Homies."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from nightcap_core.game import AnyGame
from nightcap_core.luck import Luck
from nightcap_core.playouts.seating import DealsScripts
from nightcap_core.reviews.chances.changes import (
    Change,
    Estimate,
    Floats,
    otherwise,
    shares_of_work,
)
from nightcap_core.reviews.chances.tapes import Tape, levels_of
from nightcap_core.script.run.match import Match

_TRIES, _MOST_TRIES = 2_400, 200
"""Changes that are decided again with other luck: in a whole night, and of one."""
_TRIES_A_CHANGE = 20
"""On average, so that a short night takes less."""
_ANSWERS, _MOST_PLAYOUTS = 110_000, 200
"""In all the playouts of a night's scripts, and the playouts from one step."""
_USUAL_CHANGES, _LONG_NIGHT = 500, 5
"""A longer night gets more work, up to so many times the usual."""
_FIRST_LOOKS, _FEWEST = 3, 2
_SMALL_TABLE = 8
"""A try at a larger one costs more, so there are fewer."""
_ENDINGS_KEPT = 3
"""For each result of a script, since what follows it can have luck of its own."""


class _Dealt:
    """One script of the night, with the last change that it was under way in."""

    def __init__(self, change: Change, match: Match) -> None:
        self.change, self.match, self.tape = change, match, Tape(match)
        self.playouts = 2 * _FIRST_LOOKS
        self.rows: dict[tuple[int, int], Floats] = {}
        self.endings: dict[object, Floats] = {}


class ByModel:
    """The work goes where a first look finds most at stake. That look counts for nothing else."""

    def __init__(self, game: AnyGame, changes: Sequence[Change], seed: str, effort: float) -> None:
        self._game, self._seed = game, seed
        self._effort = effort * min(max(len(changes) / _USUAL_CHANGES, 1), _LONG_NIGHT)
        self._deals = game if isinstance(game, DealsScripts) else None
        self._seats = len(changes[-1].players)
        self._changes: list[Change] = []
        """Without the answers that only wait for the rest of a script's step."""
        during, matches = dict[str, Change](), dict[str, Match]()
        for change in changes:
            old, new = self._under_way(change.before), self._latest(change.after)
            if new:
                matches[new.secret] = new
            if new and new.scores is None:
                during[new.secret] = change
            waits = old and new and (old.secret, len(old.steps)) == (new.secret, len(new.steps))
            if not waits or change is changes[-1]:
                self._changes.append(change)
        self._dealt = {secret: _Dealt(change, matches[secret]) for secret, change in during.items()}

    def estimates(self) -> list[Estimate]:
        self._share_playouts()
        board = [one for one in self._changes if not self._moves_a_script_on(one)]
        probes = {one.step: self._otherwise(one, "probe") for one in board}
        tries = self._share_tries([one for one in board if probes[one.step][1]])
        found = []
        for change in self._changes:
            if change.step not in probes:
                found.append(self._in_a_script(change))
                continue
            others = [self._otherwise(change, n)[0] for n in range(tries.get(change.step, 0))]
            found.append(self._on_the_board(change, others or [probes[change.step][0]]))
        return found

    def _share_tries(self, lucky: Sequence[Change]) -> dict[int, int]:
        looks = [
            [self._chances(self._otherwise(one, f"look/{n}")[0], one) for n in range(_FIRST_LOOKS)]
            for one in lucky
        ]
        budget = min(_TRIES, _TRIES_A_CHANGE * len(lucky)) / max(self._seats / _SMALL_TABLE, 1)
        shares = _shares(looks, [1] * len(lucky), budget * self._effort, _MOST_TRIES)
        return {one.step: share for one, share in zip(lucky, shares, strict=True)}

    def _share_playouts(self) -> None:
        dealt = list(self._dealt.values())
        looks = [self._played_out(one, replace(one.match, steps=()), -1, "look") for one in dealt]
        costs = [
            (len(one.tape) + len(one.tape.lucky) + 1) * (one.tape.work + 2 * self._seats)
            for one in dealt
        ]
        shares = _shares(looks, costs, _ANSWERS * self._effort, _MOST_PLAYOUTS)
        for one, share in zip(dealt, shares, strict=True):
            one.playouts = share

    def _latest(self, state: Any) -> Match | None:
        return self._deals.latest_match(state) if self._deals else None

    def _under_way(self, state: Any) -> Match | None:
        match = self._latest(state)
        return match if match and match.scores is None else None

    def _moves_a_script_on(self, change: Change) -> bool:
        old, new = self._under_way(change.before), self._latest(change.after)
        return bool(old and new and old.secret == new.secret and len(old.steps) < len(new.steps))

    def _otherwise(self, change: Change, name: object) -> tuple[Any, bool]:
        return otherwise(self._game, change, f"{self._seed}/{change.step}/{name}")

    def _on_the_board(self, change: Change, others: Sequence[Any]) -> Estimate:
        real = self._chances(change.after, change)
        fresh = [self._chances(one, change) for one in others]
        board = _compared(change, real[None], np.array(fresh))
        if not (match := self._under_way(change.after)):
            return board
        dealt, step = self._dealt[match.secret], len(match.steps)
        rows = self._played_out(dealt, match, step)
        if step or 0 not in dealt.tape.lucky or self._under_way(change.before):
            return board._replace(chances=rows.mean(axis=0))
        deal = _compared(change, rows, self._played_out(dealt, match, -1))
        return deal._replace(luck=board.luck + deal.luck, variance=board.variance + deal.variance)

    def _in_a_script(self, change: Change) -> Estimate:
        match: Any = self._latest(change.after)
        dealt, step, over = self._dealt[match.secret], len(match.steps), match.scores is not None
        real = (
            self._chances(change.after, change)[None]
            if over
            else self._played_out(dealt, match, step)
        )
        if step in dealt.tape.forced and (step - 1, step - 1) in dealt.rows:
            return _compared(change, real, dealt.rows[step - 1, step - 1])
        if step in dealt.tape.lucky:
            return _compared(change, real, self._played_out(dealt, match, step - 1))
        if not over:
            return Estimate.without_luck(change, real.mean(axis=0))
        # A tie, or what the game does next, can draw luck of its own.
        tries = range(min(dealt.playouts, _TRIES_A_CHANGE))
        return _compared(change, real, np.array([self._ending(dealt, match, n) for n in tries]))

    def _played_out(self, dealt: _Dealt, match: Match, known: int, name: str = "") -> Floats:
        """A row for each playout, after the answers of `match` and with its luck up to `known`."""
        tape, levels, rows = dealt.tape, levels_of(dealt.change.players), []
        for number in range(dealt.playouts):
            seed = f"{self._seed}/{dealt.change.step}/{name}{number}"
            run = tape.run(len(match.steps), known, seed)
            steps = [*map(dict, match.steps), *tape.play_on(run, levels, seed)]
            rows.append(self._ending(dealt, match.played(steps, run), number % _ENDINGS_KEPT))
            run.close()
        dealt.rows[len(match.steps), known] = np.array(rows)
        return np.array(rows)

    def _ending(self, dealt: _Dealt, over: Match, number: int) -> Floats:
        key, change = (_order(over.scores or ()), number), dealt.change
        if key not in dealt.endings and self._deals:
            luck = Luck(f"{self._seed}/{change.step}/{key}")
            state = self._game.fresh_luck(change.after, luck)
            after = self._deals.after_match(state, over, replace(change.actor, prompt=None), luck)
            dealt.endings[key] = self._chances(after, change)
        return dealt.endings[key]

    def _chances(self, state: Any, change: Change) -> Floats:
        """With a 0 for each seat that is yet to be taken."""
        chances = self._game.chances(state, change.players) or ()
        return np.array([*chances, *[0] * (self._seats - len(chances))], float)


def _order(scores: Sequence[float]) -> tuple[float, ...]:
    return tuple(scores if len(scores) == 1 else map(sorted(scores).index, scores))


def _shares(looks: Sequence[Any], costs: Sequence[int], budget: float, most: int) -> list[int]:
    if not costs:
        return []
    spreads = np.array([np.sqrt(np.var(rows, axis=0).sum()) for rows in looks])
    # A few looks can miss what is rare, so neighbours in time lend each other their spread.
    spreads += np.convolve(spreads, np.ones(9) / 9)[4:-4]
    return shares_of_work(spreads, costs, budget, _FEWEST, most)


def _compared(change: Change, real: Floats, fresh: Floats) -> Estimate:
    chances = real.mean(axis=0)
    luck = chances - fresh.mean(axis=0)
    # A single try is as far from the mean as the real outcome is.
    variance = luck**2 / 2 if len(fresh) == 1 else (real - fresh).var(axis=0, ddof=1) / len(fresh)
    return Estimate(change, chances, luck, variance)
