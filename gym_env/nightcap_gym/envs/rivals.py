"""How many play, and the learners' opponents: Homies by level, policies and agents."""

import os
import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from nightcap_core.game import AnyGame
from nightcap_core.learning.policy import Policy
from nightcap_core.night.decide import checked_options
from nightcap_core.playouts import Contestant
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_core.script.game.options import table_sizes, teams_of
from nightcap_gym.envs.checks import as_value_error, one_of
from nightcap_gym.hooks import all_homies
from nightcap_replays.agents.contestants import contestants

_USUAL_SEATS = 4


def seat_counts(game: AnyGame, options: Mapping[str, Any] = {}) -> Sequence[int]:
    """The table sizes at which it can be played. A script's depend on its line-up."""
    if not isinstance(game, ScriptGame):
        return range(game.min_seats, game.max_seats + 1)
    return table_sizes(game.script, teams_of(game.script, checked_options(game, {**options})))


def usual_seats(game: AnyGame, options: Mapping[str, Any] = {}) -> int:
    return usual_count(seat_counts(game, options))


def usual_count(counts: Sequence[int]) -> int:
    return min(counts, key=lambda count: abs(count - _USUAL_SEATS))


def require_seats(game: AnyGame, options: Mapping[str, Any], players: int) -> None:
    require_count(game.title, seat_counts(game, options), players)


def require_count(title: str, counts: Sequence[int], players: int) -> None:
    if players not in counts:
        gapless = counts[-1] - counts[0] == len(counts) - 1 > 0
        listed = f"{counts[0]} to {counts[-1]}" if gapless else " or ".join(map(str, counts))
        raise ValueError(f"{title} takes {listed} players, and not {players}.")


def rivals(
    game: AnyGame, title: str, counts: Sequence[int], opponents: Any, learners: int | None
) -> list[Contestant]:
    """One name fills the usual table. Without `learners`, any seats that are left get one."""
    named = opponents.tolist() if isinstance(opponents, np.ndarray) else opponents
    if isinstance(named, str | os.PathLike | Policy) or callable(named):
        named = [named] * max(usual_count(counts) - (learners or 1), 1)
    if not isinstance(named, Sequence):
        raise ValueError(
            "opponents must be a Homie's level, or a list such as ['easy', 'hard'], "
            f"not {reprlib.repr(opponents)}."
        )
    if learners is not None:
        require_count(title, counts, learners + len(named))
    homies = all_homies(game)
    for one in named:
        if isinstance(one, str) and not ({*one} & {*"./:"} or os.path.lexists(one)):
            one_of("An opponent", one, homies)
    with as_value_error():
        found = contestants(game, named, homies)
    return [replace(one, label=str(one.label), level=str(one.level)) for one in found]
