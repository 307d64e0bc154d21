"""The words of Alphabet Scramble. They are part of its rules: old logs are judged by this list."""

from functools import cache
from importlib.resources import files
from itertools import combinations

LONGEST = 8


@cache
def _listed() -> tuple[str, ...]:
    path = files("nightcap_core.games.beer_run").joinpath("data", "words.txt")
    return tuple(path.read_text(encoding="ascii").split())


@cache
def longest() -> tuple[str, ...]:
    return tuple([word for word in _listed() if len(word) == LONGEST])


@cache
def _by_letters() -> dict[str, list[str]]:
    anagrams: dict[str, list[str]] = {}
    for word in _listed():
        anagrams.setdefault("".join(sorted(word)), []).append(word)
    return anagrams


def is_word(word: str) -> bool:
    return word in _by_letters().get("".join(sorted(word)), ())


def made_from(letters: str, length: int) -> list[str]:
    picks = dict.fromkeys(map("".join, combinations(sorted(letters), length)))
    return [word for pick in picks for word in _by_letters().get(pick, ())]
