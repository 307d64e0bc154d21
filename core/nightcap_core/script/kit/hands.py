"""A pile for each player, and the things through which the right players see it."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, get_args

from .hidden import Dealer, Pile
from .things import Among, Thing
from .who import Who

SeenBy: TypeAlias = Literal["holder", "team", "others", "everyone", "nobody"]
_SEEN_BY = get_args(SeenBy)


class Hands:
    def __init__(
        self, name: str, among: Among, seen_by: SeenBy, tile: str | None, ring: Sequence[Who]
    ) -> None:
        if seen_by not in _SEEN_BY:
            raise ValueError(f"Hands are `seen_by` one of {_SEEN_BY}, not {seen_by!r}.")
        self._name, self._among, self._seen_by, self._ring = name, among, seen_by, ring
        self._tile = tile
        self.piles: dict[Who, Pile[Any]] = {}
        self._across: list[Thing] = []
        """The hand of the player so many places on, for whoever sees it."""
        if seen_by in ("team", "others"):
            self._across = [
                Thing(f"{name}.next{step}", among, {}, tile, each=True, secret=True, whose={})
                for step in range(1, len(ring))
            ]
        self.things = self._own() + self._across

    def _own(self) -> list[Thing]:
        name, among, is_open = self._name, self._among, self._seen_by == "everyone"
        cards = Thing(name, among, self.piles, self._tile, each=True, secret=not is_open)
        if is_open:
            return [cards]
        sizes = Among(range((among.most or 0) + 1))
        size = Thing(f"{name}.size", sizes, self.piles, each=True, counted=True)
        words = "{title}: " * (name != "hand") + "{value:# card|# cards}"
        size.tile = "" if self._tile == "" else words
        size.face_down = self._seen_by in ("others", "nobody")
        return [size] if size.face_down else [cards, size]

    def new(self, holder: Who, dealer: Dealer) -> Pile[Any]:
        """An empty hand in the place of the holder's last."""
        viewers, last = self._viewers(holder), self.piles.get(holder)
        if last is not None:
            dealer.put_away(last.secrets)
            holder.hands = tuple([one for one in holder.hands if one is not last])
        hand = self.piles[holder] = Pile(dealer, [], self._among.values, viewers, self._tile)
        hand.name, hand.owner = self._name, holder
        holder.hands += (hand,)
        for step, thing in enumerate(self._across, 1):
            viewer = self._ring[self._ring.index(holder) - step]
            if viewers and viewer in viewers and thing.whose is not None:
                thing.store[viewer], thing.whose[viewer] = hand, holder
        return hand

    def _viewers(self, holder: Who) -> Sequence[Who] | None:
        match self._seen_by:
            case "holder":
                return (holder,)
            case "team":
                return holder.side
            case "others":
                return [one for one in self._ring if one != holder]
        return None if self._seen_by == "everyone" else ()
