"""What a standing is worth, learnt from one night's own playouts.

A playout's winner is mostly noise. The standing a little way into it says nearly as much about
where it began, with a fraction of the noise.
"""

from collections.abc import Sequence

import numpy as np

from nightcap_core.reviews.chances.changes import Floats

_MOST_FEATURES = 12
_MOST_CELLS = 24_000
_RIDGE = 1.0
_NEWTON_STEPS = 7


class Worth:
    """A conditional logit: each side's odds follow from its own features, by shared weights."""

    def __init__(self, features: Floats, shares: Floats, weights: Floats) -> None:
        """`features` are by [standing, side, feature], and `shares` of the win by the first two."""
        every = -(-features.shape[0] * features.shape[1] // _MOST_CELLS) or 1
        features, shares, weights = features[::every], shares[::every], weights[::every] * every
        centred = features - features.mean(axis=1, keepdims=True)
        spread = np.sqrt((centred**2).sum(axis=(0, 1)) / max(shares.size, 1)) + 1e-9
        telling = np.abs(np.einsum("nsf,ns->f", centred, shares)) / spread
        self._columns = np.argsort(-telling, kind="stable")[:_MOST_FEATURES]
        self._spread = np.maximum(spread[self._columns], 1e-4)
        self._weights = np.zeros(len(self._columns))
        rows = centred[..., self._columns] / self._spread
        for _ in range(_NEWTON_STEPS):
            self._weights += _newton_step(rows, shares, weights, self._weights)

    def __call__(self, features: Floats) -> Floats:
        return _softmax(features[..., self._columns] / self._spread @ self._weights)


def _newton_step(rows: Floats, shares: Floats, weights: Floats, at: Floats) -> Floats:
    chances = _softmax(rows @ at)
    apart = rows - np.einsum("ns,nsf->nf", chances, rows)[:, None]
    slope = np.einsum("ns,nsf->f", shares * weights[:, None], apart) - _RIDGE * at
    flat = (apart * np.sqrt(chances * weights[:, None])[..., None]).reshape(shares.size, len(at))
    step: Floats = np.linalg.solve(flat.T @ flat + _RIDGE * np.eye(len(at)), slope)
    # A full step overshoots where one side of many is far ahead.
    return step / max(1.0, float(np.abs(step).max(initial=0)) / 1.5)


def _softmax(odds: Floats) -> Floats:
    powers = np.exp(odds - odds.max(axis=-1, keepdims=True))
    shares: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return shares


def score_features(points: Floats, out: Floats, gone: Floats, extras: Sequence[Floats]) -> Floats:
    """From `points` and `out` by [standing, side], and how much of the game is `gone`, from 0 to 1.

    `extras` are facts of each side that count while there is play left, such as its level.
    """
    inside, gone = 1 - out, gone[:, None]
    mean = (points * inside).sum(axis=1, keepdims=True) / np.maximum(inside.sum(axis=1), 1)[:, None]
    ahead = (points - mean) * inside
    ahead /= np.sqrt((ahead**2).mean()) + 1e-9
    ranked = np.sort(np.where(out > 0, -9.0, ahead), axis=1)
    best, second = ranked[:, -1:], ranked[:, -2:][:, :1]
    lead = np.tanh(ahead - np.where(ahead == best, second, best))
    left = np.sqrt(1.02 - gone)
    columns = [
        ahead,
        ahead * gone,
        ahead / left,
        lead,
        lead / left,
        np.log1p(points - points.min(initial=0)),
        out,
        *(extra * left for extra in extras),
    ]
    return np.stack([np.broadcast_to(column, points.shape) for column in columns], axis=-1)
