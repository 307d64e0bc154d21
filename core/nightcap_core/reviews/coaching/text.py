"""The coach's advice as plain text."""

from nightcap_core.night.night import Night
from nightcap_core.reviews.coaching.coach import coach
from nightcap_core.reviews.coaching.verdicts import CoachAdvice, points
from nightcap_core.text import printable


def sections(night: Night, seat: int) -> list[list[str]]:
    """Each has a heading as its first line. The faults come costliest first."""
    found = coach(night, seat)
    faults = sorted([one for one in found.advice if one.fault], key=lambda one: -one.gain)
    told = [["The coach says", *filter(None, [found.verdict, found.basis])], *map(_fault, faults)]
    return [[printable(line) for line in section] for section in told]


def _fault(one: CoachAdvice) -> list[str]:
    where = [f"Step {one.step}", f"round {one.round}" * bool(one.round), one.place]
    better = min(one.chance + one.gain, 1)
    return [
        ", ".join(filter(None, where)) + f": {one.question}" * bool(one.question),
        f"  {'Autopilot' if one.autopilot else 'Played':<9}  {one.chance:>4.0%}  {one.taken}",
        f"  {'Better':<9}  {better:>4.0%}  {one.other}, by {points(one.gain)}",
    ]
