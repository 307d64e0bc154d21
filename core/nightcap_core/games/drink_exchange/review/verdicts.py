"""What to say of a seat's night. Orders are judged by their chances, and explained in coins."""

from collections.abc import Sequence

from ..rules.messages import Units
from ..rules.words import hour
from ..terminal.typed_orders import order_text
from .findings import Advice, SeatInRound

_WORTH_A_WORD = 0.5
_NOTABLE_COINS, _LOST = 5, 0.03


def best_and_costliest(own: Sequence[SeatInRound]) -> tuple[int, int]:
    """The costliest is furthest behind the coach. The best is faultless if any other is."""
    rounds = range(len(own))
    costliest = max(
        rounds, key=lambda index: (own[index].coach.fault, own[index].coach.chance_gain)
    )
    best = max(
        rounds,
        key=lambda index: (index != costliest, not own[index].coach.fault, _merit(own[index])),
    )
    return best + 1, costliest + 1


def verdict(own: Sequence[SeatInRound], best: int, costliest: int) -> str:
    good, poor = own[best - 1], own[costliest - 1]
    praise = f"was to {_deed(good.order)} at {hour(best).lower()}, {_against_sitting_out(good)}"
    if not poor.coach.fault:
        if best == costliest:
            return f"The only order {praise}; the coach finds no fault with it."
        return f"The best order {praise}; the coach finds no fault with any{_too_late(own)}."
    blame = f"was to {_deed(poor.order)} at {hour(costliest).lower()}, when {_missed(poor.coach)}"
    if best == costliest:
        return f"The only order {blame}."
    return f"The best order {praise}; the costliest {blame}."


def points(chance: float) -> str:
    whole = round(100 * chance)
    return f"{whole} point{'' if whole == 1 else 's'}"


def _too_late(own: Sequence[SeatInRound]) -> str:
    """In a night that is lost no order costs a chance, however many coins it wastes."""
    lost = [number for number, one in enumerate(own, 1) if one.win_chance_before < _LOST]
    wasted = sum([own[number - 1].coach.gain for number in lost])
    if wasted < _NOTABLE_COINS:
        return ""
    since = f"by {hour(lost[0]).lower()} the night was as good as lost"
    return f", but only as {since}: from there its orders would have made {_coins(wasted)} more"


def _missed(coach: Advice) -> str:
    coins = (
        f"and made {_coins(coach.gain)} more" if coach.gain >= _WORTH_A_WORD else "though no coins"
    )
    added = f"added {points(coach.chance_gain)} to the chance of winning"
    return f"the coach's choice to {_deed(coach.order)} would have {added}, {coins}"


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
