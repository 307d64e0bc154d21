"""Slide a coin nearest to the table's edge, on tables that are more or less slippery."""

from collections.abc import Iterable, Sequence

import nightcap_core as nc
from nightcap_core.games.minigames.coin_slide import CoinSlide
from nightcap_core.games.minigames.house import Minigame, Points
from nightcap_core.script.pictures import Move, Picture, Spot, move, picture


class FirstCoinSlide(Minigame, frozen=True):
    id, title, seats, teams = CoinSlide.id, CoinSlide.title, (4,), ("alone", "pairs")
    most_options, most_turns = 7, 4
    opening = (
        "Slide your coin nearest the table's edge to score most, but nothing if it falls off: most "
        "points wins."
    )
    rules = (
        "Aim your coin at the table's edge, 100 cm away. It may slip short or long.",
        "The nearest coin scores 5, and the next ones 3, 2 and 1. "
        "A coin that falls off scores nothing.",
        "There are four tables, some more slippery than others.",
        "Most points wins. Partners add theirs up.",
    )
    edge: int = 100
    aims: tuple[int, ...] = (76, 80, 84, 88, 92, 96, 100)
    slips: tuple[int, ...] = (4, 8, 12, 16)
    prizes: tuple[int, ...] = (5, 3, 2, 1)

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, slips = Points(table), table.deck(self.slips)
        table.keep("edge", [self.edge], self.edge, tile="Edge at {value} cm")
        shown = table.keep("slip", self.slips, tile="Slip ±{value} cm")
        near, far = self._span()
        for _ in table.rounds(len(self.slips)):
            shown.value = slip = slips.turn()
            if table.watched:
                starts = [move(player, near) for player in table.players]
                table.picture = self._track(self.aims[:-1:2], starts)
            aims = await table.together(
                player.pick(
                    "Your coin may stop up to {slip} cm short or long. Where do you aim?",
                    self.aims,
                    label="{option} cm",
                    slip=slip,
                    facts={"slip": slip},
                )
                for player in table.players
            )
            stops = {p: aims[p] + table.draw(range(-slip, slip + 1)).reveal() for p in aims}
            gains = {
                player: self.prizes[sum([stop < other <= self.edge for other in stops.values()])]
                for player, stop in stops.items()
                if stop <= self.edge
            }
            for player, aim in aims.items():
                table.say(
                    "{player} aims at {aim} and "
                    "{stays:slides off the edge: 0|stops at {stop}: {gain:+}}.",
                    player=player, aim=aim, stays=player in gains, stop=stops[player],
                    gain=gains.get(player, 0),
                )  # fmt: skip
            points.add(gains)
            if table.watched:
                moves = [
                    move(p, stop, f"{stop} cm") if p in gains else move(p, far, "Off", good=False)
                    for p, stop in stops.items()
                ]
                points.reveal(self._track((), moves))
        return points.finish()

    def _span(self) -> tuple[int, int]:
        return self.aims[0] - self.slips[-1], self.edge + self.slips[0]

    def _track(self, aims: Iterable[int], moves: Iterable[Move]) -> Picture:
        spots = [*[Spot(f"{aim}", aim) for aim in aims], Spot("Edge", self.edge, "bad")]
        return picture("track", spots, moves, span=self._span())

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        safest = self.aims.index(self.edge - asked.facts["slip"])
        return safest + (nc.weighted([1, 2], whims) if asked.facts["slip"] > self.slips[0] else 0)
