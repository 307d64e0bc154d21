"""Text, however an editor saved it."""

import re
from collections.abc import Sequence

import chardet

from nightcap_replays.errors import Unreadable

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")

CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gbk": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "mac-roman": "Western European, from an old Mac",
    "cp850": "Western European, from DOS",
    "utf-8": "Unicode",
}
"""What a host can name, where a few words are too little to infer it from."""
_WORDS_SHOWN = 5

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


def decoded(data: bytes, code_page: str | None = None) -> tuple[str, str | None]:
    """The text, and a warning if it is not Unicode: a file does not name its code page."""
    encoding = code_page or encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise Unreadable(_NOT_TEXT) from None
    if code_page or encoding.lower().startswith(("utf-8", "utf-16", "utf-32", "ascii")):
        return text, None
    words = [*dict.fromkeys(re.findall(r"\w{0,20}[^\x00-\x7f]\w{0,20}", text))][:_WORDS_SHOWN]
    return text, (
        f"It was read as {encoding}, which gives: {', '.join(words)}. "
        "If a letter looks wrong, choose its code page, or save it as UTF-8."
    )
