"""Drink Exchange's own arguments. A bad value gets a `ValueError` that says what is wanted."""

from nightcap_core.games.drink_exchange import DrinkExchange
from nightcap_gym.drink_exchange.opponents import Opponent, opponent
from nightcap_gym.envs.checks import count_of, listed_opponents

GAME = DrinkExchange()
DEFAULT_OPPONENTS = ("normal",) * 3


def checked_opponents(opponents: object) -> tuple[Opponent, ...]:
    levels = listed_opponents(opponents, GAME.min_seats - 1, GAME.max_seats - 1)
    return tuple(opponent(named, f"policy-{number}") for number, named in enumerate(levels, 1))


def checked_players(players: object) -> int:
    return count_of("players", players, GAME.max_seats, fewest=GAME.min_seats)
