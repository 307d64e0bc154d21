"""What people may type as a name or a seed, and how their text is quoted back to them."""

import re
import unicodedata

from nightcap_core.refusal import Illegal

MAX_NAME = 64
MAX_SEED = 256
MAX_LOGGED = 256
"""A name or a seed in a log. This is part of the log's format, and never tightens."""

# Spelled as ranges, since Unicode's categories differ between Pythons and logs must verify on all.
# Controls, line separators, direction overrides and surrogates; joiners are part of many scripts.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_BLANK = re.compile(
    "[ \xa0\xad\u034f\u061c\u115f\u1160\u1680\u17b4\u17b5\u180b-\u180f\u2000-\u200f\u202f"
    "\u205f-\u206f\u2800\u3000\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]*"
)
_WIDE_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u3164\uffa0"), " ")
# The Cyrillic and Greek letters that are drawn as Latin ones.
_LOOK_ALIKES = str.maketrans(
    "АВЕЅІЈКМНОРСТУХаеѕіјорсухԁһԛԝΑΒΕΖΗΙΚΜΝΟΡΤΥΧον",  # noqa: RUF001
    "ABESIJKMHOPCTYXaesijopcyxdhqwABEZHIKMNOPTYXov",
)


def look_of(name: str) -> str:
    """Equal for two names that nobody could tell apart on a screen."""
    words = unicodedata.normalize("NFKD", name).translate(_WIDE_BLANKS).split()
    visible = " ".join(filter(None, [_BLANK.sub("", word) for word in words]))
    # Before and after, since some look alike only as capitals, and some only as small letters.
    return visible.translate(_LOOK_ALIKES).casefold().upper().translate(_LOOK_ALIKES).casefold()


def check_logged(what: str, text: str, limit: int = MAX_LOGGED) -> None:
    code = f"bad_{what}"
    if len(text) > limit:
        raise Illegal(code, f"A {what} has at most {limit} characters; this one has {len(text)}.")
    if found := _UNSAFE.search(text):
        raise Illegal(code, f"A {what} cannot hold the control character U+{ord(found[0]):04X}.")


def check_typed(what: str, text: str, limit: int) -> None:
    check_logged(what, text, limit)
    if _BLANK.fullmatch(text):
        raise Illegal(f"bad_{what}", f"A {what} needs at least one visible character.")


def printable(text: str) -> str:
    """`text` with every character that could steer a terminal spelled as an escape."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def quoted(text: str) -> str:
    """`text` as it may stand in an error message."""
    return f"'{printable(text[:MAX_NAME])}{'...' if len(text) > MAX_NAME else ''}'"
