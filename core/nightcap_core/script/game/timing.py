"""How long a script's questions are open. A log holds the deadlines, so no look has a say."""

from ..pictures import MOST_MOVES
from ..run.views import Scene

RACE_SECONDS = 8
TYPING_GRACE = 5
_FACTORS = {"pick": 1, "say": 2, "sketch": 3}
_TO_TELL_A_MOVE, _TO_TELL_A_RESULT = 1, 4


def seconds_for(scene: Scene, seat: int, timer: int | None) -> int | None:
    asking = scene.asks[seat].asking
    if timer is None or asking.seconds:
        return timer and asking.seconds
    return RACE_SECONDS if scene.race else timer * _FACTORS[asking.kind]


def lead_in(scene: Scene) -> int:
    """The seconds for screens to tell the last step. A race is on every screen at once."""
    if scene.race or not (picks := scene.picks):
        return 0
    # A crowd's answers are shown as one spread.
    moves = picks if picks <= MOST_MOVES else MOST_MOVES // 2
    return _TO_TELL_A_MOVE * moves + _TO_TELL_A_RESULT * (scene.scored or picks > 1)
