"""Naming a game's failure, to its table and in the log."""

import logging
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock
from typing import Self

from cachetools import TTLCache, cached

from nightcap_core import Game, Refusal
from nightcap_core.game import AnyGame
from nightcap_core.night.faults import Fault, GameFault
from nightcap_core.reviewer import Reviewer
from nightcap_replays import BadLog, Unreadable

MEANT = Refusal, BadLog, Unreadable, GameFault
"""Whatever else comes out of the work on a night is a bug."""
HOMIE = "homie"

_log = logging.getLogger("nightcap")
_current = ContextVar["Watch | None"]("watch", default=None)


class Watch:
    """What a game's code is being run for. It is in force within `with`, in workers too."""

    __slots__ = ("_tell", "_token", "doing", "fault", "night")

    def __init__(
        self, night: str | None, doing: str, tell: Callable[[Fault], object] | None = None
    ) -> None:
        self.night, self.doing, self._tell = night, doing, tell
        self.fault: Fault | None = None

    def __enter__(self) -> Self:
        self._token = _current.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)

    @classmethod
    def current(cls) -> "Watch":
        return _current.get() or cls(None, "a request")

    def failed(self, game: AnyGame, method: str, how: str) -> GameFault:
        """`how` is for the log alone."""
        where = f" in night {self.night}" if self.night else ""
        _log_once(f"The game {game.rules} has a bug{where}, on {self.doing}: `{method}` {how}")
        part = " in its Homies" if method == HOMIE else ""
        self.fault = Fault(f"{game.title} has a bug{part}.", method)
        if self._tell is not None:
            self._tell(self.fault)
        return GameFault(self.fault)


def blamed(game: AnyGame, error: Exception, method: str | None = None) -> GameFault:
    """For an error in this process. One that was named where it arose is not named again."""
    if isinstance(error, GameFault):
        return error
    return Watch.current().failed(game, method or method_in(error) or "rules", how_it_failed(error))


@contextmanager
def blaming(game: AnyGame) -> Iterator[None]:
    """Around work that runs nothing but a night and its game."""
    try:
        yield
    except MEANT:
        raise
    except Exception as error:
        raise blamed(game, error) from None


def method_in(error: BaseException) -> str | None:
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if isinstance(frame.f_locals.get("self"), Game | Reviewer):
            return frame.f_code.co_name
    return None


def how_it_failed(error: BaseException) -> str:
    """Without the error's message, which could quote a hand or a seed."""
    if isinstance(error, Refusal):
        return f"ended in the refusal {error.code}."
    frames = "".join(traceback.format_tb(error.__traceback__)).rstrip()
    return f"raised {type(error).__name__}.\nTraceback (most recent call last):\n{frames}"


@cached(TTLCache[object, None](1000, 60), lock=Lock())
def _log_once(message: str) -> None:
    _log.error("%s", message)
