"""Running one plug-in's code, in a few processes of its own."""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any, TypeAlias

from cachetools import TTLCache

from nightcap_api.runtime.guard.process import Ended, Failed, Process
from nightcap_api.runtime.guard.threads import Stopping, step_aside
from nightcap_api.runtime.guard.watch import HOMIE, Watch
from nightcap_core.game import AnyGame
from nightcap_core.records.codec import codec_of
from nightcap_core.registry import find_rules

Path: TypeAlias = tuple[str, ...]
"""From a game to something that can be called, as in `("reviewer", "scores")`."""

CODEC = "codec"
"""A path that begins so leads to the game's `Codec`."""
PROCESSES, MAX_WAITING = 4, 256
REST_SECONDS = 60
"""For so long, a call that has hung in a night fails there at once."""

_VALUES_KEPT, _STEPS_A_CALL = 2000, 256
# A sound call is far quicker than a new process, so only a slow one is overtaken.
_TURN_SECONDS = 0.25
_RESTART_SECONDS = 4
_numbers = count()
_values: dict[int, Any] = {}
"""In a plug-in's process: what each `Held` stands for."""


class Held:
    """A value that stays in a plug-in's processes, as the call that makes it there.

    A state need not be fit to pickle, then, and a night loads even if its game cannot run.
    """

    __slots__ = ("arguments", "before", "method", "number")

    def __init__(self, method: str, *arguments: Any) -> None:
        self.number, self.method = next(_numbers), method
        self.before = arguments[0] if isinstance(arguments[0], Held) else None
        self.arguments = arguments[1:] if self.before else arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return _value, (self.number,)


class _Host(Process):
    """A process, and which values it holds. Any of them can be made again from the events."""

    def __init__(self) -> None:
        super().__init__()
        self._held = OrderedDict[int, None]()

    def missing(self, value: Held) -> list[Sequence[Held]]:
        """What it has yet to make of `value`, in runs of one method."""
        steps, step = [], value
        while step.number not in self._held:
            steps.append(step)
            if step.before is None:
                break
            step = step.before
        else:
            self._held.move_to_end(step.number)
        runs: list[list[Held]] = []
        for step in reversed(steps):
            if not runs or runs[-1][0].method != step.method or len(runs[-1]) == _STEPS_A_CALL:
                runs.append([])
            runs[-1].append(step)
        return [*runs]

    def make(self, seconds: float, rules: str, run: Sequence[Held]) -> None:
        first, spare = run[0], max(len(self._held) - _VALUES_KEPT, 0)
        dropped = [self._held.popitem(last=False)[0] for _ in range(spare)]
        calls = [step.arguments for step in run]
        before = (first.before,) if first.before else ()
        self.run(seconds, _make, rules, first.method, before, calls, run[-1].number, dropped)
        self._held[run[-1].number] = None


class Plugin:
    """May be called from any thread but the event loop's, and raises `GameFault`."""

    def __init__(self, game: AnyGame, seconds: float) -> None:
        self._game, self._seconds = game, seconds
        self._turn = threading.Condition()
        self._hosts: list[_Host] = []
        self._idle: list[_Host] = []
        self._waiting, self._stopped = 0, False
        self._resting = TTLCache[object, str](10_000, REST_SECONDS)

    def call(self, path: Path, *arguments: Any, on: Held | None = None) -> Any:
        """`path` begins at the game, or else at the value `on`."""
        step_aside()
        rules, method = self._game.rules, HOMIE if path[-1] == "answer" else path[-1]
        # With their kinds, since one command may hang while another works.
        asked = path, *map(_kind, arguments)
        with self._host(method) as host:
            self._provide(host, on, *arguments)
            with self._guarded(method, asked):
                return host.run(self._seconds, _call, rules, on, path, arguments)

    def stop(self) -> None:
        with self._turn:
            self._stopped = True
            self._turn.notify_all()
            for host in self._hosts:
                host.kill()

    def _provide(self, host: _Host, *values: object) -> None:
        for value in values:
            for run in host.missing(value) if isinstance(value, Held) else ():
                self._provide(host, *run[0].arguments)
                with self._guarded(run[0].method, run[0].method):
                    host.make(self._seconds, self._game.rules, run)

    @contextmanager
    def _guarded(self, method: str, asked: object) -> Iterator[None]:
        watch = Watch.current()
        with self._turn:
            how = self._resting.get((watch.night, asked))
        if how is not None:
            raise watch.failed(self._game, method, how)
        try:
            yield
        except Failed as failure:
            with self._turn:
                self._require_running()
                if isinstance(failure, Ended) and watch.night is not None:
                    self._resting[watch.night, asked] = failure.how
            raise watch.failed(self._game, method, failure.how) from None

    @contextmanager
    def _host(self, method: str) -> Iterator[_Host]:
        with self._turn:
            self._waiting += 1
            try:
                host = self._free_host() if self._waiting <= MAX_WAITING else None
            finally:
                self._waiting -= 1
        if host is None:
            raise Watch.current().failed(self._game, method, "found all its processes stuck.")
        try:
            yield host
        finally:
            with self._turn:
                self._idle.append(host)
                self._turn.notify()

    def _free_host(self) -> _Host | None:
        def free() -> bool:
            return bool(self._idle) or self._stopped

        self._turn.wait_for(free, _TURN_SECONDS if self._hosts else 0)
        patience = self._seconds + _RESTART_SECONDS
        if len(self._hosts) == PROCESSES and not self._turn.wait_for(free, patience):
            return None
        self._require_running()
        if self._idle:
            host = self._idle.pop()
            if not host.ended:
                return host
            self._hosts.remove(host)
        self._hosts.append(_Host())
        return self._hosts[-1]

    def _require_running(self) -> None:
        if self._stopped:
            raise Stopping


def _kind(argument: object) -> object:
    return str(argument.get("type")) if isinstance(argument, dict) else type(argument)


def _value(number: int) -> Any:
    return _values[number]


def _make(
    rules: str,
    method: str,
    before: tuple[Any, ...],
    calls: Sequence[tuple[Any, ...]],
    number: int,
    dropped: Sequence[int],
) -> None:
    for one in dropped:
        del _values[one]
    make = getattr(find_rules(rules), method)
    for arguments in calls:
        before = (make(*before, *arguments),)
    _values[number] = before[0]


def _call(rules: str, on: Any, path: Path, arguments: tuple[Any, ...]) -> Any:
    found = on or find_rules(rules)
    if path[0] == CODEC:
        found, path = codec_of(found), path[1:]
    for name in path:
        found = found[name] if isinstance(found, Mapping) else getattr(found, name)
    return found(*arguments) if callable(found) else found
