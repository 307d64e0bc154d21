"""Each side hides two cups on a grid, then fires at the other's, guided by splashes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from .kit.points import Points
from .kit.script import (
    Ask,
    Minigame,
    Play,
    Scores,
    Step,
    Who,
    ask,
    counted,
    in_secret,
    names,
    weighted,
)

WIDTH = 3
SQUARES = range(WIDTH * WIDTH)
CUPS, SHOTS = 2, 4
HIT = -1


def square_name(square: int) -> str:
    return f"{'ABC'[square // WIDTH]}{square % WIDTH + 1}"


def outcome(square: int, cups: Sequence[int]) -> int:
    """A hit, or how many cups, sunk or not, share an edge with the square."""
    if square in cups:
        return HIT
    row, column = divmod(square, WIDTH)
    return sum(abs(cup // WIDTH - row) + abs(cup % WIDTH - column) == 1 for cup in cups)


def script(play: Play) -> Step[Scores]:
    points = Points(play)
    cups: list[list[int]] = [[], []]
    for number in range(CUPS):
        hiders = [side[number % len(side)] for side in play.sides]
        picks = yield from in_secret(
            {
                hider: ask(
                    "Where do you hide a cup?",
                    _grid(dict.fromkeys(own, "cup")),
                    WIDTH,
                    cups=list(own),
                )
                for hider, own in zip(hiders, cups, strict=True)
            }
        )
        for side, hider, own in zip(play.sides, hiders, cups, strict=True):
            own.append(_next_free(picks[hider], own))
            play.hands |= {player: [f"Cup on {square_name(cup)}" for cup in own] for player in side}
    play.say(f"The cups are hidden. Each side has {SHOTS} shots.")
    shots: list[dict[int, int]] = [{}, {}]
    early: dict[Who, int] = dict.fromkeys(play.players, 0)
    for number in range(SHOTS):
        gunners = [side[(CUPS + number) % len(side)] for side in play.sides]
        picks = yield from in_secret(
            {p: _aim(fired) for p, fired in zip(gunners, shots, strict=True)}
        )
        gains = {}
        for gunner, fired, targets in zip(gunners, shots, cups[::-1], strict=True):
            square = _next_free(picks[gunner], list(fired))
            near = fired[square] = outcome(square, targets)
            gains[gunner] = int(near == HIT)
            early[gunner] += gains[gunner] << (SHOTS - number)
            result = "sinks a cup!" if near == HIT else f"misses, next to {counted(near, 'cup')}."
            play.say(gunner, f" fires at {square_name(square)} and {result}")
        points.add(gains)
        if any(list(fired.values()).count(HIT) == CUPS for fired in shots):
            break
    for side, own in zip(play.sides, cups, strict=True):
        play.say(*names(side), f" hid on {' and '.join(map(square_name, own))}.")
    return points.finish(early, "the earlier hit")


def _grid(marks: Mapping[int, str]) -> list[str]:
    return [
        square_name(square) + (f": {marks[square]}" if square in marks else "")
        for square in SQUARES
    ]


def _aim(fired: Mapping[int, int]) -> Ask:
    marks = {square: "sunk" if near == HIT else f"{near} near" for square, near in fired.items()}
    return ask(
        "Where do you fire?", _grid(marks), WIDTH, shots=[list(shot) for shot in fired.items()]
    )


def _next_free(square: int, taken: Sequence[int]) -> int:
    """Every square stays an option, to keep the grid's shape, so a used one passes the pick on."""
    while square in taken:
        square = (square + 1) % len(SQUARES)
    return square


def strategy(asked: Ask, whims: bytes) -> int:
    if "cups" in asked.facts:
        return weighted([square not in asked.facts["cups"] for square in SQUARES], whims)
    fired = dict(asked.facts["shots"])
    chances = Counter(
        cup
        for cups in combinations(SQUARES, CUPS)
        if all(outcome(square, cups) == near for square, near in fired.items())
        for cup in cups
        if cup not in fired
    )
    return weighted([chances[square] == max(chances.values()) for square in SQUARES], whims)


MINIGAME = Minigame(script, strategy)
