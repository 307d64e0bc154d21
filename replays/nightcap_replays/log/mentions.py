"""Finding someone's names in free text, as whole words, and putting something else there."""

import json
import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import Any, Literal, TypeAlias

Style: TypeAlias = Literal["plain", "shape", "initial"]
"""An answer can score for being unlike others, for its length, or for its first letter."""

_MARKS = "\u0300-\u036f"
# Scripts that put no spaces between words, or join endings to a name.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af]")
# In the text of a file, a word can also follow an escape.
_BEGINS, _ENDS = rf"(?:(?<![^\W_])(?<![{_MARKS}])|(?<=\\[nt]))", rf"(?![^\W_]|[{_MARKS}])"


class Mentions:
    def __init__(self, names: Collection[str], others: Collection[str] = ()) -> None:
        """The names of `others` stay whole, even where one holds one of `names`."""
        self._names = sorted({*names}, key=lambda name: (-len(name), name))
        self._each = [re.compile(_pattern(name), re.IGNORECASE) for name in self._names]
        self._any = re.compile("|".join(map(_pattern, self._names)) or "(?!)", re.IGNORECASE)
        holding = [one for one in others if self._any.search(one) and not self._any.fullmatch(one)]
        longest_first = sorted({*holding, *self._names}, key=lambda name: (-len(name), name))
        self._all = re.compile("|".join(map(_pattern, longest_first)) or "(?!)", re.IGNORECASE)
        self._letters = [one for one in "XQZJKVWY" if not self._any.search(one)] or ["?"]

    def may_be_in(self, encoded: bytes) -> bool:
        """A quick look at JSON."""
        text = encoded.decode(errors="replace")
        if self._any.search(text) or "\\" in text:
            return any(map(self.found_in, texts_in(json.loads(text))))
        return any(len(name) == 1 for name in self._names)

    def found_in(self, text: str) -> bool:
        return self.masked(text) != text

    def masked(self, text: str, style: Style = "plain") -> str:
        """Never longer than it was, since any text may be at its limit."""

        def mask(found: re.Match[str]) -> str:
            for number, own in enumerate(self._each):
                if own.fullmatch(found[0]):
                    return self._mask(found[0], number, style)
            return found[0]

        return self._all.sub(mask, text)

    def _mask(self, word: str, number: int, style: Style) -> str:
        if style == "plain":
            long = len(self._names[number]) >= 4 and not self._any.search("Anon")
            return "Anon" if long else self._letters[0]
        kept = int(style == "initial" and len(word) > 2)
        stem = word.rstrip("sS") if len(word.rstrip("sS")) > 1 else word
        letter = self._letters[number % len(self._letters)]
        return stem[:kept] + re.sub(r"[^\s'-]", letter, stem[kept:]) + word[len(stem) :]


def _pattern(name: str) -> str:
    name = name.strip()
    if len(name) == 1 and name.isascii():
        return rf"\A{re.escape(name)}\Z"  # Or every "a" and "I" would go.
    apart = unicodedata.normalize("NFKD", name)
    spellings = {name, name.upper(), apart, unicodedata.normalize("NFKC", name)}
    spellings.add(re.sub(f"[{_MARKS}]", "", apart) or name)
    # Typed answers seldom have the emoji that a name is decorated with.
    if len(bare := re.sub(rf"^\W+|[^\w{_MARKS}]+$", "", name)) > 1:
        spellings.add(bare)
    in_order = sorted(spellings, key=lambda one: (-len(one), one))
    return "|".join(_as_a_word(one) for one in in_order if one.strip()) or "(?!)"


def _as_a_word(text: str) -> str:
    first, last = (one.isalnum() and not _UNSPACED.match(one) for one in (text[0], text[-1]))
    return _BEGINS * first + r"\s+".join(map(re.escape, text.split())) + _ENDS * last


def texts_in(value: Any) -> Iterator[str]:
    """Of a value from JSON, without its keys."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from texts_in(part)


def with_texts(value: Any, change: Any) -> Any:
    """A value from JSON with `change` made to each text, but for keys and tags."""
    if isinstance(value, dict):
        return {
            key: one if key == "type" else with_texts(one, change) for key, one in value.items()
        }
    if isinstance(value, list):
        return [with_texts(one, change) for one in value]
    return change(value) if isinstance(value, str) else value
