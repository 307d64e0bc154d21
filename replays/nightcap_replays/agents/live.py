"""An agent for live nights: in a process of its own, with a time limit, and never failing.

Its methods may be called from any thread. Only `answer` waits.
"""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import Any

from cachetools import LRUCache, TTLCache

from nightcap_core import Homie, SeatPrompt
from nightcap_core.text import printable
from nightcap_replays.agents.channel import START_SECONDS, Reply
from nightcap_replays.agents.process import Ended, Process
from nightcap_replays.errors import Unreadable

MOVE_SECONDS, MAX_MOVE_SECONDS = 5.0, 600.0
IDLE_SECONDS, MAX_NIGHTS = 3600, 1000
AUTOPILOT = {"type": "autopilot"}

_ANSWERS_KEPT, _RECORDS_KEPT, _WARNINGS_A_NIGHT = 512, 100_000, 10
_MAX_RUNAWAYS, _RUNAWAY_SECONDS, _RETRY_SECONDS = 4, 600, 10
_FOR_GOOD = "The autopilot plays for it for the rest of this night."
_log = logging.getLogger("nightcap")


class _Record:
    """How the agent has done in one night. It outlasts the agent's memory of that night."""

    lost = 0.0
    """The seconds that the table has waited in vain. They come off the time limit."""
    warnings = 0


class _Nights(TTLCache[str, LRUCache[object, Any]]):
    """The answers so far, for each night that has instances. `dropped` hears of each that goes."""

    def __init__(self, idle_seconds: float, dropped: Callable[[str], None]) -> None:
        super().__init__(MAX_NIGHTS, idle_seconds)
        self._dropped = dropped

    def expire(self, time: Any = None) -> Any:
        for night, _ in (expired := list(super().expire(time))):
            self._dropped(night)
        return expired

    def popitem(self) -> Any:
        self._dropped((oldest := super().popitem())[0])
        return oldest


class LiveAgent:
    def __init__(
        self, level: str, where: str, name: str, seconds: float, idle_seconds: float
    ) -> None:
        """Waits until it has loaded, and raises `Unreadable` if it cannot."""
        self._level, self._seconds = level, seconds
        self._start = partial(Process, where, name, seconds)
        self._lock, self._closed = threading.RLock(), False
        self._answers = _Nights(idle_seconds, lambda night: self._process.forget(night))
        self._records = LRUCache[str, _Record](_RECORDS_KEPT)
        self._runaways: dict[Future[Reply], float] = {}
        self._process = self._start()
        try:
            wait([self._process.loading], START_SECONDS)
            if why := _why_not_loaded(self._process):
                raise Unreadable(f"Cannot load {where}:{name}. {why}")
        except BaseException:
            self.close()
            raise
        self.load_seconds = time.monotonic() - self._process.started
        self._games, digest = self._process.loading.result().value
        self.file = f"agent:{digest}"

    def plays(self, rules: str) -> bool:
        return self._games is None or any(
            game in (rules, rules.partition("/")[0]) for game in self._games
        )

    def homie(self, night: str) -> Homie:
        answer, refused = partial(self.answer, night), partial(self.refused, night)
        return Homie(answer, names=(self._level,), refused=refused, file=self.file)

    def answer(self, night: str, table: Any, prompt: SeatPrompt, whims: bytes) -> Any:
        """A step can be decided twice, so a prompt that comes again gets its first answer."""
        with self._lock:
            record = self._records.setdefault(night, _Record())
            if record.lost >= self._seconds or self._closed:
                return AUTOPILOT
            self.tidy()
            process = self._process
            answers = self._answers[night] = self._answers.get(night) or LRUCache(_ANSWERS_KEPT)
        if (asked := (prompt.seat, prompt.key)) not in answers:
            if self._is_ready(process, night, record):
                reply = process.ask(night, table, prompt, whims)
                answers[asked] = self._awaited(reply, night, record, prompt.key)
            else:
                answers[asked] = AUTOPILOT
        return answers[asked]

    def refused(self, night: str, key: str, why: str) -> None:
        self._warn(night, f"Its answer to {key} was refused. {why} The autopilot answered.")

    def forget(self, night: str) -> None:
        """For a night that is over."""
        with self._lock:
            self._records.pop(night, None)
            self._drop(night)

    def _drop(self, night: str) -> None:
        with self._lock:
            if self._answers.pop(night, None) is not None:
                self._process.forget(night)
                self.tidy()

    def tidy(self) -> None:
        """Frees what idle nights hold, and replaces a process that has ended or is clogged."""
        with self._lock:
            self._answers.expire()
            if not self._closed and self._is_spent():
                self._process.kill()
                self._process, self._runaways = self._start(), {}

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._process.kill()

    def _is_spent(self) -> bool:
        process, now = self._process, time.monotonic()
        if why := _why_not_loaded(process):
            patience = _RETRY_SECONDS if process.loading.done() else START_SECONDS
            if spent := now - process.started > patience:
                _log.warning("The agent %s could not be restarted. %s", self._level, printable(why))
            return spent
        # Only ending the process stops an overdue call, and that costs other nights their memory.
        self._runaways = {call: at for call, at in self._runaways.items() if not call.done()}
        return process.ended or any(
            not self._answers or len(self._runaways) >= _MAX_RUNAWAYS or now - at > _RUNAWAY_SECONDS
            for at in self._runaways.values()
        )

    def _is_ready(self, process: Process, night: str, record: _Record) -> bool:
        if not process.loading.done():
            began = time.monotonic()
            wait([process.loading], self._seconds / 2 - record.lost)
            record.lost += time.monotonic() - began
        if _why_not_loaded(process):
            self._warn(night, "It is being restarted. The autopilot answered.")
            return False
        return True

    def _awaited(self, call: Future[Reply], night: str, record: _Record, key: str) -> Any:
        began = time.monotonic()
        try:
            reply = call.result(self._seconds - record.lost)
        except TimeoutError:
            self._warn(night, f"It passed its {self._seconds:g} s at {key}. {_FOR_GOOD}", True)
            with self._lock:
                self._runaways[call] = began
        except Ended as ended:
            if not ended.alone:
                record.lost += time.monotonic() - began
                self._warn(night, f"{ended} The autopilot answered {key}.")
                return AUTOPILOT
            self._warn(night, f"It crashed at {key}. {ended} {_FOR_GOOD}", True)
        else:
            if reply.error is None:
                return reply.value
            self._warn(night, f"It failed at {key}. {reply.error} The autopilot answered.")
            return AUTOPILOT
        record.lost = self._seconds
        self._drop(night)
        return AUTOPILOT

    def _warn(self, night: str, what: str, always: bool = False) -> None:
        with self._lock:
            record = self._records.setdefault(night, _Record())
            record.warnings += 1
        if always or record.warnings <= _WARNINGS_A_NIGHT:
            last = " More of these are not logged." * (record.warnings == _WARNINGS_A_NIGHT)
            _log.warning(
                "The agent %s, in night %s: %s", self._level, night, printable(what) + last
            )


def _why_not_loaded(process: Process) -> str | None:
    if not process.loading.done():
        return f"It has not loaded within {START_SECONDS} seconds."
    ended = process.loading.exception()
    return str(ended) if ended else process.loading.result().error
