"""Coin Toss: ten coins fall in five lanes, and a cup covers two."""

from collections.abc import Sequence

import nightcap_core as nc
from nightcap_core.script.pictures import Move, Picture, Spot, move, picture

from .house import POLICIES, Minigame

DRIFTS = (-1, 0, 0, 1)


class CoinToss(Minigame, frozen=True):
    """Ten coins are in the air, and you have one cup. A quick way to settle who goes first."""

    id, title, seats, scored_in = "coin-toss", "Coin Toss", range(2, 9), None
    most_options, most_turns = 4, 1
    learned = POLICIES / "coin-toss.safetensors"
    opening = (
        "Coins drift as they fall: hold your cup under two lanes, keep what you catch, and most "
        "coins wins."
    )
    rules = (
        "Ten coins are in the air, over five lanes. "
        "You see how many are over each, from lane 1 on the left.",
        "Hold your cup under two lanes. Each coin may still drift one lane over.",
        "You keep as many coins as you catch. If several take a turn, the most coins wins.",
    )
    coins: int = 10
    lanes: int = 5

    async def play(self, table: nc.Play) -> Sequence[int]:
        lanes, counts = range(1, self.lanes + 1), range(self.coins + 1)
        over = {lane: table.keep(f"lane_{lane}", counts) for lane in lanes}
        caught = table.keep_each("caught", counts, tile="{value} caught")
        cups = [(left, left + 1) for left in lanes[:-1]]
        landings = {0: 1, **{lane: lane for lane in lanes}, self.lanes + 1: self.lanes}
        table.announce("Where does the cup catch most coins?")
        for catcher in table.players:
            coins = [table.draw(lanes).reveal() for _ in range(self.coins)]
            for lane in lanes:
                over[lane].value = coins.count(lane)
            if table.watched:
                table.picture = self._lanes(coins)
            cup = await catcher.pick(
                "Where do you hold the cup?",
                cups,
                label="Lanes {option}",
                open=True,
                facts={"aloft": [over[lane].value for lane in lanes]},
            )
            coins = [landings[lane + table.draw(DRIFTS).reveal()] for lane in coins]
            for lane in lanes:
                over[lane].value = coins.count(lane)
            caught[catcher] = count = coins.count(cup[0]) + coins.count(cup[1])
            if table.watched:
                most = max(one or 0 for one in caught.values())
                table.ahead = [player for player, one in caught.items() if one == most]
                table.reveal(self._lanes(coins, cup, move(catcher, cup[0] - 1, gain=count)))
            words = "{catcher} catches {caught} of the {coins} coins."
            table.say(words, catcher=catcher, caught=count, coins=self.coins)
        return list(caught.values())

    def _lanes(self, coins: Sequence[int], cup: Sequence[int] = (), *moves: Move) -> Picture:
        spots = [
            Spot(f"Lane {lane}", coins.count(lane), "good" if lane in cup else None)
            for lane in range(1, self.lanes + 1)
        ]
        return picture("grid", spots, moves, columns=self.lanes)

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        aloft = asked.facts["aloft"]
        return max(range(self.lanes - 1), key=lambda left: aloft[left] + aloft[left + 1])
