from typing import Any

from msgspec.structs import replace

from nightcap_core import Malformed, SeatPrompt
from nightcap_core.telling import Caption, Happening
from nightcap_core.terminal import Terminal

from ..rules.view import ExchangeTable
from ..terminal.screens import ExchangeTerminal
from .messages import BooksClosed, Dice, RubbedOut, TypedIn

_BY_NUMBER = Terminal[ExchangeTable]()


class RealTableTerminal(ExchangeTerminal):
    def caption(self, step: Happening[ExchangeTable]) -> Caption:
        told = super().caption(step)
        for event in step.events:
            match event:
                case TypedIn(what, made_up):
                    did = f"{'makes up' if made_up else 'types in'} the {what}"
                    return replace(told, did=did, weight=0)
                case RubbedOut(number, what):
                    entry = "orders" if what == "order" else what
                    return Caption(f"takes back the {entry} of round {number}, and all since")
                case BooksClosed():
                    return Caption("closes the books")
        return told

    def question(self, table: ExchangeTable, prompt: SeatPrompt) -> list[str]:
        if prompt.kind == "dice":
            return ["Type the six dice of both rolls, such as: 1 2 3 4 5 6"]
        return (_BY_NUMBER.question if prompt.choices else super().question)(table, prompt)

    def parse(self, text: str, table: ExchangeTable, prompt: SeatPrompt) -> Any:
        if prompt.kind != "dice":
            return (_BY_NUMBER.parse if prompt.choices else super().parse)(text, table, prompt)
        pips = [int(pip) for pip in text if pip in "123456"]
        if len(pips) != 6 or text.strip("123456 ,"):
            raise Malformed("bad_answer", "Type six numbers from 1 to 6.")
        return Dice(tuple(pips[:3]), tuple(pips[3:]))
