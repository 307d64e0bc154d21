"""The review of a finished night."""

from nightcap_core.night.night import Night
from nightcap_core.night.review import require_over, reviewer_of, steps_of
from nightcap_core.reviews.findings import Review

# Raise this when a review's fields or arithmetic change, or a game's model does.
_METHOD = 1


def method_of(night: Night) -> int:
    """What was worked out about a night by another method is worked out again."""
    require_over(night)
    reviewer = night.state.game.reviewer
    return _METHOD + (reviewer.version if reviewer else 0)


def review(night: Night) -> Review:
    """Raises a `Refusal` while the night runs, and if nothing was played in it."""
    state, reviewer = night.state, reviewer_of(night)
    return Review(
        night.id,
        state.game.id,
        tuple([seat.player for seat in state.seats]),
        state.ended.winners if state.ended else (),
        not reviewer.why_no_forks,
        *reviewer.findings(steps_of(night), state.luck),
        "model",
        (),
        (),
        (),
    )
