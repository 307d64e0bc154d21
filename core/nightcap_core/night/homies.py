"""Seating Homies and asking them for answers."""

from collections.abc import Collection, Iterable
from itertools import chain, count
from typing import Any

from nightcap_core.game import Homie, Homies
from nightcap_core.messages import Prompt, SeatPrompt
from nightcap_core.night.state import NightState
from nightcap_core.records.codec import codec_of
from nightcap_core.records.commands import AS_PLAYED, Autopilot, Place
from nightcap_core.refusal import Illegal
from nightcap_core.text import look_of, quoted


def find_homie(homies: Homies, level: str) -> Homie:
    if level not in homies:
        raise Illegal(
            "unknown_homie",
            f"There is no Homie {quoted(level)}. Choose from: {', '.join(homies)}.",
        )
    return homies[level]


def free_name(homie: Homie, taken: Collection[str]) -> str:
    numbered = (f"{homie.names[0]} {number}" for number in count(2))
    looks = {*map(look_of, taken)}
    return next(name for name in chain(homie.names, numbered) if look_of(name) not in looks)


def with_homies(people: Iterable[Place], levels: Iterable[str], homies: Homies) -> list[Place]:
    """`people`, and after them a named Homie of each level."""
    places = list(people)
    taken = {place.name for place in places}
    for level in levels:
        name = free_name(find_homie(homies, level), taken)
        taken.add(name)
        places.append(Place(name, homie=level))
    return places


def homie_prompt(state: NightState) -> Prompt | None:
    """An open prompt that no person could answer."""
    if state.paused_at is None:
        for prompt in state.prompts:
            for seat in prompt.seats:
                if not is_unmanned(state, prompt, seat):
                    break
            else:
                return prompt
    return None


def is_unmanned(state: NightState, prompt: Prompt, number: int) -> bool:
    # A host on autopilot still runs the night.
    seat = state.seats[number]
    on_autopilot = seat.on_autopilot and not prompt.for_host
    return seat.guest is None or on_autopilot or seat.veil is not None


def ask(state: NightState, prompt: Prompt, seat: int, homies: Homies) -> tuple[Any, bool]:
    """The command of the seat's Homie, or else the autopilot's, from that seat's view alone.

    With it comes whether the log should name the autopilot, and not that Homie.
    """
    game, level, fork = state.game, state.seats[seat].player.homie, state.opened.fork
    table = game.view(state.table, (seat,))
    if level == AS_PLAYED and game.reviewer and fork and prompt.key in fork.script:
        played = codec_of(game).command(fork.script[prompt.key])
        return game.reviewer.repeated(table, seat, played), False
    asked = SeatPrompt(prompt.key, seat, prompt.kind, None, prompt.choices)
    whims, autopilot = state.luck.whims(seat, prompt.turn), game.homies[game.autopilot]
    checked, homie = codec_of(game).command, homies.get(level or "")
    if homie is None:
        return checked(autopilot.answer(table, asked, whims)), level != AS_PLAYED
    command = checked(homie.answer(table, asked, whims))
    if type(command) is Autopilot:
        # One that may be refused says so when it has failed. Any other has chosen to.
        return checked(autopilot.answer(table, asked, whims)), homie.refused is not None
    return command, False
