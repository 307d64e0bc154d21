"""What has changed between two views, as a JSON Patch (RFC 6902)."""

from functools import cache
from itertools import compress
from operator import is_not
from typing import Any, cast

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

_NESTED = Struct, tuple


def patch(old: Any, new: Any) -> list[dict[str, Any]]:
    steps: list[dict[str, Any]] = []
    _add_steps(steps, old, new, "")
    return steps


def _add_steps(steps: list[dict[str, Any]], old: Any, new: Any, path: str) -> None:
    kind = type(new)
    if type(old) is kind is tuple:
        if new and isinstance(new[0], _NESTED):
            # A history grows at its end, and a feed also drops its start.
            gone = old.index(new[0]) if new[0] in old else len(old)
            if (kept := len(old) - gone) and old[gone:] == new[:kept]:
                steps += [{"op": "remove", "path": f"{path}/0"}] * gone
                steps += [{"op": "add", "path": f"{path}/-", "value": one} for one in new[kept:]]
                return
    elif type(old) is kind and (names := _names(cast(Any, kind))):
        olds, news = astuple(old), astuple(new)
        # Most fields are the very same objects, which saves comparing them.
        for n in compress(range(len(names)), map(is_not, olds, news)):
            if olds[n] != news[n]:
                _add_steps(steps, olds[n], news[n], path + names[n])
        return
    steps.append({"op": "replace", "path": path, "value": new})


@cache
def _names(kind: Any) -> list[str]:
    """Empty for a type whose JSON is not an object that always has all its fields."""
    if not issubclass(kind, Struct):
        return []
    config, fields = kind.__struct_config__, msgspec.structs.fields(kind)
    if config.omit_defaults or config.array_like or any(f.default is msgspec.UNSET for f in fields):
        return []
    return ["/" + field.encode_name.replace("~", "~0").replace("/", "~1") for field in fields]
