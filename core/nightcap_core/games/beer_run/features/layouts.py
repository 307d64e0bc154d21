"""How much room each phone minigame needs in an observation. Trained policies depend on it."""

from msgspec import Struct

from ..minigames.around_the_world import AroundTheWorld
from ..minigames.back_to_back import BackToBack
from ..minigames.bump_street import BumpStreet
from ..minigames.buy_the_round import BuyTheRound
from ..minigames.claps import Claps
from ..minigames.coin_slide import CoinSlide
from ..minigames.dodgeball import Dodgeball
from ..minigames.drunk_pyramid import DrunkPyramid
from ..minigames.drunken_pyramid import DrunkenPyramid
from ..minigames.drunken_tension import DrunkenTension
from ..minigames.fingers import Fingers
from ..minigames.flip_a_war import FlipAWar
from ..minigames.kit.script import Minigame
from ..minigames.last_one_standing import LastOneStanding
from ..minigames.last_orders import LastOrders
from ..minigames.medusa import Medusa
from ..minigames.point_n_look import PointNLook
from ..minigames.same_same import MENUS, SameSame
from ..minigames.screw_the_dealer import ScrewTheDealer
from ..minigames.second_edition.around_the_world import SharedWorld
from ..minigames.second_edition.claps import CalledClaps
from ..minigames.second_edition.coin_slide import ShoveCoins
from ..minigames.second_edition.dodgeball import OpenDodgeball
from ..minigames.second_edition.fingers import SpoofFingers
from ..minigames.short_pour import ShortPour
from ..minigames.unconditional_war import UnconditionalWar
from ..rules.view import NEWS_LINES


class Layout(Struct, frozen=True, kw_only=True):
    """`question`, `option`, `hand`, `shown` and `line` are the most numbers in such a text."""

    turns: int
    """No player is asked more often."""
    options: int
    lines: int = 0
    """Of news, before the last ask."""
    line: int = 0
    question: int = 1
    option: int = 1
    hand: int = 0
    shown: int = 0
    facts: dict[str, tuple[int, int]] = {}
    """How many numbers each fact holds, and the largest of them."""
    words: tuple[str, ...] = ()
    """Those that tell a player something. Words that mean the same are joined by `|`."""


