"""The coach: what else one seat could have done at each of its choices, judged on what it knew."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec import Struct

from nightcap_core.choices import Judged, Wording
from nightcap_core.game_parts import Secrecy
from nightcap_core.luck import Luck
from nightcap_core.messages import Player, Prompt, to_seat
from nightcap_core.night.night import Night
from nightcap_core.night.review import require_over
from nightcap_core.night.seating import seat_at
from nightcap_core.night.state import NightState
from nightcap_core.refusal import Refusal
from nightcap_core.reviews.coaching import verdicts
from nightcap_core.reviews.coaching.judging import judged
from nightcap_core.reviews.coaching.trials import match_of, trial_of
from nightcap_core.reviews.coaching.verdicts import CoachAdvice
from nightcap_core.reviews.coaching.weighing import worded
from nightcap_core.script.homies.levels import has_strategy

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
    """How often the seat had two or more options, in a question that the coach can judge."""
    advice: tuple[CoachAdvice, ...]
    """For each of those that the work sufficed for, in the order of play."""


class Answer(NamedTuple):
    """A seat's answer to a prompt, and the night as it stood just before."""

    before: NightState
    prompt: Prompt
    seat: int
    taken: Any
    step: int = 0
    autopilot: bool = False

    @property
    def players(self) -> list[Player]:
        return [one.player for one in self.before.seats]

    def is_a_pick(self) -> bool:
        options = self.prompt.choices or ()
        picked = len(options) > 1 and self.taken in options and not self.prompt.for_host
        return picked and self.worded(self.before, [self.taken]) is not None

    def asks_what_people_know(self) -> bool:
        """A world knows a quiz's answers, and not which lie sounds true or who would say what."""
        if (match := match_of(self.before.game, self.before.table)) is None:
            return False
        scene, script = match.scene, match.setting.script
        return bool(match.questions or scene.typed or scene.ballot or script.people_only)

    def worded(self, later: NightState, commands: Sequence[Any]) -> Wording | None:
        return worded(later, self.before, self.prompt, self.seat, commands)

    def by_own_coach(self) -> Judged | None:
        game, seat = self.before.game, self.seat
        table = game.view(self.before.table, (seat,))
        return game.coach(table, to_seat(self.prompt, seat), self.taken)

    def in_worlds(self, choices: int, left: int) -> tuple[Judged | None, int]:
        """As one of so many `choices` that share the work `left`. Also gives the work it took."""
        state = self.before
        trial = trial_of(state.game, state.table, self.players, self.prompt, self.seat)
        share, most = min(WORK_A_CHOICE, left // choices), min(left, MOST_FOR_A_CHOICE)
        try:
            said = judged(trial, self.taken, share, most)
        except Refusal:
            said = None  # No world fits, or the game has none at this point.
        return said, trial.work


def coach(night: Night, seat: int) -> Coaching:
    """Raises a `Refusal` while the night runs, and for a seat that it does not have."""
    require_over(night)
    seat_at(night.state, seat)
    game, answers = night.state.game, list(_answers(night, seat))
    own = [(one, one.by_own_coach()) for one in answers if not one.prompt.choices]
    found = [(answer, said) for answer, said in own if said]
    picks = [one for one in answers if one.is_a_pick()]
    choices = [one for one in picks if not one.asks_what_people_know()]
    if choices and type(game).resample is Secrecy.resample:
        return Coaching(night.id, seat, verdicts.no_worlds(game), "", 0, ())
    count, basis = len(found) + len(choices), verdicts.OWN_BASIS
    if choices:
        first = choices[0]
        chances = game.chances(first.before.table, first.players)
        if (modelled := chances is not None) and not any(chances or ()):
            return Coaching(night.id, seat, verdicts.NO_WINNER, "", 0, ())
        found += _judged_within_the_work(choices, modelled)
        match = match_of(game, first.before.table)
        basis = verdicts.basis(modelled, bool(match and not has_strategy(match.setting.script)))
    advice = sorted([_advice(night, *one) for one in found], key=lambda one: one.step)
    unjudged = len(picks) > len(choices) or any(said is None for _, said in own)
    verdict = verdicts.verdict(advice, count, unjudged, len(night.state.seats))
    return Coaching(night.id, seat, verdict, basis if advice else "", count, tuple(advice))


def _answers(night: Night, seat: int) -> Iterator[Answer]:
    states = pairwise(one.state for one in night.steps())
    for record, (before, _) in zip(night.records[1:], states, strict=True):
        if record.seat == seat and record.prompt and (prompt := before.prompt(record.prompt)):
            yield Answer(before, prompt, seat, record.command, record.seq, record.by == "autopilot")


def _judged_within_the_work(
    choices: Sequence[Answer], modelled: bool
) -> Iterator[tuple[Answer, Judged]]:
    """Work that one choice leaves goes to the rest. Where it cannot reach all, it goes to some from
    all over the night, or without a model to the last, from which the end is nearest."""
    left = WORK
    order = Luck("coach").shuffled("order", choices) if modelled else choices[::-1]
    for done, choice in enumerate(order):
        if left <= 0:
            return
        said, work = choice.in_worlds(len(order) - done, left)
        left -= work
        if said is not None:
            yield choice, said


def _advice(night: Night, answer: Answer, said: Judged) -> CoachAdvice:
    words = answer.worded(night.state, [answer.taken, said.other]) or Wording("", ("", ""))
    taken, other = words.labels
    chance, gain, error = (round(one, 4) for one in (said.chance, said.gain, said.error))
    where = answer.step, night.state.game.round_of(answer.before.table), words.place
    return CoachAdvice(
        *where, words.question, taken, other, chance, gain, error, said.fault, answer.autopilot
    )
