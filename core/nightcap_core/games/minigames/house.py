"""What the minigames share: their score sheet, and the circles that a crowd plays in."""

from collections.abc import Mapping, Sequence
from functools import partial
from importlib.resources import files

from msgspec.structs import replace

import nightcap_core as nc
from nightcap_core.script.kit.script import ranks
from nightcap_core.script.pictures import Picture

PODIUM = 3
POLICIES = files(__package__) / "policies"


class Minigame(nc.Script, frozen=True):
    order, own_scene = 50, True


class Points:
    """It breaks ties, and tells how the game ended."""

    def __init__(self, table: nc.Play, *, evened: bool = False) -> None:
        """If `evened`, a smaller side's gains count for as much as the largest side's."""
        self._table = table
        self._rounds: list[Mapping[nc.Who, int]] = [{}]
        table.depends_on(partial(_late_order, self._rounds))
        self._weighted = evened and len(table.sides) < len(table.players)
        self.weights = dict.fromkeys(table.players, 1)
        if self._weighted:
            self._even()

    def _even(self) -> None:
        table = self._table
        most = max(map(len, table.sides))
        self.weights = {player: most // len(player.side) for player in table.players}
        for weight in sorted({*self.weights.values()} - {1}):
            alone = [player for player in table.players if self.weights[player] == weight]
            table.say(
                "Without a partner, points count {times} times for {alone}.",
                times=weight,
                alone=alone,
            )

    def add(self, gains: Mapping[nc.Who, int]) -> None:
        """One round's gains and losses."""
        scored = {**gains}
        for player, gain in gains.items():
            if self._weighted:
                scored[player] = gain = gain * self.weights[player]
            player.points += gain
        self._rounds.append(scored)

    def reveal(self, picture: Picture) -> None:
        """The last gains go on the picture's new moves that name no gain."""
        gains = {int(player): int(gain) for player, gain in self._rounds[-1].items()}
        old, new = picture.moves[: picture.settled], picture.moves[picture.settled :]
        scored = [replace(m, gain=gains.get(m.seat, 0)) if m.gain is None else m for m in new]
        self._table.reveal(replace(picture, moves=(*old, *scored)))

    def finish(
        self, tie_break: Mapping[nc.Who, int] | None = None, rule: str = "the better late rounds"
    ) -> Sequence[int]:
        """Ranks the sides by points, then by `tie_break`, then by their rounds from the last."""
        table = self._table
        records: list[tuple[int, ...]] = []
        for side in table.sides:
            total = 0
            for player in side:
                total += player.points
            records.append((total,))
        measures = [*self._rounds, tie_break or {}]
        while measures and len({*records}) < len(records):
            for at, total in enumerate(side_totals(table, measures.pop())):
                records[at] += (total,)
        if table.heard:
            best_first = sorted(zip(records, table.sides, strict=True), reverse=True)
            best_first = best_first[:PODIUM] if table.crowd else best_first
            table.say(
                "{crowd:Final points|Top scores}: {finals:; }.",
                crowd=table.crowd,
                finals=[
                    nc.sentence("{side} with {total}", side=side, total=record[0])
                    for record, side in best_first
                ],
            )
            if len({record[0] for record, _ in best_first}) < len(best_first):
                table.say("A tie goes to {rule}.", rule=rule)
        return ranks(records)


def _late_order(rounds: Sequence[Mapping[nc.Who, int]], table: nc.Play) -> Sequence[int]:
    """The tie-break of sides that are level now. Any others would draw level in a later round."""
    totals = []
    for side in table.sides:
        total = 0
        for player in side:
            total += player.points
        totals.append(total)
    if len({*totals}) == len(totals):
        return ()
    late = [side_totals(table, gains) for gains in reversed(rounds)]
    return ranks([*zip(totals, *late, strict=True)])


def side_totals(table: nc.Play, amounts: Mapping[nc.Who, int]) -> list[int]:
    """By side, what its players have together."""
    totals = []
    for side in table.sides:
        total = 0
        for player in side:
            total += amounts.get(player, 0)
        totals.append(total)
    return totals


def prize(prizes: Sequence[int], total: int, target: int) -> int:
    """`prizes` are by distance from the target."""
    distance = abs(total - target)
    return prizes[distance] if distance < len(prizes) else 0


def circles(table: nc.Play) -> list[list[nc.Who]]:
    """Everyone at a table, or a crowd dealt into groups of three to five, if it has three."""
    if not table.crowd:
        return [table.players]
    mixed, count = table.shuffled(table.players), max(1, (len(table.players) + 2) // 4)
    return [mixed[first::count] for first in range(count)]
