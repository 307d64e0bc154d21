"""Seating Homies and asking them for answers."""

from collections.abc import Collection, Iterable
from itertools import chain, count
from typing import Any, TypeAlias

from nightcap_core.game import AnyGame, Homie, Homies
from nightcap_core.homie_answers import Batched, Glancing, Question
from nightcap_core.messages import Prompt, to_seat
from nightcap_core.night.state import NightState
from nightcap_core.records.codec import codec_of
from nightcap_core.records.commands import AS_PLAYED, Autopilot, Place
from nightcap_core.refusal import Illegal
from nightcap_core.text import look_of, quoted

Ahead: TypeAlias = dict[tuple[str, int], Any]
"""By prompt and seat, the answers that were worked out with an earlier one."""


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
        places.append(Place(name, homie=level, file=homies[level].file))
    return places


def homie_prompt(state: NightState) -> Prompt | None:
    """The prompt that a Homie answers next, where there is no clock."""
    if state.paused_at is None:
        person_first = False
        for prompt in state.in_turn:
            if not for_homies(state, prompt):
                person_first = person_first or prompt.race
            elif not (prompt.race and person_first):
                return prompt
    return None


def for_homies(state: NightState, prompt: Prompt) -> bool:
    return person_in(state, prompt) is None


def person_in(state: NightState, prompt: Prompt) -> int | None:
    """The first of its seats for which no Homie plays."""
    for seat in prompt.seats:
        if not is_unmanned(state, prompt, seat):
            return seat
    return None


def is_unmanned(state: NightState, prompt: Prompt, number: int) -> bool:
    # A host on autopilot still runs the night.
    seat = state.seats[number]
    stood_in_for = seat.on_autopilot or seat.veil is not None
    return seat.guest is None or (stood_in_for and not prompt.for_host)


def ask(
    state: NightState, prompt: Prompt, seat: int, homies: Homies, ahead: Ahead | None = None
) -> tuple[Any, bool]:
    """The command of the seat's Homie, or else the autopilot's, from that seat's view alone.

    With it comes whether the log should name the autopilot, and not that Homie.
    """
    game, level = state.game, state.seats[seat].player.homie
    if level == AS_PLAYED:
        level = _level_behind(state, seat)
    autopilot, checked = game.homies[game.autopilot], codec_of(game).command
    homie, lacking = homies.get(level or "", autopilot), level not in homies
    if ahead is not None and type(homie.answer) is Batched and not prompt.race:
        if (prompt.key, seat) not in ahead:
            ahead |= _all_answers(state, seat, homie.answer)
        return checked(ahead[prompt.key, seat]), lacking
    command = checked(homie.answer(*_question(state, prompt, seat, homie.answer)))
    if type(command) is Autopilot:
        # An agent says so when it has failed. Any other Homie has chosen to.
        question = _question(state, prompt, seat, autopilot.answer)
        return checked(autopilot.answer(*question)), homie.refused is not None
    return command, lacking


def _level_behind(state: NightState, seat: int) -> str:
    """Who answers for a stand-in where the parent has nothing to repeat."""
    game, level, fork = state.game, state.players[seat].homie, state.opened.fork
    played_out = fork is not None and fork.parent.winners
    return level if played_out and level and level in game.homies else game.autopilot


def _question(state: NightState, prompt: Prompt, seat: int, answer: object = None) -> Question:
    asked = to_seat(prompt, seat)
    table = table_for(answer, state.game, state.table, seat)
    return table, asked, state.luck.whims(seat, prompt.turn)


def table_for(answer: object, game: AnyGame, state: Any, seat: int) -> Any:
    if isinstance(answer, (Glancing, Batched)) and answer.glance:
        return answer.glance(state, seat)
    return game.view(state, (seat,))


def _all_answers(state: NightState, like: int, answer: Batched) -> Ahead:
    """For all seats of the same Homie. A fork's stand-ins are each another's."""
    level = state.seats[like].player.homie
    questions = {
        (prompt.key, seat): _question(state, prompt, seat, answer)
        for prompt in state.prompts
        for seat in prompt.seats[:1]
        if seat == like or state.seats[seat].player.homie == level != AS_PLAYED
    }
    return dict(zip(questions, answer.answers([*questions.values()]), strict=True))
