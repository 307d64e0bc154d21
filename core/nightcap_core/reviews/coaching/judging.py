"""Judging one answer: finding its best rival, and then testing the two in fresh worlds.

The best of many noisy trials looks better than it is, so the worlds that picked it do not count.
"""

from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean
from typing import Any

from nightcap_core.choices import Judged
from nightcap_core.messages import to_seat
from nightcap_core.night.homies import table_for
from nightcap_core.records.codec import codec_of
from nightcap_core.reviews.coaching.trials import Spent, Trial

MARGIN, ERRORS = 0.005, 2.5
"""A fault costs this much of the chance to win at least, and so many standard errors."""
LEAST_MARGIN, SHARE = 0.001, 0.25
"""In a crowd, or far behind, that share of a small chance is enough."""
FEWEST_WORLDS, MOST_WORLDS = 16, 256

_FEWEST_TO_PICK, _MOST_TO_PICK = 3, 48
_PART_TO_PICK = 0.45
_BEYOND_DOUBT = 5
_HINTS = 6


def judged(trial: Trial, taken: Any, work: int, most_work: int) -> Judged | None:
    """It takes about `work`, or what a fair test needs. None if that is more than `most_work`."""
    others, trial.limit = _others(trial, taken), most_work
    with suppress(Spent):
        # The first world of a script costs most, so the second says what the others will.
        trial.chances([])
        before = trial.work
        trial.chances([taken])
        one = trial.work - before
        to_pick = _FEWEST_TO_PICK * len(others) * one * (len(others) > 1)
        if trial.work + to_pick + 2 * FEWEST_WORLDS * one <= most_work:
            other = _best(trial, others, trial.work + int(_PART_TO_PICK * work))
            return _compared(trial, taken, other, work)
    return None


def _others(trial: Trial, taken: Any) -> list[Any]:
    """Of too many: what the autopilot would do, the two ends, and then some at random."""
    choices = trial.prompt.choices or ()
    others = [one for one in choices if one != taken]
    if len(others) <= trial.most_options:
        return others
    game, seat = trial.game, trial.seat
    answer = game.homies[game.autopilot].answer
    question = table_for(answer, game, trial.state, seat), to_seat(trial.prompt, seat)
    hints = [answer(*question, trial.luck.whims(seat, number)) for number in range(_HINTS)]
    liked = [*map(codec_of(game).command, hints), others[0], others[-1]]
    ranked = sorted(trial.luck.shuffled("others", others), key=lambda one: one not in liked)
    return ranked[: trial.most_options // 2]


def _best(trial: Trial, others: Sequence[Any], until: int) -> Any:
    """The worse half drops out from time to time, so that the work goes to those that may win."""
    left, sums = list(range(len(others))), [0.0] * len(others)
    cuts, began, done = (len(others) - 1).bit_length(), trial.work, 0
    for cut in range(1, cuts + 1):
        enough = began + (until - began) * cut // cuts
        while done < _FEWEST_TO_PICK or (trial.work < enough and done < _MOST_TO_PICK * cut):
            for at, chance in zip(left, trial.chances([others[at] for at in left]), strict=True):
                sums[at] += chance
            done += 1
        left = sorted(left, key=lambda at: -sums[at])[: (len(left) + 1) // 2]
    return others[left[0]]


def _compared(trial: Trial, taken: Any, other: Any, until: int) -> Judged | None:
    owns, gains = list[float](), list[float]()
    with suppress(Spent):
        while len(gains) < FEWEST_WORLDS or not (trial.work >= until or _settled(owns, gains)):
            own, others = trial.chances([taken, other])
            owns.append(own)
            gains.append(others - own)
    if len(gains) < FEWEST_WORLDS:
        return None
    gain, error = _mean_and_error(gains)
    fault = gain >= _margin(owns) and gain > ERRORS * error
    return Judged(fmean(owns), other, gain, error, fault)


def _margin(owns: Sequence[float]) -> float:
    return min(MARGIN, max(LEAST_MARGIN, SHARE * fmean(owns)))


def _settled(owns: Sequence[float], gains: Sequence[float]) -> bool:
    """Whether more worlds are unlikely to change the judgement."""
    if len(gains) % FEWEST_WORLDS or len(gains) < 2 * FEWEST_WORLDS:
        return False
    gain, error = _mean_and_error(gains)
    sure = gain + error / 2 < _margin(owns) or gain > _BEYOND_DOUBT * error
    return sure or len(gains) >= MOST_WORLDS


def _mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    mean, count = fmean(values), len(values)
    return mean, (sum([(one - mean) ** 2 for one in values]) / (count - 1) / count) ** 0.5
