"""The program that runs in an agent's process: `python -m ... WHERE NAME SECONDS`."""

import faulthandler
import os
import sys
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

import msgspec

from nightcap_core import Refusal
from nightcap_replays.agents.agent import Agent
from nightcap_replays.agents.channel import (
    LOADED,
    MAX_REPLY_BYTES,
    START_SECONDS,
    Ask,
    Forget,
    Reply,
    set_aside,
)
from nightcap_replays.agents.sources import find_source, loaded
from nightcap_replays.errors import Unreadable
from nightcap_replays.python_files import described

# Few models can be used by two threads at once, so only a slow answer is overtaken.
_TURN_SECONDS = 0.1
_SWITCH_SECONDS = 0.0005
_FROZEN_SECONDS = 5


class _Worker:
    def __init__(self) -> None:
        self._requests, self._replies = set_aside()
        self._inbox, self._writing = SimpleQueue[bytes](), threading.Lock()
        self._winding = threading.Lock()
        self._frozen_after: float = START_SECONDS

    def run(self, where: str, name: str, seconds: float) -> None:
        for job in self._listen, self._watch:
            threading.Thread(target=job, daemon=True).start()
        try:
            code = loaded(source := find_source(where, name))
            unused, games, digest = _first_instance(code, where), _games(code), source.digest
        except Unreadable as error:
            self._reply(LOADED, error=str(error))
            return
        self._frozen_after = seconds + _FROZEN_SECONDS
        self._wind_up()
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._reply(LOADED, [games, digest])
        nights: dict[str, Agent] = {}
        while True:
            self._serve(code, nights, unused)

    def _serve(self, code: Callable[..., Any], nights: dict[str, Agent], unused: list[Any]) -> None:
        request: Ask | Forget = msgspec.json.decode(self._inbox.get(), type=Ask | Forget)
        if isinstance(request, Forget):
            nights.pop(request.night, None)
            return
        agent = nights.setdefault(request.night, Agent(code))
        if unused:
            agent.instances[request.prompt.seat] = unused.pop()
        thread = threading.Thread(target=self._answer, args=(agent, request), daemon=True)
        thread.start()
        thread.join(_TURN_SECONDS)

    def _answer(self, agent: Agent, ask: Ask) -> None:
        try:
            self._reply(ask.number, agent(ask.table, ask.prompt, ask.whims))
        except Refusal as refusal:
            self._reply(ask.number, error=refusal.detail)
        except BaseException as error:
            self._reply(ask.number, error=f"Its answer failed with {described(error, '')}")

    def _reply(self, number: int, value: object = None, error: str | None = None) -> None:
        told = error and error.encode(errors="replace").decode()
        line = msgspec.json.encode(Reply(number, value, told))
        if len(line) > MAX_REPLY_BYTES:
            raise ValueError(f"it has more than {MAX_REPLY_BYTES // 1024} KB")
        with self._writing:
            self._replies.write(line + b"\n")
            self._replies.flush()

    def _listen(self) -> None:
        """The pipe closes with the parent, however that ends."""
        for line in self._requests:
            self._inbox.put(line)
        os._exit(0)

    def _watch(self) -> None:
        """Compiled code can keep all threads from running, but not faulthandler's."""
        while True:
            self._wind_up()
            time.sleep(1)

    def _wind_up(self) -> None:
        # Two threads must not set that timer at once.
        with self._winding:
            faulthandler.dump_traceback_later(self._frozen_after, exit=True, file=2)


def _first_instance(code: Callable[..., Any], file: str) -> list[Any]:
    """Made ahead, so that whatever a class imports or caches costs no move."""
    try:
        return [code()] if isinstance(code, type) else []
    except (Exception, SystemExit) as error:
        cause = described(error, os.path.abspath(file))  # noqa: PTH100 - a name, not a file
        raise Unreadable(f"{code.__name__}() raised {cause}") from error


def _games(code: object) -> list[str] | None:
    games = getattr(code, "games", None)
    try:
        listed: list[str] | None = msgspec.convert(games, list[str] | None)
    except msgspec.ValidationError:
        raise Unreadable("An agent's `games` must be a list of ids, as in ['beer-run'].") from None
    return listed


if __name__ == "__main__":
    _Worker().run(sys.argv[1], sys.argv[2], float(sys.argv[3]))
    # Python's own way out would wait for the agent's threads.
    os._exit(1)
