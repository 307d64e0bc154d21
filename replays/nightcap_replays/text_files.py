"""Text, however an editor saved it."""

import codecs

from nightcap_replays.errors import Unreadable

WESTERN_WINDOWS = "windows-1252"


def unicode_encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Our files begin in ASCII, so zero bytes give away UTF-16 that has no mark.
    if data[0:4:2] == b"\0\0":
        return "utf-16-be"
    return "utf-16-le" if data[1:4:2] == b"\0\0" else "utf-8"


def decoded(data: bytes) -> tuple[str, str | None]:
    """The text, and a warning if its encoding had to be guessed."""
    encoding = unicode_encoding(data)
    try:
        return data.decode(encoding).lstrip("\ufeff"), None
    except UnicodeDecodeError:
        if encoding != "utf-8" or data.startswith(codecs.BOM_UTF8):
            raise Unreadable(f"The file is damaged: it is not whole {encoding} text.") from None
    try:
        text = data.decode(WESTERN_WINDOWS)
    except UnicodeDecodeError:
        raise Unreadable("The file is not text in a known encoding. Save it as UTF-8.") from None
    return text, f"It was read as {WESTERN_WINDOWS}. If a letter looks wrong, save it as UTF-8."
