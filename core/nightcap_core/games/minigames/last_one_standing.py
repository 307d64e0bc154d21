"""Last One Standing."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import combinations, product

import nightcap_core as nc
from nightcap_core.script.pictures import Move, Picture, Spot, mark, move, picture

from .house import Minigame, Points

HIT = -1


class LastOneStanding(Minigame, frozen=True):
    """Each side hides two cups on a grid, then fires at the other's, guided by splashes."""

    id, title, seats = "last-one-standing", "Last One Standing", range(2, 9)
    teams = {"two-teams": seats, "one-against-all": range(3, 8)}
    opening = (
        "Hide two cups on your grid, then fire four shots: the side that sinks more of the other's "
        "cups wins."
    )
    rules = (
        "Each side hides two cups on a grid of three by three, then has four shots. "
        "Teammates take turns.",
        "A miss tells how many cups, sunk or not, share an edge with that square.",
        "Pick a square that is already used, and you get the next free one.",
        "Most cups sunk wins. A tie goes to the earlier hit.",
    )
    most_options, most_turns = 9, 6
    width: int = 3
    cups: int = 2
    shots: int = 4

    @property
    def squares(self) -> range:
        return range(self.width**2)

    def square_name(self, square: int) -> str:
        return _names(self.width)[square]

    def outcome(self, square: int, cups: Sequence[int]) -> int:
        """A hit, or how many cups, sunk or not, share an edge with the square."""
        if square in cups:
            return HIT
        row, column = divmod(square, self.width)
        near = 0
        for cup in cups:
            near += abs(cup // self.width - row) + abs(cup % self.width - column) == 1
        return near

    async def play(self, table: nc.Play) -> Sequence[int]:
        points = Points(table)
        results = list(product(self.squares, range(HIT, self.cups + 1)))
        seen = table.keep_each("fired", results, [], most=self.shots, tile="")
        shots: list[dict[int, int]] = [{}, {}]
        if table.watched:
            table.picture = self._boards(table, "hides", shots)
        table.announce("Where does each side hide its cups?")
        cups, hidden = await self._hide(table)
        table.say("The cups are hidden. Each side has {shots} shots.", shots=self.shots)
        table.announce("Fire! Where are the other side's cups?")
        if table.watched:
            table.picture = self._boards(table, "fires", shots)
        early = dict.fromkeys(table.players, 0)
        for number in table.rounds(range(self.shots)):
            gunners = [side[(self.cups + number) % len(side)] for side in table.sides]
            picks = await table.together(
                gunner.pick(
                    "Where do you fire?",
                    self.squares,
                    label=partial(self._target, fired),
                    columns=self.width,
                    facts={"shots": list(fired.items())},
                )
                for gunner, fired in zip(gunners, shots, strict=True)
            )
            gains = {}
            for gunner, fired, targets in zip(gunners, shots, cups[::-1], strict=True):
                square = picks[gunner] = self._next_free(picks[gunner], fired)
                near = fired[square] = self.outcome(square, targets)
                for player in gunner.side:
                    seen[player].append((square, near))
                gains[gunner] = int(near == HIT)
                early[gunner] += gains[gunner] << (self.shots - number)
                if table.heard:
                    table.say(
                        "{gunner} fires at {square} and sinks a cup!"
                        if near == HIT
                        else "{gunner} fires at {square} and misses, next to {near:# cup|# cups}.",
                        gunner=gunner,
                        square=self.square_name(square),
                        near=near,
                    )
            points.add(gains)
            if table.watched:
                moves = [
                    move(gunner, self._spot(side, picks[gunner]), good=bool(gains[gunner]))
                    for side, gunner in enumerate(gunners)
                ]
                points.reveal(self._boards(table, "fires", shots, moves))
            if self.cups in [[*fired.values()].count(HIT) for fired in shots]:
                break
        for pick in hidden:
            pick.reveal()
        for side, own in zip(table.sides, cups, strict=True):
            table.say("{side} hid on {cups}.", side=side, cups=map(self.square_name, own))
        return points.finish(early, "the earlier hit")

    async def _hide(self, table: nc.Play) -> tuple[list[list[int]], list[nc.Secret[int]]]:
        """Each side's cups, and the picks that put them there."""
        names = list(_names(self.width))
        known = table.keep_each("hidden", names, most=self.cups, secret=True, tile="Cup on {value}")
        cups: list[list[int]] = [[], []]
        hidden: list[nc.Secret[int]] = []
        for number in range(self.cups):
            hiders = [side[number % len(side)] for side in table.sides]
            picks = await table.together(
                hider.pick(
                    "Where do you hide a cup?",
                    self.squares,
                    label=partial(self._hiding_place, own),
                    columns=self.width,
                    secret=True,
                    facts={"cups": list(own)},
                )
                for hider, own in zip(hiders, cups, strict=True)
            )
            hidden += picks.values()
            for hider, own in zip(hiders, cups, strict=True):
                own.append(cup := self._next_free(picks[hider].value, own))
                # Partners see the cup, which tells them the pick unless it can have been passed on.
                if (cup - 1) % len(names) not in own:
                    picks[hider].show(*hider.side)
                for player in hider.side:
                    known[player] = [names[cup] for cup in own]
        return cups, hidden

    def _next_free(self, square: int, taken: Container[int]) -> int:
        """Every square stays an option, to keep the grid's shape. A used one passes the pick on."""
        while square in taken:
            square = (square + 1) % self.width**2
        return square

    def _hiding_place(self, cups: Sequence[int], square: int) -> object:
        name = self.square_name(square)
        return nc.sentence("{square}: cup", square=name) if square in cups else name

    def _target(self, fired: Mapping[int, int], square: int) -> object:
        name, near = self.square_name(square), fired.get(square)
        template = "{square}: sunk" if near == HIT else "{square}: {near} near"
        return name if near is None else nc.sentence(template, square=name, near=near)

    def _spot(self, side: int, square: int) -> int:
        row, column = divmod(square, self.width)
        return row * (2 * self.width + 1) + side * (self.width + 1) + column

    def _boards(
        self,
        table: nc.Play,
        does: str,
        shots: Sequence[Mapping[int, int]],
        moves: Sequence[Move] = (),
    ) -> Picture:
        """Each side's shots, with a gap between the two."""
        columns = 2 * self.width + 1
        spots = [Spot()] * (self.width * columns)
        for side, fired in enumerate(shots):
            for square in self.squares:
                near = fired.get(square)
                label = "Sunk" if near == HIT else f"{near} near"
                spots[self._spot(side, square)] = (
                    Spot(self.square_name(square))
                    if near is None
                    else Spot(label, None, mark(near == HIT))
                )
        words = "{first}{team:|'s team} {does}"
        headings = [
            nc.sentence(words, first=side[0], team=len(side) > 1, does=does).line
            for side in table.sides
        ]
        return picture("grid", spots, moves, columns=columns, headings=headings)

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        if "cups" in asked.facts:
            return nc.weighted(
                [square not in asked.facts["cups"] for square in self.squares], whims
            )
        shots = frozenset([(square, near) for square, near in asked.facts["shots"]])
        return nc.weighted(_likeliest(self, shots), whims)


@lru_cache(4096)
def _likeliest(game: LastOneStanding, shots: frozenset[tuple[int, int]]) -> list[bool]:
    """For each square, whether no other is more likely to hide a cup."""
    fired = dict(shots)
    chances = Counter(
        cup
        for cups in combinations(game.squares, game.cups)
        if all(game.outcome(square, cups) == near for square, near in shots)
        for cup in cups
        if cup not in fired
    )
    most = max(chances.values())
    return [chances[square] == most for square in game.squares]


@cache
def _names(width: int) -> tuple[str, ...]:
    return tuple([f"{row}{column + 1}" for row in "ABC"[:width] for column in range(width)])
