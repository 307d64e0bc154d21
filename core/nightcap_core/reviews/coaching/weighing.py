"""What a Homie was weighing when it made one move of a finished night.

A log holds only the answer. So the Homie is asked again, with the same view and the same whims, and
is believed only if it gives that answer again.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Struct

from nightcap_core.choices import Thought, Wording
from nightcap_core.game import AnyGame, Homie, Homies
from nightcap_core.homie_answers import Question
from nightcap_core.luck import WHIM_BYTES, Luck
from nightcap_core.messages import Prompt, to_seat
from nightcap_core.night.homies import table_for
from nightcap_core.night.night import Night
from nightcap_core.night.review import require_over
from nightcap_core.night.state import NightState
from nightcap_core.records.codec import codec_of
from nightcap_core.records.commands import AS_PLAYED, Autopilot
from nightcap_core.text import quoted

MOST_OPTIONS = 6
TRIES, _BATCH = 256, 32


class Weighed(Struct, frozen=True):
    label: str
    value: float
    """Its odds, from 0 to 1, or else what the Homie took it to be worth."""
    taken: bool
    dropped: bool = False
    """The Homie gave up on it early, so its value is rough."""


class Weighing(Struct, frozen=True):
    step: int
    how: Literal["none", "unknown", "careless", "odds", "values"]
    """`none` is for all that was no Homie's choice. With `unknown`, `says` tells why."""
    name: str = ""
    question: str = ""
    says: str = ""
    options: tuple[Weighed, ...] = ()
    """The best few, and always the one that was taken."""
    more: int = 0
    """How many others it weighed."""


def weighing(
    night: Night,
    step: int,
    homies: Homies | None = None,
    enough: Callable[[], bool] = lambda: False,
) -> Weighing:
    """`homies` are those that played, by default the game's own.

    Once `enough` is true, a slow Homie's odds come from the tries so far.
    """
    require_over(night)
    record, game = night.at_step(step).history.last, night.state.game
    if record.by not in ("homie", "autopilot") or record.prompt is None or record.seat is None:
        return Weighing(step, "none")
    before, seat, taken = night.at_step(step - 1).state, record.seat, record.command
    prompt = before.prompt(record.prompt)
    if prompt is None or len(prompt.choices or "??") < 2 or taken == prompt.default:
        return Weighing(step, "none")
    if (words := worded(night.state, before, prompt, seat, [taken])) is None:
        return Weighing(step, "none")
    if before.opened.fork and not any(one.passed_on for one in before.seats):
        return Weighing(step, "none")  # A copy of whoever moved in the original night.
    level = before.seats[seat].player.homie or ""
    stood_in = record.by == "autopilot" and level != AS_PLAYED
    name = "the autopilot" if stood_in else night.state.seats[seat].player.name
    level = game.autopilot if stood_in else level
    homie = (homies or game.homies).get(level)
    why = _why_unknown(level, homie, None if stood_in else before.seats[seat].file)
    thought = why or _thought(before, prompt, seat, taken, homie, enough)
    if isinstance(thought, str):
        return Weighing(step, "unknown", name, words.question, thought)
    ranked = sorted(
        thought.weights, key=lambda one: (one[0] in thought.dropped, -one[1], one[0] != taken)
    )
    shown = ranked[:MOST_OPTIONS]
    if all(command != taken for command, _ in shown):
        shown[-1:] = [one for one in ranked if one[0] == taken]
    labels = (worded(night.state, before, prompt, seat, [one for one, _ in shown]) or words).labels
    options = [
        Weighed(label, round(value, 4), command == taken, command in thought.dropped)
        for (command, value), label in zip(shown, labels, strict=False)
    ]
    more = len(ranked) - len(shown)
    return Weighing(step, thought.how, name, words.question, thought.says, tuple(options), more)


def worded(
    last: NightState, before: NightState, prompt: Prompt, seat: int, commands: Sequence[Any]
) -> Wording | None:
    """Under the names that the night ended with, and without what the host has hidden since."""
    game, names = last.game, [one.player.name for one in last.seats]
    table = game.view(game.in_hindsight(before.table, last.table), (seat,))
    return game.choice_words(table, to_seat(prompt, seat), commands, names)


def _why_unknown(level: str, homie: Homie | None, file: str | None) -> str | None:
    """`file` is what the log says of the policy or the agent. Older logs say nothing."""
    if level == AS_PLAYED:
        return "It is a stand-in, which repeats the original night's moves where it can."
    # An agent remembers, so it is never asked a second time.
    known_as = file or (homie and homie.file) or ""
    if known_as.startswith("agent:") or (homie and hasattr(homie.answer, "afresh")):
        return "This move came from an agent, whose reasons are its own."
    if homie is None or file not in (None, homie.file):
        return f"This move came from {quoted(level)}, whose file is not at hand here."
    return None


def _thought(
    before: NightState,
    prompt: Prompt,
    seat: int,
    taken: Any,
    homie: Any,
    enough: Callable[[], bool],
) -> Thought | str:
    game = before.game
    table = table_for(homie.answer, game, before.table, seat)
    question = table, to_seat(prompt, seat), before.luck.whims(seat, prompt.turn)
    (again,) = _answers(game, homie, [question])
    if type(again) is Autopilot and homie is not (autopilot := game.homies[game.autopilot]):
        return _thought(before, prompt, seat, taken, autopilot, enough)
    if again != taken:
        return "Today's Homie would answer differently here, so what this one weighed is lost."
    thought: Thought | None = homie.weigh(*question) if homie.weigh else None
    return thought or _odds(game, homie, question, taken, enough)


def _odds(
    game: AnyGame, homie: Homie, question: Question, taken: Any, enough: Callable[[], bool]
) -> Thought:
    """Of any Homie: how often it gives each answer, as only its whims change."""
    counts = {msgspec.json.encode(taken): [taken, 0]}
    tries = 0
    for command in _tried(game, homie, question, enough):
        counts.setdefault(msgspec.json.encode(command), [command, 0])[1] += 1
        tries += 1
    odds = tuple([(command, count / tries) for command, count in counts.values()])
    among = f"{tries} tries" if tries > 1 else "1 try"
    says = "How often it gives each answer here" if odds[1:] else "It gives no other answer here"
    return Thought("odds", f"{says}, in {among}.", odds)


def _tried(
    game: AnyGame, homie: Homie, question: Question, enough: Callable[[], bool]
) -> Iterator[Any]:
    size = _BATCH if hasattr(homie.answer, "answers") else 1
    for first in range(0, TRIES, size):
        batch = [(*question[:2], whims) for whims in _even_whims()[first : first + size]]
        yield from _answers(game, homie, batch)
        if enough():
            return


def _answers(game: AnyGame, homie: Homie, questions: Sequence[Question]) -> list[Any]:
    together = getattr(homie.answer, "answers", None)
    given = together(questions) if together else [homie.answer(*one) for one in questions]
    return list(map(codec_of(game).command, given))


@cache
def _even_whims() -> list[bytes]:
    """Each byte takes each value once, so a policy's odds come out within one try's worth."""
    columns = [Luck("weighing").shuffled(f"{at}", range(TRIES)) for at in range(WHIM_BYTES)]
    return [bytes(row) for row in zip(*columns, strict=True)]
