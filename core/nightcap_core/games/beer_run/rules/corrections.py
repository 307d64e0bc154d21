"""The commands that need no prompt. Each is an event that all see, and none rerolls a die."""

import msgspec

from nightcap_core import Illegal, Malformed, Untimely
from nightcap_core.refusal import Forbidden

from ..model import commands as c
from ..model import events as e
from ..model.hiding import ANY_MATCH, is_on_show, matches, secrets_so_far
from ..model.options import FIXED_IN_PLAY, MAX_ROUNDS, AnyOptions, FullOptions, PartyOptions
from ..model.state import Closing, Contest, Run, Turn
from . import piles
from .referee import Referee

_SCORES = ("coins", "beers", "wins", "points")


def unprompted(referee: Referee, command: c.Command) -> None:
    if isinstance(command, c.Switch | c.SetPresence):
        _require_own_team(referee, command.team)
    elif not isinstance(command, c.Correction):
        raise Malformed("prompt_needed", "That command must quote its prompt's key, as `prompt`.")
    elif referee.actor.by != "host":
        raise Forbidden("not_host", "Only the host can do that.")
    run = referee.run
    if getattr(command, "question", None) not in (None, run.asked):
        raise Untimely("question_closed", "Play had gone on by then, so nothing was changed.")
    match command:
        case c.Switch(team):
            _switch(referee, team)
        case c.SetPresence(team, away):
            if not run.crowd:
                raise Illegal("not_a_party", "In a game of teams, put that seat on autopilot.")
            referee.emit(e.PresenceChanged((team,), "away" if away else "here"))
        case c.Redraw(card):
            _redraw(referee, _contest(run), card)
        case c.Hide(text):
            typed = any(one.typed_like(text) for one in matches(run))
            # A replay also shows the minigames that the run has forgotten, so any text will do.
            over = referee.actor.afterwards or run.winners is not None
            if not (typed or over or referee.actor.repeated):
                raise Illegal("no_such_answer", "Nobody typed that in the latest minigame.")
            referee.emit(e.AnswerHidden(text))
        case c.Skip():
            contest = _contest(run)
            # Without a board, a round is nothing but its minigame, so another takes its place.
            ends_round = contest.purpose == "round" and contest.step != "correction"
            referee.emit(e.Voided(ends_round and isinstance(run.options, FullOptions)))
        case c.MoveOn(question):
            _move_on(referee, _contest(run), question)
        case c.TakeBack():
            _take_back(referee)
        case c.Adjust():
            _adjust(referee, command)
        case c.AddRounds(rounds):
            if run.rounds + rounds > MAX_ROUNDS:
                raise Illegal("too_many_rounds", f"A night has {MAX_ROUNDS} rounds at most.")
            referee.emit(e.RoundsAdded(rounds))
        case c.LastCall():
            _last_call(referee)
        case c.PlayOn():
            if not run.last_call:
                raise Untimely("no_last_call", "Nobody has called last orders. Add rounds instead.")
            _require_no_correction(run)
            referee.emit(e.RoundsAdded(0))


def changes_nothing(run: Run, command: c.Command) -> bool:
    match command:
        case c.SetPresence(team, away):
            return run.teams[team].presence == ("away" if away else "here")
        case c.Hide(text) if not is_on_show(run, text):
            return (ANY_MATCH, text) in run.hidden
        case c.Hide(text):
            noted = {*run.hidden} >= {(secret, text) for secret in secrets_so_far(run)}
            return noted and all(one.hides(text) for one in matches(run))
        case c.LastCall():
            return run.last_call
    return False


def change_options(referee: Referee, options: AnyOptions) -> None:
    old, new = (
        msgspec.json.decode(msgspec.json.encode(one)) for one in (referee.run.options, options)
    )
    changes = {name: value for name, value in new.items() if value != old[name]}
    for name in FIXED_IN_PLAY:
        if name in changes:
            hint = " Add rounds, or call last orders." if name == "rounds" else ""
            why = f"The option “{name}” is fixed once the night starts.{hint}"
            raise Untimely("already_started", why)
    if changes:
        referee.emit(e.OptionsChanged(changes))