# fmt: off
_LAYOUTS: dict[type, Layout] = {
    BumpStreet: Layout(
        turns=28, options=4, lines=NEWS_LINES, line=4, question=2, shown=1,
        facts={"count": (1, 20), "bumps": (4, 1)},
        words=("out", "on"),
    ),
    AroundTheWorld: Layout(
        turns=4, options=4, lines=12, line=6, question=2, option=4, hand=8,
        facts={"seen": (3, 51)},
        words=("red|higher|inside|clubs", "black|lower|outside|diamonds", "hearts", "spades",
               "double", "right", "wrong"),
    ),
    BackToBack: Layout(
        turns=5, options=4, lines=13, line=7, question=0, option=2,
        words=("agree", "disagree", "sure"),
    ),
    BuyTheRound: Layout(
        turns=4, options=11, lines=9, line=5, hand=1, shown=5,
        facts={"worth": (1, 5), "later": (4, 5), "purse": (1, 10)},
        words=("level",),
    ),
    Claps: Layout(
        turns=5, options=3, lines=8, line=6, question=3, shown=1,
        facts={"target": (1, 5), "allowed": (3, 3), "louder": (1, 12), "first": (1, 1)},
    ),
    CoinSlide: Layout(
        turns=4, options=7, lines=12, line=4, shown=2,
        facts={"slip": (1, 16)},
        words=("off",),
    ),
    Dodgeball: Layout(
        turns=4, options=3, lines=6, line=4, question=2, option=2,
        facts={"attacking": (1, 1)},
        words=("near", "middle", "far", "throw|guard", "run|fetch"),
    ),
    DrunkPyramid: Layout(
        turns=6, options=4, lines=14, line=7, hand=6, shown=6,
        facts={"held": (1, 3), "claiming": (1, 1)},
        words=("claiming", "believed", "shows", "bluffing"),
    ),
    DrunkenPyramid: Layout(
        turns=4, options=3, lines=11, line=4, question=3, option=2, hand=10, shown=8,
        facts={"held": (1, 3), "claim": (1, 3), "unseen": (1, 3)},
        words=("believes", "true", "catches"),
    ),
    DrunkenTension: Layout(
        turns=9, options=4, lines=NEWS_LINES, line=4, question=0, option=2, hand=2, shown=1,
        facts={"level": (1, 35), "safe": (1, 35)},
    ),
    Fingers: Layout(
        turns=4, options=4, lines=6, line=5, question=3,
        facts={"calling": (1, 1)},
        words=("stayed",),
    ),
    FlipAWar: Layout(
        turns=5, options=6, lines=4, line=6, question=8, hand=6, shown=1,
        facts={"prize": (1, 20), "later": (5, 6)},
        words=("war",),
    ),
    LastOneStanding: Layout(
        turns=6, options=9, lines=7, line=5, option=3, hand=6,
        facts={"cups": (1, 8), "shots": (6, 8)},
        words=("cup", "sunk|sinks"),
    ),
    LastOrders: Layout(
        turns=6, options=3, lines=NEWS_LINES, line=3, question=2, option=4, hand=1, shown=1,
        facts={"tab": (1, 12)},
        words=("settles", "small", "large", "cut"),
    ),
    Medusa: Layout(
        turns=4, options=4, lines=12, line=4, option=2, hand=2,
        facts={"mine": (1, 5), "bounties": (3, 5)},
        words=("shut", "stone"),
    ),
    PointNLook: Layout(
        turns=5, options=4, lines=16, line=3, option=2, shown=2,
        facts={"exposed": (4, 3), "crowded": (4, 3)},
        words=("up", "down", "left", "right", "free", "caught"),
    ),
    SameSame: Layout(
        turns=5, options=5, lines=8, line=6, option=2,
        facts={"place": (1, 2)},
        words=tuple("|".join(one_price).lower() for one_price in zip(*MENUS, strict=True)),
    ),
    ScrewTheDealer: Layout(
        turns=6, options=13, lines=11, line=5, question=2, option=2, hand=10, shown=2,
        facts={"held": (5, 12), "ranks": (13, 12)},
        words=("higher", "lower", "dealer"),
    ),
    ShortPour: Layout(
        turns=3, options=2, lines=13, line=3, question=2, shown=1,
        facts={"glasses": (2, 20), "shown": (1, 20)},
    ),
    UnconditionalWar: Layout(
        turns=4, options=5, lines=3, line=14, question=2, option=2, hand=10, shown=5,
        facts={"worth": (1, 14), "later": (4, 5)},
        words=("nobody",),
    ),
    CalledClaps: Layout(
        turns=5, options=5, lines=10, line=5, question=16,
        facts={"left": (16, 1), "target": (1, 5), "first": (1, 1)},
    ),
    OpenDodgeball: Layout(
        turns=5, options=4, lines=16, line=4, question=4, option=3,
        facts={"balls": (3, 5), "tired": (3, 1), "later": (1, 4)},
        words=("run|runs", "guard|guards", "throws", "hits"),
    ),
    SharedWorld: Layout(
        turns=4, options=4, lines=20, line=7, question=11, option=5, hand=2, shown=7,
        facts={"row": (3, 51), "held": (1, 51), "called": (1, 3)},
        words=("red|higher|inside|clubs", "black|lower|outside|diamonds", "hearts", "spades"),
    ),
    ShoveCoins: Layout(
        turns=3, options=5, lines=NEWS_LINES, line=3, option=2,
        facts={"lines": (5, 2), "later": (1, 3), "rivals": (1, 3)},
        words=("off",),
    ),
    SpoofFingers: Layout(
        turns=8, options=5, lines=NEWS_LINES, line=3, question=3, hand=1,
        facts={"stayed": (1, 1), "calls": (3, 4)},
        words=("stayed", "lifted"),
    ),
}
_CROWD_LAYOUTS: dict[type, Layout] = {
    Medusa: Layout(
        turns=4, options=5, option=2, hand=1,
        facts={"mine": (1, 6), "bounties": (4, 6)},
    ),
    SameSame: Layout(turns=5, options=5, hand=1),
    SharedWorld: Layout(
        turns=4, options=4, option=5, hand=2, shown=7,
        facts={"row": (3, 51), "held": (1, 51)},
        words=("red|higher|inside|clubs", "black|lower|outside|diamonds", "hearts", "spades"),
    ),
    SpoofFingers: Layout(turns=5, options=2, shown=1, facts={"room": (2, 99)}),
    UnconditionalWar: Layout(
        turns=4, options=5, option=2, shown=5, hand=10, facts={"worth": (1, 14), "later": (4, 5)}
    ),
}
"""A crowd's news and questions are left out, since their length depends on its size."""
# fmt: on


def layout_of(minigame: Minigame | None, crowd: bool = False) -> Layout | None:
    """None for a script that takes typed answers, or that is not worth learning."""
    layouts = _CROWD_LAYOUTS if crowd else _LAYOUTS
    return next((layouts[kind] for kind in type(minigame).__mro__ if kind in layouts), None)
