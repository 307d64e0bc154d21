"""The coach: what else one seat could have done at each of its choices, judged on what it knew."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec import Struct

from nightcap_core.choices import Judged, Wording
from nightcap_core.game import AnyGame
from nightcap_core.game_parts import Secrecy
from nightcap_core.luck import Luck
from nightcap_core.messages import Prompt, to_seat
from nightcap_core.night.night import Night
from nightcap_core.night.review import require_over
from nightcap_core.night.seating import seat_at
from nightcap_core.night.state import NightState
from nightcap_core.records.record import AnyRecord
from nightcap_core.refusal import Refusal
from nightcap_core.reviews import coach_verdicts as verdicts
from nightcap_core.reviews.coach_judging import judged
from nightcap_core.reviews.coach_trials import match_of, trial_of
from nightcap_core.reviews.coach_verdicts import Advice
from nightcap_core.reviews.weighing import worded
from nightcap_core.script.homies.levels import has_strategy
from nightcap_core.script.run.match import Match

WORK = 300_000
"""For a seat's whole night: a few seconds."""
WORK_A_CHOICE = 20_000
"""What a choice gets in a short night."""
MOST_FOR_A_CHOICE = WORK // 3
"""What one may take if less would be no fair test."""


class Coaching(Struct, frozen=True):
    night: str
    seat: int
    verdict: str
    basis: str
    """How the advice was come by. Empty if there is none."""
    choices: int
    """How often the seat had two or more options, in a question that worlds can judge."""
    advice: tuple[Advice, ...]
    """For each of those that the work sufficed for, in the order of play."""


class _Choice(NamedTuple):
    record: AnyRecord
    before: NightState
    prompt: Prompt


def coach(night: Night, seat: int) -> Coaching:
    """Raises a `Refusal` while the night runs, and for a seat that it does not have."""
    require_over(night)
    seat_at(night.state, seat)
    game, answers = night.state.game, list(_answers(night, seat))
    own = [(one, _by_own_coach(game, one, seat)) for one in answers if not one.prompt.choices]
    found = [(choice, said) for choice, said in own if said]
    picks = [one for one in answers if _is_a_choice(night, one)]
    choices = [one for one in picks if not _asks_what_people_know(game, one.before.table)]
    if choices and not _has_worlds(game):
        return Coaching(night.id, seat, verdicts.no_worlds(game.title), "", 0, ())
    count, basis = len(found) + len(choices), verdicts.OWN_BASIS if found else ""
    if choices:
        modelled = game.chances(choices[0].before.table, _players(choices[0])) is not None
        found += _judged_within_the_work(game, choices, seat, modelled)
        match = match_of(game, choices[0].before.table)
        basis = verdicts.basis(modelled, bool(match and not has_strategy(match.setting.script)))
    advice = sorted([_advice(night, *one) for one in found], key=lambda one: one.step)
    unjudged = len(picks) > len(choices) or any(said is None for _, said in own)
    verdict = verdicts.verdict(advice, count, unjudged)
    return Coaching(night.id, seat, verdict, basis if advice else "", count, tuple(advice))


def _answers(night: Night, seat: int) -> Iterator[_Choice]:
    states = pairwise(one.state for one in night.steps())
    for record, (before, _) in zip(night.records[1:], states, strict=True):
        if record.seat == seat and record.prompt and (prompt := before.prompt(record.prompt)):
            yield _Choice(record, before, prompt)


def _players(choice: _Choice) -> list[Any]:
    return [one.player for one in choice.before.seats]


def _by_own_coach(game: AnyGame, choice: _Choice, seat: int) -> Judged | None:
    table = game.view(choice.before.table, (seat,))
    return game.coach(table, to_seat(choice.prompt, seat), choice.record.command)


def _is_a_choice(night: Night, choice: _Choice) -> bool:
    options, taken = choice.prompt.choices or (), choice.record.command
    picked = len(options) > 1 and taken in options and not choice.prompt.for_host
    return picked and _worded(night, choice, [taken]) is not None


def _asks_what_people_know(game: AnyGame, state: Any) -> bool:
    """A world knows a quiz's answers, and not which lie sounds true or who would say what."""
    match: Match | None = match_of(game, state)
    if match is None:
        return False
    scene = match.scene
    return bool(match.questions or scene.typed or scene.ballot or match.setting.script.people_only)


def _has_worlds(game: AnyGame) -> bool:
    return type(game).resample is not Secrecy.resample


def _judged_within_the_work(
    game: AnyGame, choices: Sequence[_Choice], seat: int, modelled: bool
) -> Iterator[tuple[_Choice, Judged]]:
    """Work that one choice leaves goes to the rest. Where it cannot reach all, it goes to some from
    all over the night, or without a model to the last, from which the end is nearest."""
    left = WORK
    order = Luck("coach").shuffled("order", choices) if modelled else choices[::-1]
    for done, choice in enumerate(order):
        if left <= 0:
            return
        trial = trial_of(game, choice.before.table, _players(choice), choice.prompt, seat)
        share = min(WORK_A_CHOICE, left // (len(order) - done))
        try:
            said = judged(trial, choice.record.command, share, min(left, MOST_FOR_A_CHOICE))
        except Refusal:
            # No world fits, or the game has none at this point.
            said = None
        left -= trial.work
        if said is not None:
            yield choice, said


def _worded(night: Night, choice: _Choice, commands: Sequence[Any]) -> Wording | None:
    return worded(night, choice.before, choice.prompt, choice.record.seat or 0, commands)


def _advice(night: Night, choice: _Choice, said: Judged) -> Advice:
    record = choice.record
    words = _worded(night, choice, [record.command, said.other]) or Wording("", ("", ""))
    return Advice(
        record.seq,
        night.state.game.round_of(choice.before.table),
        words.place,
        words.question,
        words.labels[0],
        words.labels[1],
        *[round(one, 4) for one in (said.chance, said.gain, said.error)],
        fault=said.fault,
        autopilot=record.by == "autopilot",
    )
