"""The learners' opponents: Homies by level, policies and agents."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from nightcap_core import Night, Prompt, Refusal
from nightcap_core.game import AnyGame, Homies
from nightcap_core.night.state import NightState
from nightcap_core.policy import Policy
from nightcap_gym.envs.checks import one_of
from nightcap_replays import Unreadable
from nightcap_replays.agents.contestants import Contestant, contestant

Finder: TypeAlias = Callable[[AnyGame, object, Sequence[str]], Contestant]
"""Takes the levels of the opponents before this one, and raises `ValueError`."""

_USUAL_SEATS = 4


def usual_seats(game: AnyGame) -> int:
    return min(max(_USUAL_SEATS, game.min_seats), game.max_seats)


def rival(game: AnyGame, named: object, taken: Sequence[str]) -> Contestant:
    is_path = isinstance(named, str) and ({*named} & {*"./:"} or os.path.lexists(named))
    try:
        if isinstance(named, os.PathLike | Policy) or callable(named):
            return contestant(game, named, game.homies, taken)
        label = str(named) if is_path else one_of("An opponent", named, game.homies)
        return contestant(game, label, game.homies, taken)
    except (Refusal, Unreadable) as error:
        raise ValueError(str(error)) from error


def answered(night: Night, homies: Homies, labels: Mapping[str, str]) -> Night:
    """The night once no Homie has anything to answer. `labels` name the levels in an error."""

    def blame(state: NightState, prompt: Prompt) -> str:
        label = labels[state.players[seat := prompt.seats[0]].homie or ""]
        return f"{label} failed in seat {seat}, at the prompt '{prompt.key}'."

    return night.played_on(homies, blame)
