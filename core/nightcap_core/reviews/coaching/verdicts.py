"""The coach's advice, and what it adds up to in a sentence."""

from collections.abc import Sequence
from statistics import median

from msgspec import Struct

from nightcap_core.game import AnyGame
from nightcap_core.reviews.coaching.judging import ERRORS

OWN_BASIS = "The game's own coach judges each answer by its chance to win, from what this seat saw."
NO_WINNER = "Nobody plays to win here, so the coach has nothing to judge a choice by."

_SETTLED = 0.08
"""A night is as good as lost with this part of an even share of the chances."""
_BLUNT = 0.1
_NOT_JUDGED = "typed and drawn answers, votes on them, quiz questions or games played at the table"


class CoachAdvice(Struct, frozen=True):
    """One choice: the answer `taken`, and the best `other` that the coach found."""

    step: int
    """The answer's record."""
    round: int
    place: str
    """Where the question was asked, such as a minigame's title. Often empty."""
    question: str
    taken: str
    other: str
    chance: float
    """Of winning the night after `taken`, by what the seat knew."""
    gain: float
    """What `other` would have added to that. It can be negative."""
    error: float
    """The standard error of `gain`."""
    fault: bool
    """Whether `other` was better beyond that error."""
    autopilot: bool


def basis(modelled: bool, at_random: bool) -> str:
    rivals = "picks at random" if at_random and not modelled else "plays like a normal Homie"
    horizon = ", and the game's model of the chances takes over after the turn or the minigame"
    return (
        "The coach sees only what this seat saw. It tries each option against the same guesses at "
        f"the rest, and reads nothing into a bluff. From there everyone {rivals}"
        f"{horizon * modelled}."
    )


def no_worlds(game: AnyGame) -> str:
    if game.reviewer:
        return "This game's own review has its coach's advice."
    return f"There is no coach for {game.title}: it can't say what a seat might not have known."


def verdict(advice: Sequence[CoachAdvice], choices: int, others: bool, seats: int) -> str:
    """`others` is whether the seat also gave answers that the coach does not judge."""
    if not choices:
        no_choice = "This seat never had a choice to make."
        return f"Nothing to judge: the coach has no view on {_NOT_JUDGED}." if others else no_choice
    if not advice:
        return "Playing this night on takes too long for the coach to judge any of its choices."
    count, faults = len(advice), [one for one in advice if one.fault]
    of = f"{count} choices" if count > 1 else "one choice"
    looked = f"the {of}" if count == choices else f"the {of} that it could judge, out of {choices}"
    if faults:
        cost = points(max([one.gain for one in faults]))
        worst = "The costliest" if len(faults) > 1 else "It"
        return (
            f"The coach finds a clearly better option for {len(faults)} of {looked}. "
            f"{worst} gave away {cost} of the chance to win."
            if count > 1
            else f"The coach finds a better option for {looked}, by {cost} of the chance to win."
        )
    caveat = _settled(advice, seats) or _blunt(advice)
    return f"The coach finds no clearly better option for {looked}.{caveat}"


def _blunt(advice: Sequence[CoachAdvice]) -> str:
    least = ERRORS * median([one.error for one in advice])
    return f" It would have missed most faults of under {points(least)}." * (least >= _BLUNT)


def _settled(advice: Sequence[CoachAdvice], seats: int) -> str:
    """Where nothing could change the end, finding no fault is no praise."""
    edge = _SETTLED / seats
    lost = sum([max(one.chance, one.chance + one.gain) < edge for one in advice])
    won = sum([min(one.chance, one.chance + one.gain) > 1 - edge for one in advice])
    count, end = max((lost, "lost"), (won, "won"))
    if 2 * count < len(advice):
        return ""
    when = "By then" if count == len(advice) else f"In {count} of them"
    return f" {when} the night looked as good as {end}, whatever the answer."


def points(chance: float) -> str:
    whole = round(100 * chance)
    return f"{whole} points" if whole > 1 else "1 point" if whole else "less than a point"
