"""The learner's opponents: Homies by level, policies and agents."""

import os
import reprlib
from typing import Any

from nightcap_core import Illegal, Night, Refusal
from nightcap_core.game import AnyGame, Homies
from nightcap_core.night.homies import ask, homie_prompt
from nightcap_core.policy import Policy
from nightcap_core.records.record import Move
from nightcap_replays import Unreadable
from nightcap_replays.agents.contestants import Contestant, contestant


def rival(game: AnyGame, named: object, taken: list[str]) -> Contestant:
    """`taken` are the levels of those before it. Raises `ValueError`."""
    if not (isinstance(named, str | os.PathLike | Policy) or callable(named)):
        raise ValueError(
            "Each of the opponents must be a Homie's level, a policy file or an agent, "
            f"not {reprlib.repr(named)}."
        )
    try:
        return contestant(game, named, game.homies, taken)
    except (Refusal, Unreadable) as error:
        raise ValueError(str(error)) from error


def answered(night: Night, homies: Homies, labels: dict[Any, str]) -> Night:
    """The night once no Homie has anything to answer. `labels` name levels in an error."""
    while (prompt := homie_prompt(night.state)) is not None:
        seat = prompt.seats[0]
        try:
            command = ask(night.state, prompt, seat, homies)
            night = night.moved(Move(0, "homie", None, command, seat, prompt.key))
        except Refusal as refusal:
            level = night.state.seats[seat].player.homie
            raise Illegal(
                refusal.code,
                f"{labels.get(level, level)} failed in seat {seat}, at the prompt "
                f"'{prompt.key}'. {refusal.detail}",
            ) from refusal
    return night
