"""A user's Python function as a Homie. It sees the table as the HTTP API spells it."""

import hashlib
import importlib
import importlib.util
import inspect
import os
import random
import reprlib
import sys
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from nightcap_core import Illegal, SeatPrompt
from nightcap_replays.errors import Unreadable

MAX_SOURCE_BYTES = 16 * 2**20
_MAX_MESSAGE = 300


class Function(Struct, frozen=True):
    """`origin` is a file whose text is `source`, which can travel, or else a module to import."""

    origin: str
    source: bytes | None
    name: str

    def __call__(self, table: Any, prompt: SeatPrompt, whims: bytes) -> object:
        function = _loaded(self)
        seen = msgspec.json.decode(msgspec.json.encode((table, prompt)))
        try:
            answer = function(*seen, random.Random(whims))
        except (Exception, SystemExit) as error:
            file = getattr(getattr(function, "__code__", None), "co_filename", self.origin)
            raise Illegal("bad_function", f"It raised {_described(error, file)}") from error
        try:
            command = msgspec.to_builtins(answer, enc_hook=_plain)
        except (TypeError, RecursionError):
            command = None
        if not isinstance(command, dict) or "type" not in command:
            raise Illegal(
                "bad_function",
                f"It returned {reprlib.repr(answer)}, not a command: a dict of JSON values with a "
                "'type'.",
            )
        return command


def find_function(where: str, name: str) -> Function:
    """`where` is FILE.py, or a module in the current folder or an installed one."""
    if where.endswith(".py"):
        file: Path | None = Path(os.path.expanduser(where)).absolute()  # noqa: PTH111 - never raises
    else:
        _make_importable(Path.cwd())
        file = _single_file(where)
    if file is None:
        function = Function(where, None, name)
    else:
        function = Function(str(file), _source(file), name)
        _make_importable(file.parent)
    _loaded(function)
    return function


def _make_importable(folder: Path) -> None:
    # Last, so that a user's random.py cannot replace a module that Nightcap imports later.
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


def _single_file(module: str) -> Path | None:
    if not module.isidentifier() or module == "__main__":
        return None
    spec = importlib.util.find_spec(module)
    if spec is None or spec.submodule_search_locations or not (spec.origin or "").endswith(".py"):
        return None
    return Path(spec.origin or "")


def _source(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            source = opened.read(MAX_SOURCE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Unreadable(f"Cannot read {file}: {cause}.") from None
    if len(source) > MAX_SOURCE_BYTES:
        raise Unreadable(f"Cannot read {file}: it has more than {MAX_SOURCE_BYTES // 2**20} MB.")
    return source


@cache
def _loaded(wanted: Function) -> Callable[..., object]:
    origin, source, name = wanted.origin, wanted.source, wanted.name
    try:
        module = importlib.import_module(origin) if source is None else _run(origin, source)
    except (Exception, SystemExit) as error:
        raise Unreadable(f"Loading {origin} raised {_described(error, origin)}") from error
    function: Callable[..., object] | None = getattr(module, name, None)
    if not callable(function):
        raise Unreadable(f"{origin} has no function '{name}'.")
    try:
        inspect.signature(function).bind("table", "prompt", "rng")
    except TypeError:
        raise Unreadable(f"{origin}:{name} must take (table, prompt, rng).") from None
    except ValueError:
        pass  # A compiled function may have no signature to check.
    return function


@cache
def _run(file: str, source: bytes) -> ModuleType:
    # Named by its text: a worker outlives the arena, and may be sent a newer file of that name.
    module = ModuleType(f"nightcap_entrant_{hashlib.sha256(source).hexdigest()[:16]}")
    module.__file__ = file
    sys.modules[module.__name__] = module
    exec(compile(source, file, "exec"), vars(module))
    return module


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError


def _described(error: BaseException, file: str) -> str:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == file]
    at = f" at line {lines[-1]}" if lines else ""
    message = str(error)[:_MAX_MESSAGE].rstrip(".")
    return f"{type(error).__name__}{at}{': ' if message else ''}{message}."
