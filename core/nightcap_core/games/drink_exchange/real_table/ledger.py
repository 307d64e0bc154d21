"""The exchange, with what it takes to rub out an entry."""

from typing import cast

from msgspec.structs import replace

from ..rules import messages as m
from ..rules.state import Exchange, evolve
from .messages import BooksClosed, Event, Mark, RubbedOut, Step, TypedIn


class Ledger(Exchange, frozen=True, gc=False):
    unconfirmed: bool = False
    made_up: tuple[Mark, ...] = ()
    rubbings: int = 0
    """How often anything was rubbed out. It keeps a prompt that comes again apart from the last."""
    earlier: "Ledger | None" = None
    """As it stood before its last entry. A round's orders count as one."""

    @property
    def step(self) -> Step:
        if self.trading:
            return "order" if None in self.orders else "dice"
        return "over" if self.over else "card"

    def before(self, entry: Mark) -> "Ledger | None":
        ledger = self.earlier
        while ledger and (len(ledger.history) + 1, ledger.step) != (entry.round, entry.what):
            ledger = ledger.earlier
        return ledger


def entered(ledger: Ledger, event: Event) -> Ledger:
    match event:
        case TypedIn(what, made_up):
            marks = (Mark(len(ledger.history) + 1, what),) if made_up else ()
            return replace(ledger, earlier=ledger, made_up=ledger.made_up + marks)
        case RubbedOut(number, entry):
            before = ledger.before(Mark(number, entry)) or ledger
            return replace(before, rubbings=ledger.rubbings + 1)
        case BooksClosed():
            return replace(ledger, unconfirmed=False)
        case m.OrderPlaced() if not any(ledger.orders):
            ledger = replace(ledger, earlier=ledger)
    return cast(Ledger, evolve(ledger, event))
