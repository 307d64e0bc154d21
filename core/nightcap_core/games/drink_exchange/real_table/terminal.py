from typing import Any

from nightcap_core import Malformed, SeatPrompt
from nightcap_core.terminal import Terminal

from ..rules.view import ExchangeTable
from ..terminal.screens import ExchangeTerminal
from .messages import Dice

_BY_NUMBER = Terminal[ExchangeTable]()


class RealTableTerminal(ExchangeTerminal):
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
