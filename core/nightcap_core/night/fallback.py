"""The autopilot stands in for a Homie whose answer the game refuses, if that Homie allows it."""

from typing import Any

from nightcap_core.game import Homies
from nightcap_core.messages import Prompt
from nightcap_core.night.decide import decide
from nightcap_core.night.homies import ask
from nightcap_core.night.state import NightState
from nightcap_core.records.record import Move
from nightcap_core.refusal import Refusal


def ask_or_stand_in(state: NightState, prompt: Prompt, seat: int, homies: Homies) -> Any:
    homie = homies.get(state.seats[seat].player.homie or "")
    if homie is None or homie.refused is None:
        return ask(state, prompt, seat, homies)
    try:
        command = ask(state, prompt, seat, homies)
        decide(state, Move(0, "homie", None, command, seat, prompt.key), 0)
    except Refusal as refusal:
        homie.refused(prompt.key, refusal.detail)
        return ask(state, prompt, seat, {})
    return command
