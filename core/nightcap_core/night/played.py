"""Whether a night that is over has anything to look back on."""

from nightcap_core.night.history import History
from nightcap_core.night.state import NightState


def why_unplayed(state: NightState, history: History) -> str | None:
    if reviewer := state.game.reviewer:
        if state.table is None or not reviewer.scores(state.table):
            return "There is nothing to look back on without a finished round."
    elif not ((state.ended and state.ended.winners) or any(one.prompt for one in history.after(0))):
        return "There is nothing to look back on: nobody has made a move."
    return None
