"""The learners' opponents: Homies by level, policies and agents."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from nightcap_core import Night, Prompt, Refusal
from nightcap_core.game import AnyGame, Homies
from nightcap_core.night.state import NightState
from nightcap_gym.envs.checks import one_of
from nightcap_replays import Unreadable
from nightcap_replays.agents.contestants import Contestant, contestant

Finder: TypeAlias = Callable[[AnyGame, object, Sequence[str]], Contestant]
"""Takes the levels of the opponents before this one, and raises `ValueError`."""

_USUAL_SEATS = 4


def usual_seats(game: AnyGame) -> int:
    return min(max(_USUAL_SEATS, game.min_seats), game.max_seats)


def rival(game: AnyGame, named: Any, taken: Sequence[str]) -> Contestant:
    if isinstance(named, str):
        is_path = {*named} & {*"./:"} or os.path.lexists(named)
        named = str(named) if is_path else one_of("An opponent", named, game.homies)
    try:
        return contestant(game, named, game.homies, taken)
    except (Refusal, Unreadable) as error:
        raise ValueError(str(error)) from error


def answered(night: Night, homies: Homies, labels: Mapping[str, str]) -> Night:
    """The night once no Homie has anything to answer. `labels` name the levels in an error."""

    def blame(state: NightState, prompt: Prompt) -> str:
        label = labels[state.players[seat := prompt.seats[0]].homie or ""]
        return failed(label, seat, prompt.key)

    return night.played_on(homies, blame)


def failed(label: str, seat: int, key: str) -> str:
    return f"{label} failed in seat {seat}, at the prompt '{key}'."
