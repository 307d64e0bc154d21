"""The Homies of Drink Exchange: who they are, and which trader plays each."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from msgspec.structs import astuple

from nightcap_core import Homie, SeatPrompt
from nightcap_core.homie_answers import Batched, Question
from nightcap_core.learning.policy import Policy

from ..rules.arithmetic import Out, Row
from ..rules.constants import DRINK_COUNT
from ..rules.messages import Order, Units
from ..rules.view import ExchangeTable, made_legal
from ..traders import scripted
from ..traders.position import Position, position
from . import learned

Trader: TypeAlias = Callable[[Position, Row, Out], None]


def answer(trader: Trader, table: ExchangeTable, prompt: SeatPrompt, whims: bytes) -> Order:
    order, at = [0] * DRINK_COUNT, position(table, prompt.seat)
    trader(at, whims, order)
    return _legal(table, at, order)


def _legal(table: ExchangeTable, at: Position, order: Out) -> Order:
    # A trader's order is legal at the prices that it saw.
    if at.prices == astuple(table.prices):
        return Order(Units(*order))
    return made_legal(table, at.seat, [*order])


def _policy_answers(policy: Policy | None, questions: Sequence[Question]) -> list[Order]:
    """Without a policy, the shipped one's."""
    tables, prompts, whims = zip(*questions, strict=True)
    positions = [position(table, one.seat) for table, one in zip(tables, prompts, strict=True)]
    orders = learned.orders_by(policy or learned.shipped(), positions, whims)
    return list(map(_legal, tables, positions, orders))


def policy_homie(policy: Policy) -> Homie:
    return Homie(Batched(partial(_policy_answers, learned.checked(policy))), "A trained policy.")


HOMIES = {
    "easy": Homie(
        partial(answer, scripted.easy),
        "Impulsive: buys whatever catches the eye, and dumps it on a whim.",
        ("Fizz", "Pip", "Dot", "Ziggy", "Bubbles", "Scoot", "Twist"),
    ),
    "normal": Homie(
        partial(answer, scripted.normal),
        "Steady: works out what each drink is worth, forgets the crowd, and has its own habits.",
        ("Olive", "Barley", "Sherry", "Porter", "Ginger", "Basil", "Perry"),
    ),
    "hard": Homie(
        partial(answer, scripted.hard),
        "Sharp: acts on the tip, and prices in the crowd's rush before joining it.",
        ("Gus", "Vesper", "Rye", "Juniper", "Sloe", "Amaro", "Bitters"),
    ),
    "learned": Homie(
        Batched(partial(_policy_answers, None)),
        "Self-taught: has played millions of nights, and plays to win rather than to get rich.",
        ("Echo", "Tonic", "Absinthe", "Nova", "Mirage", "Cipher", "Negroni"),
    ),
}
