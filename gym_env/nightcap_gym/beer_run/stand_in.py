"""Everything between two of the learner's decisions."""

from collections.abc import Collection

from nightcap_core import Homie, Night, SeatPrompt
from nightcap_core.records.record import Move
from nightcap_gym.envs.learner import LEARNER


def played_on(night: Night, seat: int, kinds: Collection[str], stand_in: Homie) -> Night:
    """The night at the seat's next prompt of these kinds. `stand_in` answers its others."""
    while not (night := night.advance()).over:
        state = night.state
        prompt = next((prompt for prompt in state.prompts if seat in prompt.seats), None)
        if prompt is None:
            continue
        if prompt.kind in kinds:
            break
        command = stand_in.answer(
            state.game.view(state.table, (seat,)),
            SeatPrompt(prompt.key, seat, prompt.kind, None, prompt.choices),
            state.luck.whims(seat, prompt.turn),
        )
        night = night.moved(Move(0, "autopilot", LEARNER, command, seat, prompt.key))
    return night
