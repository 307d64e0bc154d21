"""Reading JSON from outside: no coercion, bounded nesting, and an error that names the cause."""

import re
from itertools import accumulate
from typing import Any, TypeVar

import msgspec

from nightcap_core.field_errors import field_of, in_words
from nightcap_core.refusal import Malformed
from nightcap_core.text import printable

T = TypeVar("T")

MAX_NESTING = 32
_MAX_DETAIL = 300
_NOT_BRACKETS = re.compile(rb'"(?:[^"\\]++|\\.?)*+"?|[^"\[\]{}]++', re.DOTALL)


def decode(data: bytes, decoder: msgspec.json.Decoder[T]) -> T:
    if _too_deep(data):
        raise _nested()
    return _decoded(data, decoder, for_people=True)


def decode_own(data: bytes, decoder: msgspec.json.Decoder[T]) -> T:
    """For JSON that Nightcap wrote itself, where measuring the nesting would cost the most.

    An error keeps msgspec's words, which tell a newer version's record from a damaged one.
    """
    return _decoded(data, decoder, for_people=False)


def _decoded(data: bytes, decoder: msgspec.json.Decoder[T], *, for_people: bool) -> T:
    try:
        return decoder.decode(data)
    except RecursionError:
        raise _nested() from None
    except msgspec.ValidationError as error:
        detail = _brief(in_words(str(error), decoder.type) if for_people else str(error))
        raise Malformed("bad_field", detail, field_of(str(error))) from None
    except msgspec.DecodeError as error:
        raise Malformed("bad_json", _brief(str(error))) from None
    except UnicodeDecodeError:
        raise Malformed("bad_json", "JSON must be encoded as UTF-8.") from None


def convert(value: object, kind: Any, what: str) -> Any:
    """`value` checked against `kind`, even if it is one already: constructors check nothing."""
    try:
        # JSON spells every key as a string, also in a `dict[int, ...]`.
        return msgspec.convert(msgspec.to_builtins(value, str_keys=True), kind, str_keys=True)
    except (msgspec.ValidationError, TypeError, UnicodeError) as error:
        worded = in_words(str(error), kind)
        detail = f"Bad {what}: {error}" if worded == str(error) else worded
        raise Malformed(f"bad_{what}", _brief(detail), field_of(str(error), what)) from None


def _nested() -> Malformed:
    return Malformed("too_deep", f"JSON may nest {MAX_NESTING} levels deep at most.")


def _too_deep(data: bytes) -> bool:
    if data.count(b"[") + data.count(b"{") <= MAX_NESTING:
        return False
    depths = accumulate(1 if byte in b"[{" else -1 for byte in _NOT_BRACKETS.sub(b"", data))
    return any(depth > MAX_NESTING for depth in depths)


def _brief(detail: str) -> str:
    return printable(detail[:_MAX_DETAIL]) + "."
