"""Text, however an editor saved it."""

from contextlib import suppress

import chardet

from nightcap_replays.errors import Unreadable

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_WARNING = "It was read as windows-1252. If a letter looks wrong, save it as UTF-8."


def encoding_of(data: bytes, *others: str) -> str | None:
    """A form of Unicode, one of `others`, or None for bytes that are not text."""
    return chardet.detect(
        data, include_encodings=[*_UNICODE, *others], no_match_encoding="utf-8", compat_names=False
    )["encoding"]


def decoded(data: bytes) -> tuple[str, str | None]:
    """The text, and a warning if it is not Unicode."""
    if encoding := encoding_of(data, "ascii", "cp1252"):
        with suppress(UnicodeDecodeError):
            return data.decode(encoding), _WARNING if encoding == "cp1252" else None
    raise Unreadable("The file is damaged, or is not text. Save it as plain text, in UTF-8.")
