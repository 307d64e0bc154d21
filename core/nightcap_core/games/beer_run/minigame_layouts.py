"""How much room each phone minigame needs in an observation. Trained policies depend on it."""

from msgspec import Struct

from .minigames.same_same import MENUS
from .rules.view import NEWS_LINES


class Layout(Struct, frozen=True, kw_only=True):
    """`question`, `option`, `hand`, `shown` and `line` are the most numbers in such a text."""

    turns: int
    """No player is asked more often."""
    options: int
    lines: int
    """Of news, before the last ask."""
    line: int
    question: int = 1
    option: int = 1
    hand: int = 0
    shown: int = 0
    facts: dict[str, tuple[int, int]] = {}
    """How many numbers each fact holds, and the largest of them."""
    words: tuple[str, ...] = ()
    """Those that tell a player something. Words that mean the same are joined by `|`."""


# fmt: off
LAYOUTS = {
    "21-bump-street": Layout(
        turns=28, options=4, lines=NEWS_LINES, line=4, question=2, shown=1,
        facts={"count": (1, 20), "bumps": (4, 1)},
        words=("out", "on"),
    ),
    "around-the-world": Layout(
        turns=4, options=4, lines=12, line=6, question=2, option=4, hand=8,
        facts={"seen": (3, 51)},
        words=("red|higher|inside|clubs", "black|lower|outside|diamonds", "hearts", "spades",
               "double", "right", "wrong"),
    ),
    "back-to-back": Layout(
        turns=5, options=4, lines=13, line=7, question=0, option=2,
        words=("agree", "disagree", "sure"),
    ),
    "buy-the-round": Layout(
        turns=4, options=11, lines=9, line=5, hand=1, shown=5,
        facts={"worth": (1, 5), "later": (4, 5), "purse": (1, 10)},
        words=("level",),
    ),
    "claps": Layout(
        turns=5, options=3, lines=8, line=6, question=3, shown=1,
        facts={"target": (1, 5), "allowed": (3, 3), "louder": (1, 12), "first": (1, 1)},
    ),
    "coin-slide": Layout(
        turns=4, options=7, lines=12, line=4, shown=2,
        facts={"slip": (1, 16)},
        words=("off",),
    ),
    "dodgeball": Layout(
        turns=4, options=3, lines=6, line=4, question=2, option=2,
        facts={"attacking": (1, 1)},
        words=("near", "middle", "far", "throw|guard", "run|fetch"),
    ),
    "drunk-pyramid": Layout(
        turns=6, options=4, lines=14, line=7, hand=6, shown=6,
        facts={"held": (1, 3), "claiming": (1, 1)},
        words=("claiming", "believed", "shows", "bluffing"),
    ),
    "drunken-pyramid": Layout(
        turns=4, options=3, lines=11, line=4, question=3, option=2, hand=10, shown=8,
        facts={"held": (1, 3), "claim": (1, 3), "unseen": (1, 3)},
        words=("believes", "true", "catches"),
    ),
    "drunken-tension": Layout(
        turns=9, options=4, lines=NEWS_LINES, line=4, question=0, option=2, hand=2, shown=1,
        facts={"level": (1, 35), "safe": (1, 35)},
    ),
    "fingers": Layout(
        turns=4, options=4, lines=6, line=5, question=3,
        facts={"calling": (1, 1)},
        words=("stayed",),
    ),
    "flip-a-war": Layout(
        turns=5, options=6, lines=4, line=6, question=8, hand=6, shown=1,
        facts={"prize": (1, 20), "later": (5, 6)},
        words=("war",),
    ),
    "last-one-standing": Layout(
        turns=6, options=9, lines=7, line=5, option=3, hand=6,
        facts={"cups": (1, 8), "shots": (6, 8)},
        words=("cup", "sunk|sinks"),
    ),
    "last-orders": Layout(
        turns=6, options=3, lines=NEWS_LINES, line=3, question=2, option=4, hand=1, shown=1,
        facts={"tab": (1, 12)},
        words=("settles", "small", "large", "cut"),
    ),
    "medusa": Layout(
        turns=4, options=4, lines=12, line=4, option=2, hand=2,
        facts={"mine": (1, 5), "bounties": (3, 5)},
        words=("shut", "stone"),
    ),
    "point-n-look": Layout(
        turns=5, options=4, lines=16, line=3, option=2, shown=2,
        facts={"exposed": (4, 3), "crowded": (4, 3)},
        words=("up", "down", "left", "right", "free", "caught"),
    ),
    "same-same-but-different": Layout(
        turns=5, options=5, lines=8, line=6, option=2,
        facts={"place": (1, 2)},
        words=tuple("|".join(one_price).lower() for one_price in zip(*MENUS, strict=True)),
    ),
    "screw-the-dealer": Layout(
        turns=6, options=13, lines=11, line=5, question=2, option=2, hand=10, shown=2,
        facts={"held": (5, 12), "ranks": (13, 12)},
        words=("higher", "lower", "dealer"),
    ),
    "short-pour": Layout(
        turns=3, options=2, lines=13, line=3, question=2, shown=1,
        facts={"glasses": (2, 20), "shown": (1, 20)},
    ),
    "unconditional-war": Layout(
        turns=4, options=5, lines=3, line=14, option=2, hand=10, shown=5,
        facts={"worth": (1, 14), "later": (4, 5)},
        words=("nobody",),
    ),
}
# fmt: on
