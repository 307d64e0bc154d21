"""Typed answers: how they are quoted, and when two count as the same."""

import re
from functools import cache

from msgspec import Struct

from nightcap_core.text import printable


class Spelling(Struct, frozen=True):
    """Spelled out, since Unicode's tables differ between Pythons and logs must verify on all."""

    capitals: tuple[tuple[int, int], ...] = (
        (0x41, 0x5A),
        (0xC0, 0xDE),
        (0x391, 0x3A9),
        (0x410, 0x42F),
    )
    accented: str = "àáâãäåçèéêëìíîïñòóôõöøùúûüýÿ"
    plain: str = "aaaaaaceeeeiiiinoooooouuuuyy"
    filler: str = "[\x00-/:-@\\[-`{-\xbf\u2000-\u206f\u3000-\u3002\ufe00-\ufe0f\ufeff]"
    article: str = "^ *(?:the|an?) +"

    def letters(self, text: str | None) -> str:
        """Without capitals, accents, spaces and punctuation."""
        plain = self._lower(text).translate(str.maketrans(self.accented, self.plain))
        return re.sub(self.filler, "", plain)

    def gist(self, text: str | None) -> str:
        """The same for "The Limes!" and "lime", and empty if nothing was said."""
        return self.letters(re.sub(self.article, "", self._lower(text))).removesuffix("s")

    def _lower(self, text: str | None) -> str:
        return (text or "").translate(_small(self.capitals))


@cache
def _small(capitals: tuple[tuple[int, int], ...]) -> dict[int, int]:
    return {code: code + 0x20 for first, last in capitals for code in range(first, last + 1)}


def quote(text: str | None) -> str:
    return f"“{printable(text or '…')}”"
