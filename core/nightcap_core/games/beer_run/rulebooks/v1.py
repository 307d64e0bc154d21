"""Rules version 1. Its numbers, board and box are in v1.toml."""

from ..minigames.alphabet_scramble import AlphabetScramble
from ..minigames.around_the_world import AroundTheWorld
from ..minigames.back_to_back import BackToBack
from ..minigames.bump_street import BumpStreet
from ..minigames.buy_the_round import BuyTheRound
from ..minigames.claps import Claps
from ..minigames.coin_slide import CoinSlide
from ..minigames.coin_toss import CoinToss
from ..minigames.dodgeball import Dodgeball
from ..minigames.drunk_pyramid import DrunkPyramid
from ..minigames.drunkagories import Drunkagories
from ..minigames.drunken_pyramid import DrunkenPyramid
from ..minigames.drunken_tension import DrunkenTension
from ..minigames.fingers import Fingers
from ..minigames.flip_a_war import FlipAWar
from ..minigames.guess_who import GuessWho
from ..minigames.last_one_standing import LastOneStanding
from ..minigames.last_orders import LastOrders
from ..minigames.medusa import Medusa
from ..minigames.point_n_look import PointNLook
from ..minigames.same_same import SameSame
from ..minigames.screw_the_dealer import ScrewTheDealer
from ..minigames.short_pour import ShortPour
from ..minigames.the_truth_lies import TheTruthLies
from ..minigames.unconditional_war import UnconditionalWar
from .reading import read_rulebook

_MINIGAMES = {
    "alphabet-scramble": AlphabetScramble(),
    "around-the-world": AroundTheWorld(),
    "back-to-back": BackToBack(),
    "21-bump-street": BumpStreet(),
    "buy-the-round": BuyTheRound(),
    "claps": Claps(),
    "coin-slide": CoinSlide(),
    "coin-toss": CoinToss(),
    "dodgeball": Dodgeball(),
    "drunk-pyramid": DrunkPyramid(),
    "drunkagories": Drunkagories(),
    "drunken-pyramid": DrunkenPyramid(),
    "drunken-tension": DrunkenTension(),
    "fingers": Fingers(),
    "flip-a-war": FlipAWar(),
    "guess-who": GuessWho(),
    "last-one-standing": LastOneStanding(),
    "last-orders": LastOrders(),
    "medusa": Medusa(),
    "point-n-look": PointNLook(),
    "same-same-but-different": SameSame(),
    "screw-the-dealer": ScrewTheDealer(),
    "short-pour": ShortPour(),
    "the-truth-lies": TheTruthLies(),
    "unconditional-war": UnconditionalWar(),
}
V1 = read_rulebook("v1", _MINIGAMES)
