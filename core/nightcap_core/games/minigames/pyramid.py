"""What the games of matching ranks share."""

from collections.abc import Iterable

import nightcap_core as nc


class Pyramid:
    """The next cards of a deck, which lie face down and are turned one by one."""

    def __init__(self, table: nc.Play, deck: nc.Pile[nc.Card], size: int) -> None:
        self._deck = deck
        self.turned = table.keep("pyramid", deck.kind, [], most=size, tile="{value}").value
        self._covered = table.keep("covered", "?", ["?"] * size, most=size, tile="{value}").value

    def turn(self) -> nc.Card:
        self._covered.pop()
        self.turned.append(card := self._deck.turn())
        return card


def matches(card: nc.Card, cards: Iterable[nc.Card]) -> int:
    """How many have its rank."""
    rank, found = card // 4, 0
    for one in cards:
        if one // 4 == rank:
            found += 1
    return found
