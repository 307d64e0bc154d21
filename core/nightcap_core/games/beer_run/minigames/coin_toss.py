"""The coin space, when nobody can toss: ten coins fall in five lanes, and a cup covers two."""

from .kit.script import Ask, Minigame, Play, Scores, Step, aloud, ask

COINS = 10
LANES = 5


def script(play: Play) -> Step[Scores]:
    (catcher,) = play.players
    lanes = [play.below(LANES) for _ in range(COINS)]
    aloft = [lanes.count(lane) for lane in range(LANES)]
    play.shown = [str(count) for count in aloft]
    options = [f"Lanes {left + 1} and {left + 2}" for left in range(LANES - 1)]
    left = yield from aloud(catcher, ask("Where do you hold the cup?", options, aloft=aloft))
    landed = [min(max(lane + (-1, 0, 0, 1)[play.below(4)], 0), LANES - 1) for lane in lanes]
    caught = sum(lane in (left, left + 1) for lane in landed)
    play.shown = [str(landed.count(lane)) for lane in range(LANES)]
    play.say(catcher, " catches ", caught, " of the ", COINS, " coins.")
    return [caught]


def strategy(asked: Ask, whims: bytes) -> int:
    aloft = asked.facts["aloft"]
    return max(range(LANES - 1), key=lambda left: aloft[left] + aloft[left + 1])


MINIGAME = Minigame(script, strategy)
