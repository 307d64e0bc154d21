"""Checks that a fork with the same answers ends as its parent did."""

from random import Random

from nightcap_core import Night
from nightcap_core.night.forks.branching import fork, why_no_fork
from nightcap_core.records import commands as c
from nightcap_core.testing.differences import require, require_same

_PLAYER = "guest-what-if"


def check_forks(night: Night, rng: Random, count: int) -> list[str]:
    """Stand-ins wait for a slower player only in a race, so other orders are a matter of advice."""
    try:
        for _ in range(0 if why_no_fork(night) else count):
            check_fork(night, rng.randint(1, night.seq), rng.randrange(len(night.state.seats)))
    except AssertionError as error:
        if all(len(step.state.prompts) < 2 for step in night.steps()):
            raise
        return [f"{error}\nIf it matters who answers first, give those prompts `race=True`."]
    return []


def check_fork(parent: Night, step: int, seat: int) -> Night:
    """The fork, played to its end. The parent must have been too."""
    night = fork(parent, "0" * 64, _PLAYER, step=step, seat=seat)
    which = f"A fork after step {step}, in seat {seat} and with the same answers,"
    while not night.over:
        require(night.seq < 3 * parent.seq + 100, f"{which} goes on past its parent's end")
        again = c.Autopilot(as_played=True)
        own = [one.key for one in night.state.in_turn if seat in one.seats]
        night = night.submit(_PLAYER, again, prompt=own[0]) if own else night.advance()
    then, now = (
        {"winners": view.winners, "places": view.places, "table": view.table}
        for view in (parent.view(), night.view())
    )
    require_same(then, now, f"{which} ends otherwise than its parent")
    return night
