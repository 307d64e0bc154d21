"""A user's function or class as a Homie. It sees the table as the HTTP API spells it."""

import random
import reprlib
from collections.abc import Callable
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from nightcap_core import Illegal, SeatPrompt
from nightcap_replays.agents.sources import Source, loaded
from nightcap_replays.python_files import described


class Agent(Struct, frozen=True):
    """A Homie's `answer`. A class gets an instance for each seat, so one Agent plays one night."""

    code: Source | Callable[..., Any]
    instances: dict[int, Callable[..., Any]] = {}

    def __call__(self, table: Any, prompt: SeatPrompt, whims: bytes) -> object:
        code = loaded(self.code) if isinstance(self.code, Source) else self.code
        seen = msgspec.json.decode(msgspec.json.encode((table, prompt)))
        try:
            if isinstance(code, type) and prompt.seat not in self.instances:
                self.instances[prompt.seat] = code()
            answer = self.instances.get(prompt.seat, code)(*seen, random.Random(whims))
        except (Exception, SystemExit) as error:
            raise Illegal("bad_function", f"It raised {described(error, _file(code))}") from error
        try:
            command = as_json(answer)
        except (TypeError, RecursionError):
            command = None
        if not isinstance(command, dict) or "type" not in command:
            raise Illegal(
                "bad_function",
                f"It returned {reprlib.repr(answer)}, not a command: a dict of JSON values with a "
                "'type'.",
            )
        return command

    def afresh(self) -> "Agent":
        return Agent(self.code)


def _file(code: Any) -> str:
    written = getattr(code, "__code__", None) or getattr(code.__call__, "__code__", None)
    return getattr(written, "co_filename", "")


def as_json(value: object) -> Any:
    """In Python's own types, also where it holds Structs or NumPy's numbers."""
    return msgspec.to_builtins(value, enc_hook=_plain)


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"JSON has no {type(value).__name__}.")
