"""Typed answers: how they are quoted, and when two count as the same."""

import re

from nightcap_core.text import printable

# Spelled out, since Unicode's own tables differ between Pythons and logs must verify on all.
_CAPITALS = ((0x41, 0x5A), (0xC0, 0xDE), (0x391, 0x3A9), (0x410, 0x42F))
_LOWER = {code: code + 0x20 for first, last in _CAPITALS for code in range(first, last + 1)}
_PLAIN = str.maketrans("àáâãäåçèéêëìíîïñòóôõöøùúûüýÿ", "aaaaaaceeeeiiiinoooooouuuuyy")
_FILLER = re.compile("[\x00-/:-@\\[-`{-\xbf\u2000-\u206f\u3000-\u3002\ufe00-\ufe0f\ufeff]")
_ARTICLE = re.compile("^ *(?:the|an?) +")


def letters(text: str | None) -> str:
    """Without capitals, accents, spaces and punctuation."""
    return _FILLER.sub("", (text or "").translate(_LOWER).translate(_PLAIN))


def gist(text: str | None) -> str:
    """The same for "The Limes!" and "lime", and empty if nothing was said."""
    return letters(_ARTICLE.sub("", (text or "").translate(_LOWER))).removesuffix("s")


def quote(text: str | None) -> str:
    return f"“{printable(text or '…')}”"
