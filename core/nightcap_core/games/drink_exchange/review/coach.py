"""What the `learned` Homie would have ordered, and what to say of a seat's night."""

from collections.abc import Sequence

from nightcap_core import Luck

from ..homies import learned
from ..rules.constants import DRINK_COUNT
from ..rules.messages import Units
from ..rules.words import hour
from ..terminal.typed_orders import order_text
from ..traders.values import PAIRS
from .expectation import Split, expected_worth
from .findings import Advice, SeatInRound
from .played import Played

_WORTH_A_WORD = 0.5


def advice(played: Played, seat: int, real: Split, luck: Luck) -> Advice:
    """With the seat's own whims, so it is the very order that `learned` would have given there."""
    order = [0] * DRINK_COUNT
    learned.learned(played.position(seat), luck.whims(seat, played.number - 1), order)
    expected = expected_with(Units(*order), played, seat)
    trading, gain = expected - real.before, expected - real.expected
    return Advice(Units(*order), expected / PAIRS, trading / PAIRS, gain / PAIRS)


def expected_with(order: Units, played: Played, seat: int) -> int:
    """Against the others' real orders."""
    orders = list(played.past.orders)
    orders[seat] = order
    return expected_worth(played.before, played.past.event, orders)[seat]


def best_and_costliest(own: Sequence[SeatInRound]) -> tuple[int, int]:
    """The costliest is furthest behind the coach, and the best furthest ahead of sitting out."""
    rounds = range(len(own))
    costliest = max(rounds, key=lambda index: own[index].coach.gain)
    if own[costliest].coach.gain < _WORTH_A_WORD:
        costliest = min(rounds, key=lambda index: _merit(own[index]))
    best = max(rounds, key=lambda index: (index != costliest, _merit(own[index])))
    return best + 1, costliest + 1


def verdict(own: Sequence[SeatInRound], best: int, costliest: int) -> str:
    good, poor = own[best - 1], own[costliest - 1]
    cost = _against_sitting_out(poor)
    if behind := poor.coach.gain >= _WORTH_A_WORD:
        advised = _deed(poor.coach.order)
        cost = f"{_coins(poor.coach.gain)} worse than the coach's choice to {advised}"
    told = f"was to {_deed(poor.order)} at {hour(costliest).lower()}, {cost}."
    if best == costliest:
        return f"The only order {told}"
    label = "the costliest" if behind else "none fell behind the coach's, and the weakest"
    return (
        f"The best order was to {_deed(good.order)} at {hour(best).lower()}, "
        f"{_against_sitting_out(good)}; {label} {told}"
    )


def _merit(one: SeatInRound) -> tuple[float, float]:
    return one.trading - one.sitting_out, one.trading


def _against_sitting_out(one: SeatInRound) -> str:
    added = _merit(one)[0]
    if abs(added) >= _WORTH_A_WORD:
        return f"{_coins(abs(added))} {'better' if added > 0 else 'worse'} than sitting out"
    if abs(one.trading) < _WORTH_A_WORD:
        return "which stood to break even"
    return f"which stood to {'make' if one.trading > 0 else 'lose'} {_coins(abs(one.trading))}"


def _deed(order: Units) -> str:
    first, _, last = ("sit out" if order == Units() else order_text(order)).rpartition(", ")
    return f"{first} and {last}" if first else last


def _coins(amount: float) -> str:
    whole = int(amount + 0.5)
    return f"{whole:,} coin{'' if whole == 1 else 's'}"
