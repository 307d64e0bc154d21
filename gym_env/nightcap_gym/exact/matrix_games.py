"""Many small zero-sum games at once, by the simplex method."""

import numpy as np

from nightcap_gym.exact.arrays import Reals

_ZERO = 1e-11
_PIVOTS_A_LINE = 50


def safest(games: Reals) -> Reals:
    """From payoffs by [game, own option, rival's option], the odds whose worst case is best."""
    count, rows, columns = games.shape
    # The rival's linear program. Its dual, which is ours, ends up under the slack columns.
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