def _require_own_team(referee: Referee, team: int) -> None:
    run, actor = referee.run, referee.actor
    _require_team(run, team)
    if actor.by != "host" and actor.seat not in run.members(team):
        raise Forbidden("not_your_team", "Only that team or the host can do that.")


def _require_team(run: Run, team: int) -> None:
    if team >= len(run.teams):
        raise Illegal(
            "no_such_team", f"There is no team {team}: they count from 0 to {len(run.teams) - 1}."
        )


def _contest(run: Run) -> Contest:
    if not isinstance(run.task, Contest):
        raise Untimely("no_minigame", "No minigame is being played.")
    return run.task


def _switch(referee: Referee, team: int) -> None:
    contest = _contest(referee.run)
    if contest.step != "intro":
        raise Untimely("minigame_started", "Partners can switch only before a minigame starts.")
    playing = {seat for side in contest.players for seat in side}
    resting = [seat for seat in referee.people(team) if seat not in playing]
    if not resting or playing.isdisjoint(referee.run.members(team)):
        raise Illegal("no_partner", "That team has no partner to send in.")
    referee.emit(e.Switched(team, resting[0]))


def _require_no_correction(run: Run) -> None:
    if isinstance(run.task, Contest) and run.task.step == "correction":
        raise Untimely("correcting", "Report the result again, or skip it.")


def _redraw(referee: Referee, contest: Contest, card: str | None) -> None:
    _require_no_correction(referee.run)
    if contest.purpose == "coin" and contest.match:
        raise Untimely("coins_tossed", "The coins are in the air, and are not tossed again.")
    if card is None:
        piles.draw(referee, contest)
    else:
        piles.pick(referee, contest, card)


def _last_call(referee: Referee) -> None:
    run = referee.run
    if isinstance(run.task, Closing):
        raise Untimely("closing", "It is closing time already. Confirm the score.")
    if run.finishing:
        raise Untimely("closing", "This is the last round already.")
    _require_no_correction(run)
    # Without a board, a round is one minigame, and dropping it favours nobody.
    begun = run.board is not None and run.tasks != (Turn(0),)
    referee.emit(e.LastCalled(after_round=run.rules.whole_rounds and begun))


def _move_on(referee: Referee, contest: Contest, question: int | None) -> None:
    if contest.match is None or not contest.match.setting.crowd:
        raise Untimely("no_crowd_game", "No crowd is answering. For one seat, use the autopilot.")
    if question is None and referee.run.rules.named_questions:
        raise Malformed("question_needed", "`move_on` must quote `table.question`, as `question`.")
    referee.emit(e.MovedOn(len(contest.match.awaited)))
    for seat in contest.match.awaited:
        referee.emit(e.Answered(seat, None))


def _take_back(referee: Referee) -> None:
    run = referee.run
    if run.last is None:
        raise Untimely("no_result", "There is no result to take back. Adjust the score instead.")
    # What has been spent since cannot be taken, as no score goes below 0.
    undone = tuple(
        e.Gain(
            gain.team, *(-min(getattr(gain, s), getattr(run.teams[gain.team], s)) for s in _SCORES)
        )
        for gain in run.last.decided.gains
    )
    referee.emit(e.TakenBack(run.last.decided.title, undone))


def _adjust(referee: Referee, command: c.Adjust) -> None:
    run = referee.run
    _require_team(run, command.team)
    changes = {score: getattr(command, score) for score in _SCORES if getattr(command, score)}
    if not changes:
        raise Illegal("no_change", f"Give a change to one of: {', '.join(_SCORES)}.")
    for score, change in changes.items():
        if score not in kept_scores(run.options):
            raise Illegal("no_such_score", f"This night does not count {score}.")
        if (held := getattr(run.teams[command.team], score)) + change < 0:
            raise Illegal("below_zero", f"They have {held} {score}, and cannot go below 0.")
    referee.emit(e.Adjusted((e.Gain(command.team, **changes),)))


def kept_scores(options: AnyOptions) -> tuple[str, ...]:
    """The one that decides the night comes first."""
    if isinstance(options, PartyOptions) and options.style != "standard":
        return {"tournament": ("points", "wins"), "custom": ("points",), "fun": ()}[options.style]
    return ("beers", "coins", "wins") if isinstance(options, FullOptions) else ("wins",)
