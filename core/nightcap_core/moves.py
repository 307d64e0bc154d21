"""A move in words, from one of a game's templates, such as `"bids {count} of {face}"`."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from string import Formatter
from typing import Any, get_type_hints

import msgspec


def in_words(template: str, command: object, names: Sequence[str]) -> str:
    """Only the fields that the template names are told."""
    return "".join(
        text + ("" if field is None else _value(field, _builtins(command, field), names))
        for text, field, _, _ in Formatter().parse(template)
    )


def check_templates(words: Mapping[Any, str], what: str = "move") -> None:
    """Raises `ValueError`, which says what is wrong with a game's `move_words` or `event_words`."""
    for kind, template in words.items():
        if not (isinstance(kind, msgspec.StructMeta) and isinstance(template, str)):
            types = "command" if what == "move" else what
            raise ValueError(
                f"its {what}_words must map its {types} types to text, and has {kind!r}"
            )
        for _, field, spec, conversion in Formatter().parse(template):
            if spec or conversion or not (field is None or _has(kind, field)):
                fields = ", ".join(f"{{{name}}}" for name in kind.__struct_fields__) or "no field"
                raise ValueError(f"its {what} {template!r} can name {fields} of {kind.__name__}")


def _has(kind: Any, field: str) -> bool:
    """A field of a field is named as `bid.count`."""
    name, dot, rest = field.partition(".")
    if name not in getattr(kind, "__struct_fields__", ()):
        return False
    return not dot or _has(get_type_hints(kind)[name], rest)


def name_in(field: str, value: object, names: Sequence[str]) -> str | None:
    """The player's, if `value` is a seat: its field is called `seat`, or ends in `_seat`."""
    return (
        names[value] if _is_seat(field) and type(value) is int and 0 <= value < len(names) else None
    )


def entry_of(field: str) -> str:
    """The field's name for one entry of its list, which is a seat if that ends in `_seats`."""
    return "seat" if field.endswith("_seats") else "entry"


def _is_seat(field: str) -> bool:
    return field.replace(".", "_").rpartition("_")[2] == "seat"


def _builtins(command: object, field: str) -> Any:
    return msgspec.to_builtins(attrgetter(field)(command))


def _value(field: str, value: Any, names: Sequence[str]) -> str:
    if isinstance(value, dict):
        parts = [(str(name), part) for name, part in value.items() if part is not None]
        return ", ".join(f"{name} {_value(name, part, names)}" for name, part in parts)
    if isinstance(value, list | tuple):
        return ", ".join(_value(entry_of(field), part, names) for part in value or [None])
    if value is None:
        return "nobody" if _is_seat(field) else "nothing"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return name_in(field, value, names) or str(value)
