"""21 Bump Street."""

from functools import cache, partial

from msgspec.structs import replace

import nightcap_core as nc
from nightcap_core.script.pictures import Move, Picture, Spot, move, picture
from nightcap_core.script.sentences import Sentence

from .house import POLICIES, Minigame

BUMP = 0
"""The move that passes the count on unchanged."""
_CERTAIN = 1_000_000
_MOVED = (
    "{player} {bumped:counts to {count}|uses their one bump to skip a turn, so the count stays "
    "at {count}}. Whoever says {last} is out."
)
_OUT = "{loser} has to say {last}, and is out."
_WON = "{winner} is the last one in."


class BumpStreet(Minigame, frozen=True):
    """Count on by one, two or three, and leave 21 to someone else."""

    id, title, seats = "21-bump-street", "21 Bump Street", range(2, 9)
    learned = POLICIES / "21-bump-street.safetensors"
    opening = (
        "Take turns counting up by 1, 2 or 3: whoever must say 21 is out, and the last in wins."
    )
    example_says = "Count to 20", "last one in"
    rules = (
        "Take turns to count on by 1, 2 or 3.",
        "Once a game you may bump instead, and pass the count on unchanged.",
        "Whoever has to say 21 is out, and the count starts again between 11 and 14.",
        "The last one in wins.",
    )
    scored_in, most_options, most_turns = None, 4, 28
    facts = {"bumps": nc.Among((False, True), max(seats))}
    last: int = 21
    restarts: tuple[int, ...] = (11, 12, 13, 14)

    def moves(self, count: int, bump: bool) -> list[int]:
        steps = [1, 2, 3] if count + 3 < self.last else [*range(1, self.last - count)]
        if bump:
            steps.append(BUMP)
        return steps

    async def play(self, table: nc.Play) -> None:
        order = table.shuffled(table.players)
        ring = table.keep("order", table.players, order, most=len(order), tile="").value
        count = table.keep("count", range(self.last), 0, tile="Count: {value}")
        bumps = table.keep_each("bump", (False, True), True, tile="{value:Bump used|Can bump}")
        lanes: dict[int, Move] = {}
        label = partial(_label, count)
        table.say("The count goes round: {ring}.", ring=ring)
        if table.watched:
            table.picture = self._street(lanes, [move(player, 0) for player in ring], old=True)
        table.announce(
            "Count on, but say {last} and you are out. The last one in wins.", last=self.last
        )
        while len(ring) > 1:
            player = ring[0]
            if not (steps := self.moves(count.value, bumps[player])):
                ring.pop(0).knock_out()
                bumps[player] = None
                self._start_again(table, player, ring, count, lanes)
                continue
            step = steps[0]
            if len(steps) > 1:
                step = await player.pick(
                    "The count is {count}. Stay clear of {last}.",
                    steps,
                    label=label,
                    open=True,
                    facts={"count": count.value, "bumps": [bumps[one] for one in ring]},
                    count=count.value,
                    last=self.last,
                )
            count.value += step
            bumps[player] &= step != BUMP
            ring.append(ring.pop(0))
            if table.heard:
                words = "{player} {bumped:counts to {count}|bumps {count} on}."
                table.say(words, player=player, bumped=step == BUMP, count=count.value)
            if table.watched:
                said = nc.sentence(
                    _MOVED, player=player, bumped=step == BUMP, count=count.value, last=self.last
                )
                table.reveal(self._told(said, lanes, move(player, count.value, str(count.value))))
        table.say(_WON, winner=ring[0])
        if table.watched:
            won = move(ring[0], lanes[ring[0]].at, "Last in", good=True)
            table.reveal(self._told(nc.sentence(_WON, winner=ring[0]), lanes, won))

    def _start_again(
        self,
        table: nc.Play,
        loser: nc.Who,
        ring: list[nc.Who],
        count: nc.Kept[int | None],
        lanes: dict[int, Move],
    ) -> None:
        table.say(_OUT, loser=loser, last=self.last)
        if table.watched:
            said = nc.sentence(_OUT, loser=loser, last=self.last)
            table.reveal(self._told(said, lanes, move(loser, self.last, "Out", good=False)))
        count.value = table.draw(self.restarts).reveal() if ring[1:] else None
        if ring[1:]:
            table.say("The count starts again from {restart}.", restart=count.value)
            if table.watched:
                moves = [move(player, count.value, str(count.value)) for player in ring]
                table.picture = self._street(lanes, moves, old=True)

    def _told(self, title: Sentence, lanes: dict[int, Move], made: Move) -> Picture:
        """One move is easily missed among the lanes, so the title says it."""
        return replace(self._street(lanes, [made]), title=title.line)

    def _street(self, lanes: dict[int, Move], moves: list[Move], old: bool = False) -> Picture:
        """Makes the moves in `lanes`, too. Unless they are `old`, they come to light last."""
        lanes |= {one.seat: one for one in moves}
        new = [] if old else moves
        settled = [one for one in lanes.values() if one not in new]
        end = Spot(str(self.last), self.last, "bad")
        return picture("track", [end], settled + new, span=(0, self.last), settled=len(settled))

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        count, bumps = asked.facts["count"], tuple(asked.facts["bumps"])
        bump_cost = _CERTAIN // 4 if len(bumps) > 2 else 0
        costs = [
            _risk_after(self, step, count, bumps, 0)
            + bump_cost * (step == BUMP)
            + 100 * whims[step]
            for step in self.moves(count, bumps[0])
        ]
        return costs.index(min(costs))


def _label(count: nc.Kept[int], step: int) -> object:
    return nc.sentence("Count to {count}", count=count.value + step) if step else "Bump: pass it on"


@cache
def _risk(game: BumpStreet, count: int, bumps: tuple[bool, ...], me: int) -> int:
    """How likely the player `me` places after the mover is to go out next."""
    risks = [_risk_after(game, step, count, bumps, me) for step in game.moves(count, bumps[0])]
    if not risks:
        return 0 if me else _CERTAIN
    if not me:
        return min(risks)
    average = sum(risks) // len(risks)
    # A last rival is out to get us. Among several, each has others to get.
    return (3 * max(risks) + average) // 4 if len(bumps) == 2 else average


def _risk_after(game: BumpStreet, step: int, count: int, bumps: tuple[bool, ...], me: int) -> int:
    return _risk(game, count + step, (*bumps[1:], bumps[0] and step != BUMP), (me - 1) % len(bumps))
