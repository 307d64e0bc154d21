"""Drunken Tension."""

from collections.abc import Sequence
from functools import partial

import nightcap_core as nc
from nightcap_core.script.pictures import Picture, Spot, move, picture

from .house import POLICIES, Minigame, Points


class DrunkenTension(Minigame, frozen=True):
    """Add drops to a glass in turn. Each is a point, until the glass spills."""

    id, title, seats = "drunken-tension", "Drunken Tension", range(2, 7)
    learned = POLICIES / "drunken-tension.safetensors"
    opening = (
        "Each drop you add to the glass scores a point, but spilling it loses them all: most "
        "points wins."
    )
    rules = (
        "A glass holds 24 to 35 drops. Each of you has a secret clue to how many.",
        "Take turns to add 1 to 4 drops. Every drop is a point.",
        "Whoever makes it spill loses all their points, and the game ends.",
        "Most points wins.",
    )
    most_options, most_turns = 4, 18
    brims: tuple[int, ...] = tuple(range(24, 36))
    pours: tuple[int, ...] = (1, 2, 3, 4)
    clue_slack: int = 8

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, brim = Points(table), table.draw(self.brims)
        clues = range(self.brims[0] - self.clue_slack + 1, self.brims[-1] + 1)
        safe = table.keep_each("safe", clues, secret=True, tile="")
        for player in table.players:
            least = safe[player] = brim.value - table.draw(range(self.clue_slack)).value
            player.tell("Holds {least} to {most}", least=least, most=least + self.clue_slack - 1)
        level = table.keep("level", range(self.brims[-1] + 1), 0, tile="{value:# drop|# drops}")
        order = table.shuffled(table.players)
        ring = table.keep("order", table.players, order, most=len(order), tile="").value
        table.say("The dropper goes round: {ring}.", ring=ring)
        if table.watched:
            table.picture = self._glass(0)
        label = partial(_label, level)
        table.announce("How many more drops before it spills?")
        while level.value is not None:
            player = ring[0]
            drops = await player.pick(
                "How many drops do you add?",
                self.pours,
                label=label,
                facts={"level": level.value, "safe": safe[player]},
            )
            ring.append(ring.pop(0))
            now = level.value + drops
            table.say("{player} adds {drops}, to make {now}.", player=player, drops=drops, now=now)
            level.value = now if now <= brim.value else None
            points.add({player: -player.points if level.value is None else drops})
            if table.watched:
                points.reveal(self._glass(level.value, player))
        table.say(
            "The glass held {brim}. {spiller} spills it, and loses every point.",
            brim=brim.reveal(),
            spiller=player,
        )
        return points.finish()

    def _glass(self, level: int | None, *pourers: nc.Who) -> Picture:
        top, spilled = self.brims[-1], level is None
        glass = Spot("Spilled!", top + 1, "bad") if spilled else Spot(str(level), level)
        moves = [move(player, 0, good=False if spilled else None) for player in pourers]
        return picture("glass", [glass], moves, span=(0, top))

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        room = asked.facts["safe"] - asked.facts["level"]
        drops = room + nc.weighted([3, 1], whims) * (room > 0)
        return self.pours.index(min(max(drops, 1), self.pours[-1]))


def _label(level: nc.Kept[int], drops: int) -> object:
    return nc.sentence("{drops:# drop|# drops}, to {level}", drops=drops, level=level.value + drops)
