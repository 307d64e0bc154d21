"""Drink Exchange's own arguments. A bad value gets a `ValueError` that says what is wanted."""

from os.path import lexists

from nightcap_core.games.drink_exchange import DrinkExchange
from nightcap_core.games.drink_exchange.features.encoding import OBSERVATIONS, ExchangeEncoding
from nightcap_gym.drink_exchange.opponents import Opponent, opponent
from nightcap_gym.envs.checks import count_of, listed_opponents
from nightcap_gym.envs.rivals import rival
from nightcap_replays.agents.contestants import Contestant

GAME = DrinkExchange()
DEFAULT_OPPONENTS = ("normal",) * 3


def checked_opponents(opponents: object) -> tuple[Opponent, ...]:
    """For the kernel, which cannot call an agent."""
    levels = listed_opponents(opponents, GAME.min_seats - 1, GAME.max_seats - 1)
    for named in filter(_is_agent, levels):
        raise ValueError(
            f"The kernel cannot play the agent {getattr(named, '__name__', named)}. The single "
            "environment on the core can, and so can make_vec with vectorization_mode='sync'."
        )
    return tuple(opponent(named, f"policy-{number}") for number, named in enumerate(levels, 1))


def checked_rivals(opponents: object) -> list[Contestant]:
    """For the core: what the kernel plays, and agents."""
    found: list[Contestant] = []
    levels = listed_opponents(opponents, GAME.min_seats - 1, GAME.max_seats - 1)
    for number, named in enumerate(levels, 1):
        if _is_agent(named):
            found.append(rival(GAME, named, [one.level for one in found]))
        else:
            one = opponent(named, f"policy-{number}")
            found.append(Contestant(one.level, one.level, one.homie))
    return found


def _is_agent(named: object) -> bool:
    if not isinstance(named, str):
        return callable(named)
    where, _, name = named.rpartition(":")
    return named.endswith(".py") or (bool(where) and name.isidentifier() and not lexists(named))


def checked_encoding(observation: object) -> ExchangeEncoding:
    return ExchangeEncoding(count_of("observation", observation, max(OBSERVATIONS)))


def checked_players(players: object) -> int:
    return count_of("players", players, GAME.max_seats, fewest=GAME.min_seats)
