"""Every version of every game. A released version stays here for as long as its logs do."""

from nightcap_core.game import AnyGame
from nightcap_core.games.beer_run.game import BeerRun, BeerRunMini, BeerRunParty
from nightcap_core.games.drink_exchange import DrinkExchange
from nightcap_core.games.drink_exchange.real_table import RealTable
from nightcap_core.refusal import Illegal
from nightcap_core.text import quoted

_OLDEST_FIRST: tuple[AnyGame, ...] = (
    DrinkExchange(),
    RealTable(),
    BeerRun(),
    BeerRunMini(),
    BeerRunParty(),
)

RULES = {game.rules: game for game in _OLDEST_FIRST}
GAMES = {game.id: game for game in _OLDEST_FIRST}
DEFAULT_GAME = _OLDEST_FIRST[0].id


def find_game(game_id: str) -> AnyGame:
    """The newest version of a game, which new nights use."""
    if game_id not in GAMES:
        known = ", ".join(GAMES)
        raise Illegal("unknown_game", f"There is no game {quoted(game_id)}. Choose from: {known}.")
    return GAMES[game_id]


def find_rules(rules: str) -> AnyGame:
    if rules not in RULES:
        raise Illegal(
            "unknown_rules", f"The rules {quoted(rules)} are not in this Nightcap. Upgrade it."
        )
    return RULES[rules]
