"""What the games of matching ranks share."""

from collections.abc import Iterable, Mapping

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


def ranks_of(hands: Mapping[nc.Who, Iterable[nc.Card]]) -> dict[nc.Who, list[int]]:
    return {player: [card.rank for card in hand] for player, hand in hands.items()}
