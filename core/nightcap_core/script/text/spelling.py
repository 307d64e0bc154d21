"""Typed answers: when two count as the same."""

import re
from collections.abc import Mapping
from functools import cache
from typing import TypeVar
from unicodedata import ucd_3_2_0

from msgspec import Struct

T = TypeVar("T")

_MARKS = {
    **dict.fromkeys(("Zs", "Zl", "Zp", "Pd"), " "),
    **dict.fromkeys(("Pc", "Ps", "Pe", "Pi", "Pf", "Po", "Cc", "Cf", "Co", "Cs"), ""),
}
"""By Unicode category. Spaces and dashes part words, and the rest is left out."""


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
        if text and text.isascii() and text.isalpha():
            return text.lower()
        plain = self._lower(text).translate(str.maketrans(self.accented, self.plain))
        return re.sub(self.filler, "", plain)

    def gist(self, text: str | None) -> str:
        """The same for "The Limes!" and "lime", and empty if nothing was said."""
        return self.letters(re.sub(self.article, "", self._lower(text))).removesuffix("s")

    def gists(self, texts: Mapping[T, str | None]) -> dict[T, str]:
        """Equal for those among these answers that count as the same."""
        return {who: self.gist(text) for who, text in texts.items()}

    def respelled(self, word: str) -> str:
        """The same for "colour" and "color", where the rules know that."""
        return word

    def _lower(self, text: str | None) -> str:
        return (text or "").translate(_small(self.capitals))


@cache
def _small(capitals: tuple[tuple[int, int], ...]) -> dict[int, int]:
    return {code: code + 0x20 for first, last in capitals for code in range(first, last + 1)}


class AnyScript(Spelling, frozen=True):
    """Goes by Unicode 3.2, whose tables every Python carries unchanged, and by case folding.

    Unicode promises never to change how a letter folds once it exists.
    """

    accented: str = "ıłøđħŧς"
    plain: str = "ilodhtσ"  # noqa: RUF001
    ligatures: tuple[tuple[str, str], ...] = (("æ", "ae"), ("œ", "oe"))
    filler: str = (
        "[$+<=>^`|~\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u0655\u2060-\u206f\ufe00-\ufe0f]"
    )
    """Signs, accents, Hebrew and Arabic vowel points, and what is invisible."""
    article: str = "^ *(?:(?:the|an?) +)+(?=[^ ])"
    endings: tuple[tuple[str, str], ...] = (("(?:s+e|(?<=[xzho])e)?s*$", ""), ("ie$", "y"))
    """English plurals, so that glass meets glasses, and berry berries."""
    later_letters: tuple[tuple[int, int], ...] = (
        *((0x180, 0x24F), (0x370, 0x52F), (0x1C90, 0x1CBA), (0x1E00, 0x1EFF), (0x2C00, 0x2CE3)),
        *((0xAB70, 0xABBF), (0x104B0, 0x104D3), (0x1E900, 0x1E921)),
    )
    """Capitals that came after Unicode 3.2, and that Python 3.11 knows."""

    def letters(self, text: str | None) -> str:
        plain = super().letters(text).replace(" ", "")
        for ligature, spelled_out in self.ligatures:
            plain = plain.replace(ligature, spelled_out)
        return plain

    def gist(self, text: str | None) -> str:
        stem = self.letters(self._words(text))
        for ending, plain in self.endings:
            stem = re.sub(ending, plain, stem)
        return stem

    def _words(self, text: str | None) -> str:
        return re.sub(self.article, "", re.sub(self.filler, "", self._lower(text)))

    def _lower(self, text: str | None) -> str:
        return "".join(map(self._folded, text or ""))

    def _folded(self, character: str) -> str:
        if ucd_3_2_0.category(character) == "Cn":
            later = any(first <= ord(character) <= last for first, last in self.later_letters)
            return character.casefold() if later else character
        parts = ucd_3_2_0.normalize("NFKD", character).casefold()
        return "".join(_MARKS.get(ucd_3_2_0.category(part), part) for part in parts)
