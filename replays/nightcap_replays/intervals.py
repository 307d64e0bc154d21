"""How far a share of wins can be trusted, when several nights share each deal."""

import math

import numpy as np
from numpy.typing import NDArray

_Z_95 = 1.959964
# A few deals say little about how alike their nights are, so these many assume the worst.
_WORST_CASE_DEALS = 2


def interval(shares: NDArray[np.float64], per_deal: int) -> tuple[float, float]:
    """Wilson's 95% interval, for as many independent nights as these are worth."""
    share = float(shares.mean())
    pull = _Z_95**2 * _design_effect(shares, min(per_deal, len(shares))) / len(shares)
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * max(0.0, share * (1 - share)) + pull**2 / 4) / (1 + pull)
    return max(0.0, min(share, centre - reach)), min(1.0, max(share, centre + reach))


def _design_effect(shares: NDArray[np.float64], per_deal: int) -> float:
    """How many nights count as one: from 1, if they are independent, to a whole deal."""
    share = float(shares.mean())
    independent = len(shares) * share * (1 - share)
    if independent <= 0:
        return per_deal
    by_deal = np.add.reduceat(shares - share, np.arange(0, len(shares), per_deal))
    seen = len(by_deal) * float(np.square(by_deal).sum()) / independent
    effect = (seen + _WORST_CASE_DEALS * per_deal) / (len(by_deal) - 1 + _WORST_CASE_DEALS)
    return min(max(effect, 1.0), per_deal)
