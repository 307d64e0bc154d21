"""One run of an agent's process, as its parent sees it. Nothing here waits for the process."""

import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from queue import SimpleQueue
from typing import IO, Any

import msgspec

from nightcap_core import SeatPrompt
from nightcap_replays.agents.channel import LOADED, Ask, Forget, Reply


class Ended(Exception):
    """The process ended without replying. `alone`: it had no other question to work on."""

    def __init__(self, status: int, alone: bool) -> None:
        super().__init__(f"Its process ended with the status {status}.")
        self.alone = alone


class Process:
    def __init__(self, where: str, name: str, seconds: float) -> None:
        # -P, or a random.py in the current folder would be imported. In a session of its own,
        # Ctrl-C reaches only the parent.
        program = [sys.executable, "-P", "-u", "-m", "nightcap_replays.agents.worker"]
        self._popen = subprocess.Popen(
            [*program, where, name, str(seconds)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        self.started, self.ended = time.monotonic(), False
        self.loading = Future[Reply]()
        self._open = {LOADED: self.loading}
        self._numbers, self._lock = count(LOADED + 1), threading.Lock()
        self._outbox = SimpleQueue[bytes]()
        for job, pipe in (self._write, self._popen.stdin), (self._read, self._popen.stdout):
            threading.Thread(target=job, args=(pipe,), daemon=True).start()

    def ask(self, night: str, table: Any, prompt: SeatPrompt, whims: bytes) -> Future[Reply]:
        reply = Future[Reply]()
        with self._lock:
            if self.ended:
                reply.set_exception(Ended(self._popen.poll() or 0, alone=False))
            else:
                self._open[number := next(self._numbers)] = reply
                self._send(Ask(number, night, table, prompt, whims))
        return reply

    def forget(self, night: str) -> None:
        self._send(Forget(night))

    def kill(self) -> None:
        self._popen.kill()
        self._end(-9, blameless=True)

    def _send(self, request: Ask | Forget) -> None:
        self._outbox.put(msgspec.json.encode(request) + b"\n")

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while line := self._outbox.get():
                pipe.write(line)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            for line in pipe:
                # Python's start-up can print before the channel is set aside.
                with suppress(msgspec.DecodeError, KeyError, RecursionError), self._lock:
                    reply = msgspec.json.decode(line, type=Reply)
                    self._open.pop(reply.number).set_result(reply)
        self._end(self._popen.wait())

    def _end(self, status: int, blameless: bool = False) -> None:
        with self._lock:
            self.ended, unanswered, self._open = True, self._open, {}
        self._outbox.put(b"")
        for reply in unanswered.values():
            reply.set_exception(Ended(status, len(unanswered) == 1 and not blameless))
