"""Text, however an editor saved it."""

from collections.abc import Sequence

import chardet

from nightcap_replays.errors import Unreadable

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")

_NOT_TEXT = "The file is damaged, or is not plain text in an encoding such as UTF-8."


def encoding_of(data: bytes, among: Sequence[str] | None = None) -> str:
    encoding = chardet.detect(
        data,
        # With those of DOS and old Macs among them, "it's £5" from Windows is misread.
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        include_encodings=among,
        prefer_superset=False,
        no_match_encoding="utf-8",
    )["encoding"]
    if encoding is None:
        raise Unreadable(_NOT_TEXT)
    return encoding


def decoded(data: bytes) -> tuple[str, str | None]:
    """The text, and a warning if it is not Unicode: a file does not name its code page."""
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise Unreadable(_NOT_TEXT) from None
    warning = f"It was read as {encoding}. If a letter looks wrong, save it as UTF-8."
    return text, None if encoding.lower().startswith(("utf", "ascii")) else warning
