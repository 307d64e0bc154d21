"""A minigame, from calling it to finding its places."""

from collections.abc import Iterable, Sequence
from itertools import chain, groupby
from typing import Any, cast

from nightcap_core import Illegal, Luck
from nightcap_core.script.run.match import Match
from nightcap_core.text import printable

from ..model import commands as c
from ..model import events as e
from ..model.cards import Pile
from ..model.state import Contest
from . import piles, questions
from .prizes import award
from .referee import Referee


def call(
    referee: Referee,
    purpose: e.Purpose,
    pile: Pile | None,
    sides: e.Sides,
    stake: int = 0,
    dice: tuple[int, ...] = (),
) -> None:
    players = sides
    if referee.run.has_pairs:
        players = tuple(tuple(map(referee.player, side)) for side in sides)
    referee.emit(e.MinigameCalled(purpose, pile, sides, players, stake, dice))


def recheck(referee: Referee, contest: Contest, forms: Iterable[c.Form]) -> bool:
    """Seats and options can change while a card lies open. False if that took another card."""
    _send_in_people(referee, contest)
    now: Any = referee.run.task
    if not {*forms} <= {*piles.forms_now(referee, now)}:
        piles.draw(referee, now)
        return False
    piles.sit_out(referee)
    if now.sitting_out:
        _send_in_people(referee, cast(Contest, referee.run.task))
    return True


def _send_in_people(referee: Referee, contest: Contest) -> None:
    for seat in chain(*contest.players) if referee.run.has_pairs else ():
        team = referee.run.team_of(seat)
        if referee.is_homie(seat) and (partners := referee.people(team)):
            referee.emit(e.Switched(team, partners[0]))


def begin(referee: Referee, contest: Contest, form: c.Form) -> None:
    if not recheck(referee, contest, [form]):
        return
    run, crowd = referee.run, None
    if run.crowd:
        here = referee.present()
        if contest.drawn and contest.drawn.card in run.rules.among_people:
            here = [seat for seat in here if not referee.is_homie(seat)]
        awake = [seat for seat in here if form == "table" or run.teams[seat].presence == "here"]
        crowd = tuple(awake or here)
    referee.emit(e.PlayBegan(form, crowd))
    if form == "phone":
        questions.call_partners(referee)
        referee.emit(e.MatchBegan(secret(referee.luck, run.draws)))
        questions.deal(referee)


def secret(luck: Luck, draws: int) -> str:
    return luck.block(f"match/{draws}", 16).hex()


def answer(referee: Referee, contest: Contest, seat: int, command: c.Pick | c.Say) -> None:
    if isinstance(command, c.Say) and questions.lacks_a_person(referee, contest, seat):
        piles.draw(referee, contest)
        return
    given = command.option if isinstance(command, c.Pick) else command.text.strip(" ")
    if isinstance(given, str) and printable(given) != given:
        raise Illegal("bad_text", "An answer cannot hold control characters.")
    referee.emit(e.Answered(seat, None if referee.run.crowd and referee.actor.timed_out else given))


def carry_on(referee: Referee, contest: Contest, match: Match) -> bool:
    """Does what needs nobody's answer. False if there is nothing of the kind."""
    scores = match.scores
    if scores is None and not match.setting.crowd:
        return False
    silent = _silent(match)
    if scores is None:
        missing = [seat for seat in match.awaited if seat in silent]
        for seat in missing:
            referee.emit(e.Answered(seat, None))
        return bool(missing)
    if match.setting.crowd:
        _note_presence(referee, contest, silent)
        scored = [(score, side[0]) for score, side in zip(scores, contest.sides, strict=True)]
        ranked = sorted((-score, seat) for score, seat in scored if seat not in silent)
        groups = groupby(ranked, key=lambda pair: pair[0])
        award(referee, contest, tuple(tuple(seat for _, seat in group) for _, group in groups))
    elif contest.purpose == "coin":
        award(referee, contest, (), caught=int(scores[0]))
    else:
        _rank_sides(referee, contest, scores)
    return True


def _silent(match: Match) -> set[int]:
    """Who has been asked, and has never answered. A crowd does not wait for them twice."""
    answers = [pair for step in match.steps for pair in step]
    return {seat for seat, _ in answers} - {seat for seat, given in answers if given is not None}


def _note_presence(referee: Referee, contest: Contest, silent: set[int]) -> None:
    teams = referee.run.teams
    seats = [seat for (seat,) in contest.sides]
    if gone := [seat for seat in seats if seat in silent and teams[seat].presence == "here"]:
        referee.emit(e.PresenceChanged(tuple(gone), "quiet"))
    if back := [seat for seat in seats if seat not in silent and teams[seat].presence == "quiet"]:
        referee.emit(e.PresenceChanged(tuple(back), "here"))


def _rank_sides(referee: Referee, contest: Contest, scores: Sequence[float]) -> None:
    if len({*scores}) == len(scores):
        ranked = sorted(zip(scores, contest.sides, strict=True), reverse=True)
        award(referee, contest, tuple([side for _, side in ranked]))
        return
    # Each side gets a different face, so one roll settles any tie.
    faces = referee.luck.shuffled(f"tie/{referee.run.draws}", range(1, 7))
    rolled = sorted(zip(scores, faces, contest.sides, strict=False), reverse=True)
    paid = rolled[1 if contest.purpose == "battle" else 0][0]
    level = [(side[0], face) for won, face, side in rolled if won >= paid and scores.count(won) > 1]
    award(referee, contest, tuple([side for _, _, side in rolled]), tie_break=tuple(level))


def report(referee: Referee, contest: Contest, command: c.Report) -> None:
    run = referee.run
    listed = [team for group in command.places for team in group]
    for team in listed:
        if team >= len(run.teams) or listed.count(team) > 1:
            why = "someone twice" if team < len(run.teams) else "someone who is not at this party"
            raise Illegal("bad_places", f"The places list {why}.")
    rest = tuple(team for side in contest.sides for team in side if team not in listed)
    level = (rest,) if rest and listed and command.rest == "level" else ()
    award(referee, contest, (*command.places, *level))
