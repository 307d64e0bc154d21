"""Run up a secret tab with dice, as near to the limit as you dare."""

from .kit.points import Points
from .kit.script import Ask, Minigame, Play, Scores, Step, ask, in_secret

TABS, ORDERS = 2, 3
LIMIT = 13
DIE = 6
SIZES = (0, 3, 6)
"""The most that each order adds. The first is no order."""
OPTIONS = ("Settle up", "A small one: adds 1 to 3", "A large one: adds 1 to 6")


def script(play: Play) -> Step[Scores]:
    points = Points(play)
    play.shown = [f"Limit {LIMIT}"]
    for _ in range(TABS):
        tabs = {player: 2 + play.below(DIE) + play.below(DIE) for player in play.players}
        ordering = play.players
        for _ in range(ORDERS):
            play.hands = {player: [f"Tab {tab}"] for player, tab in tabs.items()}
            picks = yield from in_secret(
                {
                    p: ask(
                        f"Your tab is {tabs[p]}, and the limit is {LIMIT}. Another?",
                        OPTIONS,
                        tab=tabs[p],
                    )
                    for p in ordering
                }
            )
            for player, pick in picks.items():
                tabs[player] += 1 + play.below(SIZES[pick]) if pick else 0
                play.say(
                    player, (" settles up.", " orders a small one.", " orders a large one.")[pick]
                )
                if tabs[player] >= LIMIT:
                    play.say(player, f" is cut off, at {LIMIT} or more.")
            ordering = [player for player in ordering if picks[player] and tabs[player] < LIMIT]
        play.hands = {}
        gains = {player: tab if tab <= LIMIT else 0 for player, tab in tabs.items()}
        for player, tab in tabs.items():
            play.say(
                player, f" ran up {tab}", f": {tab:+}." if gains[player] else ", over the limit: 0."
            )
        points.add(gains)
    return points.finish()


def strategy(asked: Ask, whims: bytes) -> int:
    room = LIMIT - asked.facts["tab"]
    return max(order for order, size in enumerate(SIZES) if size <= room)


MINIGAME = Minigame(script, strategy)
