"""msgspec's complaint about one field, as a sentence that names the field and what it takes."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import inspect

_LONGEST_LABEL = 40
_PLACED = re.compile(r"(.*) - at `\$(.*)`", re.DOTALL)
_STEP = re.compile(r"\.(\w+)|\[(\d+|\.\.\.)\]")
_ABOUT_THE_VALUE = "Expected `", "Invalid enum value", "Number out of range"
_MISSING = re.compile("Object missing required field `(.+)`")
_UNLISTED = re.compile("Invalid enum value (.{1,40})")

# Its results are in cycles, which a flood of bad requests would leave to the collector.
_type_info = lru_cache(256)(inspect.type_info)


def field_of(error: str, whole: str = "") -> str | None:
    """As a program names it, such as `options.pack.question[1].text`."""
    return (whole + _parted(error)[1]).removeprefix(".") or None


def _parted(error: str) -> tuple[str, str]:
    """What is wrong, and the path to it."""
    placed = _PLACED.fullmatch(error)
    what, path = placed.groups() if placed else (error, "")
    missing = _MISSING.fullmatch(what)
    return what, f"{path}.{missing[1]}" if missing else path


def in_words(error: str, kind: Any) -> str:
    """`kind` is the type of the whole. A complaint that has no field is left as it is."""
    what, path = _parted(error)
    if not path:
        return error
    labels, kinds = _followed(path, _type_info(kind))
    field = ", ".join(labels) or "It"
    field = field[0].upper() + field[1:]
    if _MISSING.fullmatch(what):
        return f"{field} is missing"
    if what.startswith(_ABOUT_THE_VALUE) and kinds:
        given = f", and not {unlisted[1]}" if (unlisted := _UNLISTED.fullmatch(what)) else ""
        return f"{field} must be {' or '.join(dict.fromkeys(map(_wanted, kinds)))}{given}"
    return f"{field}: {what}"


def _followed(path: str, whole: inspect.Type) -> tuple[list[str], list[inspect.Type]]:
    """What to call each step of the path, and the types that its end can have."""
    labels, kinds = list[str](), [whole]
    for name, index in _STEP.findall(path):
        kinds = [part for kind in kinds for one in _members(kind) for part in _parts(one, name)]
        if name:
            labels.append(_label(kinds) or name.replace("_", " "))
        elif index.isdigit():
            labels.append(f"number {int(index) + 1}")
    return labels, [one for kind in kinds for one in _members(kind)]


def _members(kind: inspect.Type) -> Iterator[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        yield from _members(kind.type)
    elif isinstance(kind, inspect.UnionType):
        for one in kind.types:
            yield from _members(one)
    else:
        yield kind


def _parts(kind: Any, name: str) -> list[inspect.Type]:
    if name:
        return [one.type for one in getattr(kind, "fields", ()) if one.encode_name == name]
    inner = getattr(kind, "item_type", None) or getattr(kind, "value_type", None)
    return [inner] if inner else []


def _label(kinds: list[inspect.Type]) -> str:
    """As a form shows it, if the field has a short description."""
    schema = getattr(kinds[0], "extra_json_schema", None) if kinds else None
    label = str((schema or {}).get("description", ""))
    return label if len(label) <= _LONGEST_LABEL and not label.endswith(".") else ""


def _wanted(kind: inspect.Type) -> str:
    match kind:
        case inspect.IntType():
            least = kind.ge if kind.gt is None else kind.gt + 1
            most = kind.le if kind.lt is None else kind.lt - 1
            return f"a whole number{_between(least, most)}{_steps(kind.multiple_of)}"
        case inspect.FloatType():
            strict = [("above", kind.gt), ("below", kind.lt)]
            ends = "".join([f" {word} {end:,}" for word, end in strict if end is not None])
            return f"a number{_between(kind.ge, kind.le)}{ends}{_steps(kind.multiple_of)}"
        case inspect.StrType():
            form = " in the form that it asks for" * bool(kind.pattern)
            return f"a text{_size(kind, 'character', 'characters')}{form}"
        case inspect.CollectionType():
            return f"a list{_size(kind, 'entry', 'entries')}"
        case inspect.TupleType():
            return f"a list of {len(kind.item_types)}"
        case inspect.LiteralType():
            return f"one of: {', '.join(map(str, kind.values))}"
        case inspect.EnumType():
            return f"one of: {', '.join([str(one.value) for one in kind.cls])}"
        case inspect.BoolType():
            return "true or false"
        case inspect.NoneType():
            return "left empty"
        case inspect.StructType() | inspect.DictType():
            return f"a set of fields{_size(kind, 'entry', 'entries')}"
    return "of another kind"


def _between(least: float | None, most: float | None) -> str:
    if least is None:
        return "" if most is None else f" up to {most:,}"
    return f" from {least:,} " + ("up" if most is None else f"to {most:,}")


def _steps(step: float | None) -> str:
    return f", in steps of {step:,}" if step else ""


def _size(kind: Any, one: str, many: str) -> str:
    least, most = getattr(kind, "min_length", None), getattr(kind, "max_length", None)
    if most is None:
        return f" of at least {least:,} {one if least == 1 else many}" if least else ""
    return f" of {f'{least:,}' if least else 'up'} to {most:,} {one if most == 1 else many}"
