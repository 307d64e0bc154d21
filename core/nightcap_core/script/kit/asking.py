"""What a script awaits."""

from collections.abc import Awaitable, Callable, Generator, Iterable, Mapping, Sequence
from functools import lru_cache
from types import coroutine
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ..drawings import Strokes
from ..sentences import Sentence, frozen

T = TypeVar("T", covariant=True)

UNSET: Any = object()
PASS = "Pass"

Label: TypeAlias = str | Callable[[Any], Any] | Mapping[Any, Any] | None
"""A template that can name `{option}`, or else each option's text, sentence or player."""
Answer: TypeAlias = int | str | Strokes | None
"""An option's index, a typed text, a drawing, or None from someone who has not answered."""
AnswerKind: TypeAlias = Literal["pick", "say", "sketch"]
"""The command that answers a question."""


class Asking(Struct, Generic[T], eq=False):
    """A question to one player, who alone sees it. Await it, or hand it to `together`."""

    who: Any
    template: str
    values: dict[str, Any]
    options: Sequence[Any]
    legal: Sequence[int]
    """The indices of the options that may be chosen."""
    label: Label = None
    facts: dict[str, Any] | None = None
    secret: bool = False
    default: Any = UNSET
    seconds: int | None = None
    columns: int = 0
    open: bool = False
    kind: AnswerKind = "pick"

    @property
    def typed(self) -> bool:
        return self.kind == "say"

    def __await__(self) -> Generator[Any, Any, T]:
        answer: T = (yield {self.who: self})[self.who]
        return answer

    def labelled(self, option: Any) -> Sentence:
        label = self.label
        if label is not None:
            if isinstance(label, str):
                return Sentence(label, {**self.values, "option": frozen(option)})
            option = label(option) if callable(label) else label.get(option, option)
        kind = type(option)
        if kind is int or kind is str or kind is bool:
            return _plain_label(option)
        return option if kind is Sentence else Sentence("{option}", {"option": frozen(option)})


@lru_cache(4096, typed=True)
def _plain_label(option: int | str) -> Sentence:
    return Sentence(("No", "Yes")[option] if type(option) is bool else str(option), {})


Asks: TypeAlias = dict[Any, Asking[Any]]
"""One step of a script: who is asked what."""


class Race(Asks):
    """Each asking's last option is to pass. The first other answer ends the step."""


def race_of(askings: Iterable[Asking[Any]]) -> Race:
    asks = Race()
    for one in askings:
        last = len(one.options)
        asks[one.who] = replace(one, options=(*one.options, PASS), legal=[*one.legal, last])
    return asks


class Vote(Asks):
    """Everyone has the same options, which lie on the table."""

    right: Any = UNSET
    own: Mapping[Any, Any]


@coroutine
def _step(asks: Asks) -> Generator[Any, Any, Any]:
    return (yield asks)


step: Callable[[Asks], Awaitable[Any]] = _step
