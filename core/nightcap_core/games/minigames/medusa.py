"""Medusa."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import nightcap_core as nc
from nightcap_core.script.pictures import move, picture

from .house import POLICIES, Minigame, Points, circles

SHUT = "eyes shut"
_BOUNTIES = range(2, 10)
_LOOK = "Your own bounty is {mine}. Whom do you look at?"


class Medusa(Minigame, frozen=True):
    """Look at someone to win their bounty, unless they are looking at you."""

    id, title, seats, crowd_from = "medusa", "Medusa", range(3, 100), 9
    learned = POLICIES / "medusa.safetensors"
    opening = (
        "Secretly look at someone to score their bounty, but if your eyes meet, both lose 3: most "
        "points wins."
    )
    rules = (
        "Each round, every head gets a different bounty, from 2 up.",
        "Look at someone in secret to score their bounty, or shut your eyes to score 1.",
        "Two who look at each other turn to stone, and lose 3 instead.",
        "Most points after four rounds wins.",
    )
    crowd_rules = (
        "Each round you join a small circle, where every head has a bounty.",
        rules[1],
        "Two who look at each other turn to stone, and lose 3 instead. "
        "So does anyone who gives no answer.",
        rules[3],
    )
    most_options, most_turns = 8, 4
    facts = {"mine": nc.Among(_BOUNTIES), "bounties": nc.Among(_BOUNTIES, 7)}
    rounds: int = 4
    lowest_bounty: int = 2
    eyes_shut: int = 1
    stone: int = -3

    async def play(self, table: nc.Play) -> Sequence[int]:
        points = Points(table)
        possible = range(self.stone, self.lowest_bounty + len(_BOUNTIES))
        gains = table.keep_each("gain", possible, secret=True, tile="")
        table.announce("Whom do you look at, without meeting their eyes?")
        for number in table.rounds(self.rounds):
            bounties: dict[nc.Who, int] = {}
            askings, label = [], partial(self._label, bounties)
            for circle in circles(table):
                dealt = table.shuffled(range(self.lowest_bounty, self.lowest_bounty + len(circle)))
                for at, player in enumerate(circle):
                    others, theirs = [*circle, SHUT], dealt.copy()
                    del others[at]
                    bounties[player] = mine = theirs.pop(at)
                    facts = {"mine": mine, "bounties": theirs}
                    askings.append(player.pick(_LOOK, others, label=label, facts=facts, mine=mine))
            if table.watched and not table.crowd:
                heads = [move(p, note=f"Worth {bounty}") for p, bounty in bounties.items()]
                table.picture = picture("faces", moves=heads)
            looks: dict[nc.Who, Any] = await table.together(askings)
            moves = []
            for player, look in looks.items():
                target = look if look in bounties else None
                if look is None:
                    gain, result = self.stone, "No answer"
                elif target is None:
                    gain, result = self.eyes_shut, "Eyes shut"
                elif looks[target] == player:
                    gain, result = self.stone, "Stone"
                else:
                    gain, result = bounties[target], "Unseen"
                gains[player] = gain
                if table.heard:
                    player.tell(result + ": {gain:+}", gain=gain)
                    moves.append(move(player, target, result))
                    self._report(table, player, target, gain)
            if table.crowd:
                table.say(
                    "Round {number}: {stones} of {players} turned to stone.",
                    number=number,
                    stones=list(gains.values()).count(self.stone),
                    players=len(gains),
                )
            points.add(gains)
            if table.watched:
                points.reveal(picture("faces", moves=moves))
        return points.finish()

    def _label(self, bounties: Mapping[nc.Who, int], look: Any) -> object:
        if look == SHUT:
            return nc.sentence("Eyes shut, for {gain}", gain=self.eyes_shut)
        return nc.sentence("{rival}, for {gain}", rival=look, gain=bounties[look])

    def _report(self, table: nc.Play, player: nc.Who, target: nc.Who | None, gain: int) -> None:
        if table.crowd:
            return
        if target is None:
            table.say("{player} keeps both eyes shut: {gain:+}.", player=player, gain=gain)
            return
        table.say(
            "{player} {stone:looks at {target} unseen"
            "|meets the eyes of {target} and turns to stone}: {gain:+}.",
            player=player,
            target=target,
            stone=gain == self.stone,
            gain=gain,
        )

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        bounties = asked.facts["bounties"]
        # The dearest head draws the most eyes, so it is the one that sometimes looks away.
        dearest = asked.facts["mine"] > max(bounties, default=0)
        return nc.weighted([*[(bounty - 1) ** 3 for bounty in bounties], 12 * dearest], whims)
