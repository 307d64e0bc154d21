"""When two English words are one word in two forms. scripts/word_forms.py makes the tables."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files

from .spelling import AnyScript, T


class EnglishForms(AnyScript, frozen=True):
    """Takes plurals and other spellings from the tables that lie beside this module."""

    endings: tuple[tuple[str, str], ...] = ()
    spellings: str = "english-spellings.txt"
    singulars: str = "english-singulars.txt"
    """The words for which `without_s` is wrong."""

    def respelled(self, word: str) -> str:
        return _table(self.spellings).get(word, word)

    def gist(self, text: str | None) -> str:
        return "".join(self._plainest(self.letters(word)) for word in self._words(text).split(" "))

    def gists(self, texts: Mapping[T, str | None]) -> dict[T, str]:
        """Also as if typed without spaces: word by word, "Earl Grey" would miss "earlgrey"."""
        found, first = super().gists(texts), dict[str, T]()
        for who, text in texts.items():
            twin = first.setdefault(self._plainest(self.letters(self._words(text))), who)
            own, other = found[who], found[twin]
            if own != other:
                found = {one: other if gist == own else gist for one, gist in found.items()}
        return found

    def _plainest(self, word: str) -> str:
        word = self.respelled(word)
        return self.respelled(_table(self.singulars).get(word) or without_s(word))


def without_s(word: str) -> str:
    """The likeliest singular of a word that is in no table: "negronis" has one, and "Eis" none."""
    plural = len(word) > 2 and word[-1] == "s" and word[-2] not in ("s" if word[4:] else "ius")
    return word[:-1] if plural else word


@cache
def _table(file: str) -> dict[str, str]:
    """A word that stands alone on its line stays as it is."""
    lines = files(__package__).joinpath(file).read_text(encoding="ascii").splitlines()
    return {words[0]: words[-1] for words in map(str.split, lines)}


@lru_cache(4096)
def gist(text: str) -> str:
    """The same for "The Limes!" and "lime", on every Python. Empty if nothing was said."""
    # The sign and the point are part of a number.
    text = re.sub(
        r"(?<=[0-9])\.(?=[0-9])", " point ", re.sub(r"(?<![^ ])-(?=[0-9])", "minus ", text)
    )
    return EnglishForms().gist(text)
