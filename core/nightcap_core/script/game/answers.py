"""A script's questions as prompts, and the commands that answer them as events."""

from functools import cache
from typing import Any

from nightcap_core.messages import Actor, Prompt
from nightcap_core.refusal import Forbidden, Illegal
from nightcap_core.text import printable

from ..drawings import check_strokes
from ..run.match import Match
from . import messages as m
from .timing import TYPING_GRACE, seconds_for


def hidden(match: Match, actor: Actor, command: m.Hide | m.HideDrawing) -> m.Event:
    if actor.by != "host":
        raise Forbidden("not_host", "Only the host can hide an answer.")
    # During play, a host could find out the open step's answers by trying to hide them.
    no_secrets = actor.repeated or actor.afterwards
    if isinstance(command, m.HideDrawing):
        early = no_secrets and match.holds(command.drawing)
        if not (early or command.drawing in match.scene.drawings):
            raise Illegal("no_such_answer", "Nobody drew that in this game.")
        return m.DrawingHidden(command.drawing)
    if not (match.typed_like(command.text) or (no_secrets and match.holds(command.text))):
        raise Illegal("no_such_answer", "Nobody typed that in this game.")
    return m.AnswerHidden(command.text)


def prompt_for(match: Match, seat: int, timer: int | None, wait: int) -> Prompt:
    asked, step, race = match.scene.asks[seat], len(match.steps), match.scene.race
    asking = asked.asking
    seconds = seconds_for(match.scene, seat, timer)
    kind, choices = asking.kind, tuple(map(_pick, asking.legal)) or None
    seconds = seconds and seconds + TYPING_GRACE * (kind != "pick")
    default = m.NoAnswer() if race or asked.may_be_silent else None
    key = f"{kind}-{step}-{seat}"
    return Prompt(
        key, (seat,), kind, step, seconds, choices, default=default, race=race, lead_in=wait
    )


_pick = cache(m.Pick)


def answered(match: Match, actor: Actor, command: Any, for_people: bool) -> m.Answered:
    """If `for_people`, a Homie that stands in for someone gives no answer where none is needed."""
    if actor.prompt is None or actor.seat is None:
        raise Illegal("no_prompt", "That command answers a prompt. Give the prompt's key.")
    asked = match.scene.asks[actor.seat]
    stands_in = for_people and actor.players and actor.players[actor.seat].homie
    if (isinstance(command, m.NoAnswer) and actor.timed_out) or (stands_in and asked.may_be_silent):
        return m.Answered(actor.seat, None)
    if asked.asking.kind == "sketch":
        if not isinstance(command, m.Sketch):
            raise Illegal("wrong_answer", "That prompt takes a `sketch` command.")
        check_strokes(command.strokes)
        return m.Answered(actor.seat, command.strokes)
    if asked.asking.typed:
        if not isinstance(command, m.Say):
            raise Illegal("wrong_answer", "That prompt takes a `say` command.")
        if printable(command.text) != command.text:
            raise Illegal("bad_text", "An answer cannot hold control characters.")
        return m.Answered(actor.seat, command.text.strip(" "))
    if not (isinstance(command, m.Pick) and command.option in asked.asking.legal):
        raise Illegal("not_a_choice", "That is not one of the prompt's choices.")
    return m.Answered(actor.seat, command.option)
