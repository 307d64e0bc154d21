"""The lines of JSON that pass to and from an agent's process."""

import os
from typing import IO, Any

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


def set_aside() -> tuple[IO[bytes], IO[bytes]]:
    """Standard input and output, moved out of the way of `print`, `input` and libraries."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes
