"""Finding and loading the function or class that `bot.py:Name` names."""

import hashlib
import importlib
import importlib.util
import inspect
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct

from nightcap_replays.errors import Unreadable
from nightcap_replays.python_files import described, make_importable, read_source, run_source


class Source(Struct, frozen=True):
    """`origin` is a file whose text is `source`, which can travel, or else a module to import."""

    origin: str
    source: bytes | None
    name: str

    @property
    def digest(self) -> str:
        """Of its code and name, wherever the file lies. What it imports or reads is not in it."""
        code = self.source
        if code is None:
            file = getattr(sys.modules.get(self.origin), "__file__", None)
            code = self.origin.encode() + (read_source(Path(file)) if file else b"")
        return hashlib.sha256(code + f":{self.name}".encode()).hexdigest()[:16]


def find_source(where: str, name: str) -> Source:
    """`where` is FILE.py, or a module in the current folder or an installed one."""
    if where.endswith((".py", ".PY")):
        file: Path | None = Path(os.path.expanduser(where)).absolute()  # noqa: PTH111 - never raises
    else:
        make_importable(Path.cwd())
        file = _single_file(where)
    if file is None:
        found = Source(where, None, name)
    else:
        found = Source(str(file), read_source(file), name)
        make_importable(file.parent)
    loaded(found)
    return found


def _single_file(module: str) -> Path | None:
    if not module.isidentifier() or module == "__main__":
        return None
    spec = importlib.util.find_spec(module)
    if spec is None or spec.submodule_search_locations or not (spec.origin or "").endswith(".py"):
        return None
    return Path(spec.origin or "")


@cache
def loaded(wanted: Source) -> Callable[..., Any]:
    origin, source, name = wanted.origin, wanted.source, wanted.name
    try:
        module = importlib.import_module(origin) if source is None else run_source(origin, source)
    except (Exception, SystemExit) as error:
        raise Unreadable(f"Loading {origin} raised {described(error, origin)}") from error
    code: Callable[..., Any] | None = getattr(module, name, None)
    if not callable(code):
        raise Unreadable(f"{origin} has no function '{name}', and no class of that name.")
    require_signature(code, f"{origin}:{name}")
    return code


def require_signature(code: Callable[..., Any], label: str) -> None:
    asked = ("table", "prompt", "rng")
    try:
        if isinstance(code, type):
            inspect.signature(code).bind()
            # Not `code.__call__`, which every class has: that one makes an instance.
            calls = [vars(base)["__call__"] for base in code.__mro__ if "__call__" in vars(base)]
            if not calls:
                raise Unreadable(f"{label} has no method `__call__(self, table, prompt, rng)`.")
            if inspect.isfunction(calls[0]):
                inspect.signature(calls[0]).bind("self", *asked)
        else:
            inspect.signature(code).bind(*asked)
    except TypeError:
        own = " be made without arguments, and its `__call__` must" * isinstance(code, type)
        raise Unreadable(f"{label} must{own} take (table, prompt, rng).") from None
    except ValueError:
        pass  # A compiled function may have no signature to check.
