"""What opens a game. It takes a few rehearsals to make, and a whole room asks for it at once."""

from contextlib import suppress
from threading import Lock

from cachetools import TTLCache, cached

from nightcap_api.runtime.guard.watch import blaming
from nightcap_core.game import AnyGame
from nightcap_core.night.faults import GameFault
from nightcap_core.script.game.lesson import Lesson, in_brief

_KEPT, _SECONDS = 1000, 3600


@cached(TTLCache[object, Lesson](_KEPT, _SECONDS), lock=Lock())
def lesson(game: AnyGame, card: str, line_up: str) -> Lesson:
    """A game whose example hangs can still be played, and is not asked again at once."""
    with suppress(GameFault), blaming(game):
        if isinstance(own := game.lesson(card, line_up), Lesson):
            return own
    return Lesson("" if card else in_brief(game.pitch))
