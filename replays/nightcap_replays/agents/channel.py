"""The lines of JSON that pass to and from an agent's process."""

from typing import Any

from msgspec import Struct

from nightcap_core import SeatPrompt

START_SECONDS = 120
MAX_REPLY_BYTES = 256 * 1024
LOADED = 0
"""The number of the first reply, which nobody asked for."""


class Ask(Struct, tag=True):
    number: int
    night: str
    table: Any
    prompt: SeatPrompt
    whims: bytes


class Forget(Struct, tag=True):
    night: str


class Reply(Struct):
    number: int
    value: Any = None
    error: str | None = None
