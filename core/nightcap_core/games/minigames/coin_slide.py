"""Coin Slide: coins stay on the table, where later ones shove them towards the edge."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import chain
from typing import TypeVar

import nightcap_core as nc
from nightcap_core.script.pictures import Move, Picture, Spot, move, picture

from .house import POLICIES, Minigame, Points

T = TypeVar("T", bound=int)
EMPTY, PARTNER, RIVAL = range(3)


class CoinSlide(Minigame, frozen=True):
    """Slide your coin as near to the table's edge as you dare, and shove the others off it."""

    id, title, seats = "coin-slide", "Coin Slide", range(2, 7)
    teams = {"alone": seats, "pairs": (4, 6), "two-teams": (4, 6)}
    most_options, most_turns = 5, 3
    facts = {"lines": nc.Among(range(3), 5), "later": nc.Among(range(6))}
    learned = POLICIES / "coin-slide.safetensors"
    opening = (
        "Slide your coin near the edge to score more, and shove rivals' coins off the table: most "
        "points wins."
    )
    example_says = "shoved off", "scores 4"
    rules = (
        "Take turns to slide a coin at a line from 1 to 5. It may stop one short or one long, "
        "and beyond 5 it falls off.",
        "Coins stay on the table. Land on one, and you shove it a line further, "
        "with any that it bumps into.",
        "When all have slid, each coin still on the table scores its line. "
        "Whoever is behind slides last next time.",
        "Most points after three rounds wins. Partners add theirs up.",
    )
    rounds: int = 3
    lines: int = 5
    slips: tuple[int, ...] = (0, 0, 0, 0, -1, 1)

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, drawn = Points(table), table.deck(table.sides)
        # Only who slides first is known at first. The picture of that slide has the rest in order.
        sides = [*drawn[:-1], drawn.secrets[-1].reveal()]
        lying = table.keep_each("coin", range(1, self.lines + max(self.slips) + 1), tile="")
        table.announce("Who dares to slide nearest to the edge?")
        for _ in table.rounds(self.rounds):
            # The last slide is the best one, so it goes to whoever is behind.
            sides = sorted([side[::-1] for side in sides[::-1]], key=_points, reverse=True)
            order = [player for place in zip(*sides, strict=True) for player in place]
            coins: dict[nc.Who, int] = {}
            lying |= dict.fromkeys(order)
            for player in order:
                before, coins = coins, await self._slide(table, player, coins)
                lying |= coins
                if table.step == 1:
                    drawn.reveal()
                if table.watched:
                    table.reveal(self._slid(order, player, before, coins))
            gains = {player: self._worth(coins[player]) for player in order}
            for player, gain in gains.items():
                table.say("{player} scores {gain}.", player=player, gain=gain)
            points.add(gains)
        return points.finish()

    async def _slide(
        self, table: nc.Play, player: nc.Who, coins: Mapping[nc.Who, int]
    ) -> dict[nc.Who, int]:
        if table.watched:
            moves = [self._coin(p, coins.get(p, 0)) for p in table.players]
            table.picture = self._table(moves, len(moves))
        owners = [EMPTY] * self.lines
        for owner, line in coins.items():
            if line <= self.lines:
                owners[line - 1] = PARTNER if owner.side is player.side else RIVAL
        aim = await player.pick(
            "Which line do you aim at? Beyond {last} is the edge.",
            range(1, self.lines + 1),
            label=partial(_label, coins),
            last=self.lines,
            open=True,
            facts={
                "lines": owners,
                "later": len(table.players) - len(coins) - 1,
                "rivals": len(table.sides) - 1,
            },
        )
        stop = table.draw(_stops(aim, self.slips)).reveal()
        after = self._shoved(coins, stop)
        if table.heard:
            table.say(
                "{player} aims at {aim}, and {off:stops on {stop}|slides off the edge}.",
                player=player, aim=aim, stop=stop, off=stop > self.lines,
            )  # fmt: skip
            for owner in [owner for owner in coins if after[owner] != coins[owner]]:
                table.say(
                    "{owner}'s coin is shoved {off:on to {line}|off the edge}.",
                    owner=owner, line=after[owner], off=after[owner] > self.lines,
                )  # fmt: skip
        return after | {player: stop}

    def _shoved(self, coins: Mapping[T, int], stop: int) -> dict[T, int]:
        """A coin that lands on `stop` moves the unbroken row from there one line on."""
        end = stop
        while end <= self.lines and end in coins.values():
            end += 1
        if end == stop:
            return {**coins}
        return {owner: line + (stop <= line < end) for owner, line in coins.items()}

    def _worth(self, line: int) -> int:
        return line if line <= self.lines else 0

    def _slid(
        self,
        order: Sequence[nc.Who],
        slider: nc.Who,
        before: Mapping[nc.Who, int],
        coins: Mapping[nc.Who, int],
    ) -> Picture:
        still = [p for p in order if coins.get(p) == before.get(p)]
        moved = [slider, *[p for p in before if p not in still]]
        gains = {p: self._worth(line) for p, line in coins.items() if slider == order[-1]}
        moves = [self._coin(p, coins.get(p, 0), gains.get(p)) for p in (*still, *moved)]
        return self._table(moves, len(still), Spot("", _at(self.lines) + 1, "bad"))

    def _coin(self, player: nc.Who, line: int, gain: int | None = None) -> Move:
        off = line > self.lines
        return move(player, _at(line), "Off" * off, good=False if off else None, gain=gain)

    def _table(self, moves: Sequence[Move], settled: int, *more: Spot) -> Picture:
        lines = [Spot(f"{line}", _at(line)) for line in range(1, self.lines + 1)]
        span = 0, _at(self.lines + 1)
        return picture("track", [*lines, *more], moves, span=span, settled=settled)

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        """Looks one slide ahead, and counts a coin for less where later ones can shove it off."""
        owners, later, rivals = (asked.facts[name] for name in ("lines", "later", "rivals"))
        coins = {at: at + 1 for at, owner in enumerate(owners) if owner != EMPTY}

        def hope(line: int) -> int:
            return self._worth(line) * (1 if later > self.lines - line else 2)

        def lead(stop: int) -> int:
            others = [
                hope(line) * (rivals if owners[at] == PARTNER else -1)
                for at, line in self._shoved(coins, stop).items()
            ]
            return int(rivals * hope(stop) + sum(others))

        stops = [_stops(at + 1, self.slips) for at in range(self.lines)]
        leads = {stop: lead(stop) for stop in set(chain(*stops))}
        return max(range(self.lines), key=lambda at: sum([leads[stop] for stop in stops[at]]))


def _label(coins: Mapping[nc.Who, int], n: int) -> object:
    holders = {line: owner for owner, line in coins.items()}
    return nc.sentence("{n}: shove {owner}", n=n, owner=holders[n]) if n in holders else n


def _points(side: Sequence[nc.Who]) -> int:
    return sum([player.points for player in side])


@cache
def _stops(aim: int, slips: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([max(aim + slip, 1) for slip in slips])


def _at(line: int) -> int:
    """On the track, with room for the edge between the last line and the floor."""
    return 2 * line
