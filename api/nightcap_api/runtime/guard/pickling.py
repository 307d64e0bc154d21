"""Pickling whatever a game may take or return. Only its state is never sent."""

import io
import pickle
from collections.abc import Iterator, MappingView
from functools import cache
from types import MappingProxyType
from typing import Any

from msgspec import Struct
from msgspec.inspect import multi_type_info
from msgspec.structs import astuple

from nightcap_core.messages import Evolved
from nightcap_core.refusal import Refusal
from nightcap_core.registry import all_games, is_plugin


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Struct):
            return NotImplemented
        if isinstance(value, type):
            # A class that a function has made cannot be imported by its name.
            place = _places().get(value)
            return NotImplemented if place is None else (_type_at, place)
        if isinstance(value, Refusal):
            own = (one for one in type(value).__mro__ if one.__module__ == Refusal.__module__)
            return next(own), (value.code, value.detail)
        if isinstance(value, Evolved | Iterator | MappingView):
            return list, (tuple(value),)  # type: ignore[arg-type]
        return (dict, (dict(value),)) if isinstance(value, MappingProxyType) else NotImplemented


def dumps(value: object) -> bytes:
    _Pickler(data := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(value)
    return data.getvalue()


def _type_at(rules: str, number: int) -> type:
    return _types()[rules][number]


@cache
def _places() -> dict[type, tuple[str, int]]:
    return {kind: (rules, n) for rules, kinds in _types().items() for n, kind in enumerate(kinds)}


@cache
def _types() -> dict[str, list[type]]:
    """By plug-in, the classes that its messages are made of, in the same order in every process."""
    found = {}
    for game in filter(is_plugin, all_games()):
        roots = game.options_type, game.table_type, *game.command_types, *game.event_types
        found[game.rules] = list(_classes(multi_type_info(roots), set()))
    return found


def _classes(part: object, seen: set[int]) -> Iterator[type]:
    if isinstance(part, tuple | Struct) and id(part) not in seen:
        if isinstance(part, Struct):
            seen.add(id(part))
            if isinstance(kind := getattr(part, "cls", None), type):
                yield kind
        for inner in astuple(part) if isinstance(part, Struct) else part:
            yield from _classes(inner, seen)
