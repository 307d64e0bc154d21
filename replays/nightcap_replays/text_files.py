"""Text, however an editor saved it."""

import logging
from json import detect_encoding

from bs4 import UnicodeDammit

from nightcap_replays.errors import Unreadable

_WESTERN = "windows-1252"
# It would log each file that it cannot read, and `decoded` tells its sender already.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decoded(data: bytes) -> tuple[str, str | None]:
    """The text, and a warning if it is not Unicode."""
    # Statistical detectors misread short files. These two go by the first bytes, and by validity.
    read = UnicodeDammit(data, [detect_encoding(data), _WESTERN])
    if read.unicode_markup is None or read.contains_replacement_characters:
        raise Unreadable("The file is damaged, or is not text. Save it as plain text, in UTF-8.")
    warning = f"It was read as {_WESTERN}. If a letter looks wrong, save it as UTF-8."
    return read.unicode_markup, warning if read.original_encoding == _WESTERN else None
