"""The words of Alphabet Scramble. They are part of its rules: old logs are judged by this list."""

from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain, combinations

from msgspec import Struct

from nightcap_core.words import Added


class WordList(Struct, frozen=True):
    """`file` lies beside this module, and is read when it is first needed."""

    file: str
    longest: int
    also: Added[str] = ""
    """A file of more words that count, and that are never dealt."""

    def whole(self) -> tuple[str, ...]:
        """The words that use all the letters."""
        return _listed(self.file, self.longest)

    def is_word(self, word: str) -> bool:
        return word in _words(self.file) or (bool(self.also) and word in _words(self.also))

    def made_from(self, letters: str, length: int) -> tuple[str, ...]:
        return _made_from(self.file, letters, length)


@lru_cache(2048)
def _made_from(file: str, letters: str, length: int) -> tuple[str, ...]:
    """The Homies at a table all have the same letters."""
    picks = dict.fromkeys(map("".join, combinations(sorted(letters), length)))
    return tuple(chain.from_iterable(filter(None, map(_by_letters(file).get, picks))))


@cache
def _listed(file: str, length: int | None = None) -> tuple[str, ...]:
    words = files(__package__).joinpath(file).read_text(encoding="ascii").split()
    return tuple([word for word in words if length in (None, len(word))])


@cache
def _words(file: str) -> frozenset[str]:
    return frozenset(_listed(file))


@cache
def _by_letters(file: str) -> dict[str, list[str]]:
    anagrams: dict[str, list[str]] = {}
    for word in _listed(file):
        anagrams.setdefault("".join(sorted(word)), []).append(word)
    return anagrams
