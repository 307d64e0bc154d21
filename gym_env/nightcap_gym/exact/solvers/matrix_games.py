"""Many small zero-sum games at once."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from nightcap_gym.exact.arrays import Reals, distinct, together

_ZERO = 1e-11
_PIVOTS_A_LINE = 50
_GAMES_AT_ONCE, _FEWEST_STARTS, _MOST_STARTS = 512, 4, 32
_CLIMBS, _SOFTNESS, _STRIDE = 200, (0.05, 0.003), 30


def safest(games: Reals) -> Reals:
    """From payoffs by [game, own option, rival's option], the odds whose worst case is best."""
    count, rows, columns = games.shape
    # The simplex method, for the rival. The dual, which is ours, ends up under the slack columns.
    tables = np.zeros((count, rows + 1, columns + rows + 1))
    tables[:, :rows, :columns] = games - games.min(axis=(1, 2), keepdims=True) + 1
    tables[:, :rows, columns:-1] = np.eye(rows)
    # Unequal bounds keep it from going round in circles.
    tables[:, :rows, -1] = 1 + 1e-9 * np.sqrt(np.arange(rows))
    tables[:, rows, :columns] = -1
    odds, left = np.zeros((count, rows)), np.arange(count)
    for _ in range(_PIVOTS_A_LINE * (rows + columns)):
        done = tables[:, rows, :-1].min(axis=1) > -_ZERO
        odds[left[done]] = np.maximum(tables[done, rows, columns:-1], 0)
        tables, left = tables[~done], left[~done]
        if not len(left):
            return np.asarray(odds / odds.sum(axis=1, keepdims=True))
        every = np.arange(len(left))
        column = tables[every, :, tables[:, rows, :-1].argmin(axis=1)]
        ratios = np.full((len(left), rows), np.inf)
        np.divide(tables[:, :rows, -1], column[:, :rows], ratios, where=column[:, :rows] > 1e-9)
        leaving = ratios.argmin(axis=1)
        pivot = tables[every, leaving] / column[every, leaving, None]
        tables -= column[:, :, None] * pivot[:, None, :]
        tables[every, leaving] = pivot
    raise ArithmeticError("The simplex method has not come to an end.")


def safest_apart(games: Reals, counts: Sequence[int]) -> list[Reals]:
    """The same for partners with so many options each, who draw their odds on their own.

    That is no linear program. It climbs from several starts, and may miss the very best.
    """
    if sum([count > 1 for count in counts]) < 2:
        odds = safest(games)
        return [odds if count > 1 else np.ones((len(games), 1)) for count in counts]
    flat = np.ascontiguousarray(games.reshape(len(games), -1).round(9))
    firsts, which = distinct(flat.view(f"V{flat.itemsize * flat.shape[1]}")[:, 0])
    games, worst = games[firsts], games[firsts].min(axis=2)
    picks = np.unravel_index(worst.argmax(axis=1), counts)
    found: list[Reals] = [np.eye(count)[own] for count, own in zip(counts, picks, strict=True)]
    mixed = np.flatnonzero(worst.max(axis=1) < games.max(axis=1).min(axis=1) - _ZERO)
    for first in range(0, len(mixed), _GAMES_AT_ONCE):
        at = mixed[first : first + _GAMES_AT_ONCE]
        for own, climbed in zip(
            found, _climbed(games[at], [one[at] for one in found]), strict=True
        ):
            own[at] = climbed
    return [own[which] for own in found]


def _climbed(games: Reals, pure: Sequence[Reals]) -> list[Reals]:
    """Multiplicative weights against a softened worst case, which hardens as it goes."""
    count, rng = len(games), np.random.default_rng(0)
    starts = min(max(_GAMES_AT_ONCE // count, _FEWEST_STARTS), _MOST_STARTS)
    games = np.tile(games - games.min(axis=(1, 2), keepdims=True), (starts, 1, 1))
    games /= games.max(axis=(1, 2), keepdims=True)
    # With the games on the last axis, NumPy's loops are long.
    payoffs = np.ascontiguousarray(games.transpose(1, 2, 0), np.float32)
    odds = [rng.random((own.shape[1], len(games)), np.float32) ** 3 + 0.02 for own in pure]
    odds = [own / own.sum(axis=0) for own in odds]
    seats = range(len(odds))
    for softness in np.geomspace(*_SOFTNESS, _CLIMBS).tolist():
        joint = reduce(lambda some, own: some[..., None, :] * own, odds)
        worth = np.einsum("abn,an->bn", payoffs, joint.reshape(len(payoffs), -1))
        rival = np.exp(np.maximum((worth.min(axis=0) - worth) / softness, -30))
        gains = np.einsum("abn,bn->an", payoffs, rival / rival.sum(axis=0)).reshape(joint.shape)
        gains *= joint
        for seat in seats:
            gain = gains.sum(axis=tuple([one for one in seats if one != seat])) / odds[seat]
            own = odds[seat] * np.exp(gain * (softness * _STRIDE))
            odds[seat] = np.maximum(own / own.sum(axis=0), 1e-6)
    found: list[Reals] = [(own / own.sum(axis=0)).T.astype(np.float64) for own in odds]
    best = _worst(games, found).reshape(starts, count).argmax(axis=0) * count + np.arange(count)
    games, found = games[:count], [own[best] for own in found]
    for seat in seats:
        # With its partners' odds fixed, a seat's best is a linear program again.
        others = together([np.ones_like(own) if n == seat else own for n, own in enumerate(found)])
        left = (games * others[:, :, None]).reshape(count, *[own.shape[1] for own in found], -1)
        found[seat] = safest(left.sum(axis=tuple([n + 1 for n in seats if n != seat])))
    better = (_worst(games, found) > _worst(games, pure))[:, None]
    return [np.where(better, own, one) for own, one in zip(found, pure, strict=True)]


def _worst(games: Reals, odds: Sequence[Reals]) -> Reals:
    return np.asarray(np.einsum("nab,na->nb", games, together(odds)).min(axis=1))
