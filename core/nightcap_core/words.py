"""Words are free to change. Rules are not, so whatever compares rules leaves the words out."""

from collections.abc import Mapping
from functools import cache
from types import NoneType
from typing import Annotated, Any, TypeAlias, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Struct

T = TypeVar("T")

_MARK = "words"
Words: TypeAlias = Annotated[T, _MARK]
"""A field of an event or a rulebook that only people read, as in `title: Words[str]`."""
_LATER = "added"
Added: TypeAlias = Annotated[T, _LATER]
"""A field that a released Struct has gained. While it is empty, digests stay as they were."""


def without_words(value: object) -> Any:
    """`value` in the shape of its JSON, less every field that holds words."""
    if isinstance(value, Struct):
        tag = value.__struct_config__.tag
        fields = {name: without_words(part) for name, part in ruled_parts(value).items()}
        return fields if tag is None else {"type": tag, **fields}
    if isinstance(value, Mapping):
        return {key: without_words(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [without_words(part) for part in value]
    if isinstance(value, set | frozenset):
        return sorted(map(without_words, value), key=msgspec.json.encode)
    return msgspec.to_builtins(value, order="deterministic")


def ruled_parts(value: Struct) -> dict[str, object]:
    parts = ((name, getattr(value, name), added) for name, added in _ruled(type(value)))
    return {name: part for name, part, added in parts if part or not added}


@cache
def _ruled(kind: type[Struct]) -> list[tuple[str, bool]]:
    return [
        (one.name, _LATER in getattr(one.type, "__metadata__", ()))
        for one in msgspec.structs.fields(kind)
        if not _is_words(one.type)
    ]


def _is_words(kind: object) -> bool:
    if get_origin(kind) is Union:
        return all(_is_words(part) for part in get_args(kind) if part is not NoneType)
    return _MARK in getattr(kind, "__metadata__", ())
