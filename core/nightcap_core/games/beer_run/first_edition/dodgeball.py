"""One partner throws at a can and the other runs laps, while the rivals block and fetch."""

from collections.abc import Iterable, Sequence
from typing import Any

import nightcap_core as nc
from nightcap_core.games.minigames.dodgeball import Dodgeball
from nightcap_core.games.minigames.house import Minigame, Points
from nightcap_core.script.pictures import Move, Picture, Spot, move, picture

CANS = ("near", "middle", "far")


class FirstDodgeball(Minigame, frozen=True):
    id, title, seats, teams = Dodgeball.id, Dodgeball.title, (4,), ("pairs",)
    most_options, most_turns = 3, 4
    facts = {"attacking": nc.Among((False, True))}
    opening = (
        "Score by hitting an unguarded can, then running a number of laps that rivals don't guess: "
        "most points wins."
    )
    rules = (
        "Everyone gets one throw, at a can worth 1, 2 or 4. "
        "One rival secretly guards a can, and blocks a throw at it.",
        "After a hit, the thrower's partner runs 1, 2 or 4 laps, for a point each.",
        "The other rival fetches the ball, and cancels the laps by guessing their number.",
        "Most points wins.",
    )
    worths: tuple[int, ...] = (1, 2, 4)
    laps: tuple[int, ...] = (1, 2, 4)

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, (one, other) = Points(table), table.shuffled(table.sides)
        roles = table.keep_each("role", ("throw", "run", "guard", "fetch"), tile="")
        innings = [(one, other), (other, one), (one[::-1], other[::-1]), (other[::-1], one[::-1])]
        for (thrower, runner), (blocker, fetcher) in table.rounds(innings):
            roles |= {thrower: "throw", runner: "run", blocker: "guard", fetcher: "fetch"}
            if table.watched:
                table.picture = self._pitch(())
            picks = await table.together(self._askings(thrower, runner, blocker, fetcher))
            can, guarded = picks[thrower].reveal(), picks[blocker].reveal()
            at, hit = CANS.index(can), can != guarded
            moves = [
                move(blocker, CANS.index(guarded), "Guards", good=not hit),
                move(thrower, at, "Throws", good=hit, gain=self.worths[at] * hit),
            ] if table.watched else []  # fmt: skip
            if hit:
                laps, guess = picks[runner].reveal(), picks[fetcher].reveal()
                self._tell(table, thrower, can, runner, laps, None if laps != guess else fetcher)
                points.add({thrower: self.worths[at], runner: laps * (laps != guess)})
                moves += self._laps(runner, laps, fetcher, guess) if table.watched else ()
            else:
                table.say(
                    "{thrower} throws at the {can} can, and {blocker} blocks it.",
                    thrower=thrower, can=can, blocker=blocker,
                )  # fmt: skip
            if table.watched:
                table.reveal(self._pitch(moves))
        return points.finish()

    def _askings(
        self, thrower: nc.Who, runner: nc.Who, blocker: nc.Who, fetcher: nc.Who
    ) -> list[Any]:
        cans: Any = {"label": self._can, "secret": True}
        laps: Any = {"label": "{option:# lap|# laps}", "secret": True}
        attack, defence = {"attacking": True}, {"attacking": False}
        return [
            thrower.pick("Which can do you throw at?", CANS, facts=attack, **cans),
            runner.pick(
                "If your partner hits, how many laps do you run, at a point each?",
                self.laps, facts=attack, **laps,
            ),
            blocker.pick(
                "Which can do you guard from {thrower}?",
                CANS, thrower=thrower, facts=defence, **cans,
            ),
            fetcher.pick(
                "You fetch the ball. After how many laps will {runner} stop?",
                self.laps, runner=runner, facts=defence, **laps,
            ),
        ]  # fmt: skip

    def _can(self, can: str) -> object:
        worth = self.worths[CANS.index(can)]
        return nc.sentence("The {can} can, worth {worth}", can=can, worth=worth)

    def _tell(
        self, table: nc.Play, thrower: nc.Who, can: str, runner: nc.Who, laps: int, by: object
    ) -> None:
        """`by` is the rival who cancels the laps, if any."""
        gain = self.worths[CANS.index(can)]
        table.say("{thrower} hits the {can} can: {gain:+}.", thrower=thrower, can=can, gain=gain)
        if by is None:
            table.say("{runner} runs {laps:# lap|# laps}: {laps:+}.", runner=runner, laps=laps)
        else:
            table.say(
                "{runner} runs {laps:# lap|# laps}, but {fetcher} is waiting with the ball: 0.",
                runner=runner, laps=laps, fetcher=by,
            )  # fmt: skip

    def _laps(self, runner: nc.Who, laps: int, fetcher: nc.Who, guess: int) -> list[Move]:
        safe = laps != guess
        return [
            move(fetcher, len(CANS) + self.laps.index(guess), "Waits", good=not safe),
            move(runner, len(CANS) + self.laps.index(laps), "Runs", good=safe, gain=laps * safe),
        ]

    def _pitch(self, moves: Iterable[Move]) -> Picture:
        cans = [Spot(f"{can.title()} can", n) for can, n in zip(CANS, self.worths, strict=True)]
        laps = [Spot(f"{count} lap{'s' * (count != 1)}", count) for count in self.laps]
        return picture("grid", cans + laps, moves, columns=len(CANS))

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        return nc.weighted([1, 3, 4] if asked.facts["attacking"] else [0, 1, 3], whims)
