"""The moment that Homies take where people are watching. It is no rule, and is in no log."""

from typing import Self

from msgspec import Struct

from nightcap_core.messages import Prompt
from nightcap_core.night.homies import for_homies
from nightcap_core.night.state import NightState

TURN_MS = (500, 1000)
RACE_MS = (1500, 5000)
"""A person has to read what the race is about before they can react."""
_SHARE_OF_THE_TIME = 0.75
_BEFORE_THE_DEADLINE_MS = 250


class Pace(Struct, frozen=True):
    scale: float
    """Every delay is multiplied by this."""
    asked: dict[str, int] = {}
    """By key, when each open prompt was first seen."""

    def noting(self, state: NightState, now: int) -> Self:
        """After a pause, everyone needs the time to react anew."""
        prompts = state.prompts if state.paused_at is None else ()
        return type(self)(self.scale, {one.key: self.asked.get(one.key, now) for one in prompts})

    def times(self, state: NightState, now: int) -> list[tuple[int, Prompt]]:
        """When each of the Homies' prompts is answered. One not yet seen is asked `now`."""
        times = []
        with_people = not all(for_homies(state, prompt) for prompt in state.prompts)
        for prompt in state.in_turn if state.paused_at is None else ():
            if for_homies(state, prompt):
                asked = max(self.asked.get(prompt.key, now), state.opening_ends)
                at = asked + round(self.scale * _delay(state, prompt, with_people))
                if (deadline := state.deadlines.get(prompt.key)) is not None:
                    at = min(at, deadline - _BEFORE_THE_DEADLINE_MS)
                times.append((at, prompt))
        return times

    def ready(self, now: int, state: NightState) -> Prompt | None:
        """The prompt of the quickest Homie, if its moment has passed."""
        ready = [one for one in self.times(state, now) if one[0] <= now]
        return min(ready, key=lambda one: one[0])[1] if ready else None


def _delay(state: NightState, prompt: Prompt, with_people: bool) -> float:
    """Drawn before the Homie is asked, so it says nothing of the answer."""
    if state.precedent and with_people and not prompt.race:
        # Or a quick player could end the step before a move that the parent's host made in it.
        return 0
    least, most = RACE_MS if prompt.race else TURN_MS
    # The sum of two draws is seldom at either end.
    share = sum(state.luck.block(f"night/pace/{prompt.key}", 2)) / 510
    delay = least + share * (most - least)
    if prompt.seconds is not None:
        delay *= min(1, _SHARE_OF_THE_TIME * 1000 * prompt.seconds / most)
    # While a person is asked too, nothing moves on, so no telling is cut short.
    lead_in = 0 if with_people and not prompt.race else prompt.lead_in
    # The host's speed must not make a race harder to win.
    return 1000 * lead_in * state.time_scale + delay * (prompt.race or state.time_scale)
