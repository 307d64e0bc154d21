"""Slide a coin nearest to the table's edge, on tables that are more or less slippery."""

from .kit.points import Points
from .kit.script import Ask, Minigame, Play, Scores, Step, ask, in_secret, weighted

EDGE = 100
AIMS = (76, 80, 84, 88, 92, 96, 100)
SLIPS = (4, 8, 12, 16)
PRIZES = (5, 3, 2, 1)


def script(play: Play) -> Step[Scores]:
    points = Points(play)
    for slip in play.sample(SLIPS):
        play.shown = [f"Edge at {EDGE} cm", f"Slip ±{slip} cm"]
        question = f"Your coin may stop up to {slip} cm short or long. Where do you aim?"
        picks = yield from in_secret(
            {p: ask(question, [f"{aim} cm" for aim in AIMS], slip=slip) for p in play.players}
        )
        stops = {p: AIMS[pick] - slip + play.below(2 * slip + 1) for p, pick in picks.items()}
        gains = {}
        for player, stop in stops.items():
            if stop > EDGE:
                result = "slides off the edge: 0"
            else:
                gains[player] = PRIZES[sum(stop < other <= EDGE for other in stops.values())]
                result = f"stops at {stop}: {gains[player]:+}"
            play.say(player, f" aims at {AIMS[picks[player]]} and {result}.")
        points.add(gains)
    return points.finish()


def strategy(asked: Ask, whims: bytes) -> int:
    safest = AIMS.index(EDGE - asked.facts["slip"])
    return safest + (weighted([1, 2], whims) if asked.facts["slip"] > SLIPS[0] else 0)


MINIGAME = Minigame(script, strategy)
