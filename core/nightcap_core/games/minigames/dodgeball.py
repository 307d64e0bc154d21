"""Dodgeball: throw, guard or run, all at once, with everyone's balls in plain sight."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Literal, TypeAlias

import nightcap_core as nc
from nightcap_core.script.pictures import Move, Picture, move, picture

from .house import POLICIES, Minigame, Points

Aim: TypeAlias = nc.Who | Literal["run", "guard"]
"""The rival to throw at, or what to do instead."""
_BALLS = {"run": 1, "guard": 0, "throw": -1}


class Dodgeball(Minigame, frozen=True):
    """Throw at a rival's can, guard your own or run for another ball, all at the same moment."""

    id, title, seats = "dodgeball", "Dodgeball", range(2, 7)
    teams = {"alone": seats, "pairs": (4, 6), "two-teams": (4, 6)}
    most_options, most_turns = 7, 5
    learned = POLICIES / "dodgeball.safetensors"
    opening = (
        "Secretly choose: hit an unguarded rival for 3, guard and catch for 2, or run for 1; most "
        "points wins."
    )
    rules = (
        "You each have a can and one ball. All at once: run for another ball, guard your can, "
        "or throw at a rival's.",
        "Running scores 1, and a hit scores 3. "
        "A guard catches every throw at their can, for 2 each.",
        "You can't guard twice running. Everyone sees who has a ball, and who can't guard.",
        "Most points after five rounds wins. Partners add theirs up.",
    )
    rounds: int = 5
    hit: int = 3
    catch: int = 2
    lap: int = 1

    async def play(self, table: nc.Play) -> Sequence[int]:
        points = Points(table)
        balls = table.keep_each("stock", range(self.rounds + 2), 1, tile="")
        last = table.keep_each("last", ("run", "guard", "throw"), tile="")
        rivals = {p: [q for q in table.players if q not in p.side] for p in table.players}
        table.announce("Throw, guard or run for a ball?")
        for number in table.rounds(self.rounds):
            tired = [player for player, did in last.items() if did == "guard"]
            if table.watched:
                table.picture = _stocks(balls, tired)
            askings, label = [], partial(self._label, tired)
            for player, theirs in rivals.items():
                choices: list[Aim] = ["run"] if player in tired else ["run", "guard"]
                choices += theirs if balls[player] else ()
                stock, resting = [balls[player]], [player in tired]
                for rival in theirs:
                    stock.append(balls[rival])
                    resting.append(rival in tired)
                facts = {"balls": stock, "tired": resting, "later": self.rounds - number}
                if len(choices) > 1:
                    question, stocks = "{stocks: } What do you do?", _counts(balls, theirs)
                    askings.append(
                        player.pick(question, choices, label=label, facts=facts, stocks=stocks)
                    )
            aims: dict[nc.Who, Aim] = dict.fromkeys(table.players, "run")
            aims |= await table.together(askings)
            gains = {}
            for player, aim in aims.items():
                last[player] = did = aim if isinstance(aim, str) else "throw"
                balls[player] += _BALLS[did]
                gains[player] = self._settled(table, player, aims)
            points.add(gains)
            if table.watched:
                points.reveal(picture("faces", moves=[_move(player, aims) for player in aims]))
        return points.finish()

    def _label(self, tired: Sequence[nc.Who], aim: Aim) -> object:
        if aim == "run":
            return nc.sentence("Run: {gain:+} and a ball", gain=self.lap)
        if aim == "guard":
            return nc.sentence("Guard: {gain:+} for each catch", gain=self.catch)
        words = "Throw at {rival}{tired:|, who can't guard}: {gain:+} for a hit"
        return nc.sentence(words, rival=aim, tired=aim in tired, gain=self.hit)

    def _settled(self, table: nc.Play, player: nc.Who, aims: Mapping[nc.Who, Aim]) -> int:
        aim = aims[player]
        if isinstance(aim, nc.Who):
            hits = aims[aim] != "guard"
            table.say(
                "{thrower} {hits:throws into the hands of|hits the can of} {rival}: {gain:+}.",
                thrower=player, hits=hits, rival=aim, gain=self.hit * hits,
            )  # fmt: skip
            return self.hit * hits
        if aim == "run":
            table.say("{runner} runs for a ball: {gain:+}.", runner=player, gain=self.lap)
            return self.lap
        caught = list(aims.values()).count(player)
        table.say(
            "{guard} guards, and catches {some:nothing|{caught}}: {gain:+}.",
            guard=player, some=caught > 0, caught=caught, gain=self.catch * caught,
        )  # fmt: skip
        return self.catch * caught

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        """Throws at an open can, guards against armed rivals, and keeps no ball past the end."""
        (balls, *theirs), (tired, *open_cans) = asked.facts["balls"], asked.facts["tired"]
        feared, later = sum(map(bool, theirs)) >= min(2, len(theirs)), asked.facts["later"]
        run = 0 if balls > later else 3 if later else 1
        guard = [] if tired else [2 * feared * (1 if later else 3)]
        blind = 0 if any(open_cans) else 8 if balls > later else 2
        throws = [60 if is_open else blind for is_open in open_cans] if balls else []
        return nc.weighted([run, *guard, *throws], whims)


def _counts(balls: Mapping[nc.Who, int], rivals: Sequence[nc.Who]) -> Iterator[object]:
    for rival in rivals:
        yield nc.sentence("{rival} has {count:# ball|# balls}.", rival=rival, count=balls[rival])


def _stocks(balls: Mapping[nc.Who, int], tired: Sequence[nc.Who]) -> Picture:
    moves = [
        move(player, note="Can't guard" * (player in tired), cards="●" * count or ["No ball"])
        for player, count in balls.items()
    ]
    return picture("cards", moves=moves)


def _move(player: nc.Who, aims: Mapping[nc.Who, Aim]) -> Move:
    aim = aims[player]
    if isinstance(aim, nc.Who):
        caught = aims[aim] == "guard"
        return move(player, aim, "Caught", good=False) if caught else move(player, aim, "Hits")
    if aim == "run":
        return move(player, None, "Runs")
    return move(player, player, "Catches" if player in aims.values() else "Guards")
