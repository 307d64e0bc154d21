"""A question without its words, and all that has been worked out for it.

Homies and features read nothing else of a question, and most questions come up again and again.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ..kit.asking import Asking
from ..kit.script import Ask, Script
from ..memo import exact, has_own_key, kept
from ..run.views import bare_ask
from ..sentences import frozen_values
from .odds import tabled

_QUESTIONS_KEPT = 32_768
_SCRIPTS_KEPT = 256
_USES_BEFORE_TABLING = 6
_LOOKED_AT = 256
"""So many of a script's first questions show whether its others can be looked up quickly."""

_from_bytes = int.from_bytes


class Question:
    __slots__ = ("_edges", "_picks", "_uses", "ask", "features", "legal", "script")

    def __init__(self, script: Script, ask: Ask) -> None:
        """`ask` has no wording."""
        self.script, self.ask = script, ask
        every = range(len(ask.options))
        self.legal: Sequence[int] = (
            [at for at in every if at not in ask.barred] if ask.barred else every
        )
        self.features: dict[object, Any] = {}
        """By whoever has worked them out."""
        self._uses = 0
        self._edges: Sequence[int] = ()
        self._picks: Sequence[Any] = ()

    def good(self, whims: bytes) -> Any:
        """What the script's strategy answers with the last eight of a Homie's whims."""
        if edges := self._edges:
            return self._picks[bisect_right(edges, _from_bytes(whims[8:12], "little") % edges[-1])]
        self._uses += 1
        if self._uses == _USES_BEFORE_TABLING and (table := tabled(self.script, self.ask)):
            self._picks, self._edges = table[1], table[0]
        return self.script.strategy(self.ask, whims[8:])


def unworded(ask: Ask) -> Ask:
    return replace(ask, question=(), options=((),) * len(ask.options))


class AboutNeeded(BaseException):
    """The script has read a question's named values. Get the question again, and it has them."""


class _Unread(Mapping[str, Any]):
    """Named values are mostly for the wording. Left out, they make far fewer questions differ."""

    def __init__(self, questions: "Questions") -> None:
        self._questions = questions

    def _read(self, *_: object) -> Any:
        self._questions.need_about()
        raise AboutNeeded

    __getitem__ = __iter__ = __len__ = __getattr__ = __repr__ = __or__ = __ror__ = _read


class Questions:
    """Those of one script, with one set of numbers."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self._known: dict[bytes, Question] = {}
        self._unread: Any = _Unread(self)
        self._to_look_at = _LOOKED_AT
        self._keys_differ, self._changes_them = True, False

    def need_about(self) -> None:
        self._unread = None

    def asked(self, one: Asking[Any]) -> Question:
        """Straight from a run. Whoever has the strategy answer it must expect `AboutNeeded`."""
        unread = self._unread
        about = frozen_values(one.values) if unread is None else None
        legal = None if type(one.legal) is range else one.legal
        try:
            key = exact(
                (
                    one.facts,
                    one.options,
                    legal,
                    about,
                    one.template,
                    one.columns,
                    one.open,
                    one.kind,
                )
            )
        except (OverflowError, RecursionError, TypeError):
            frozen_values(one.facts or {})
            return Question(self._script, bare_ask(one))
        return self._known.get(key) or self._unknown(key, one, unread)

    def shown(self, ask: Ask) -> Question:
        """From a view."""
        bare = unworded(ask)
        try:
            key = exact(bare)
        except OverflowError:
            return Question(self._script, bare)
        return self._known.get(key) or self._add(key, bare)

    def _unknown(self, key: bytes, one: Asking[Any], unread: Any) -> Question:
        if self._to_look_at > 0:
            self._look_at(one)
        elif self._keys_differ and not self._changes_them:
            if has_own_key((one.facts, one.options)):
                return self._add(key, bare_ask(one, unread))
            self._keys_differ = False
            self._known.clear()
        ask = bare_ask(one)
        return Question(self._script, ask) if self._changes_them else self.shown(ask)

    def _look_at(self, one: Asking[Any]) -> None:
        """Members of two enums can have one key, and a strategy can sort or empty its facts."""
        self._script.strategy(tried := bare_ask(one), bytes(8))
        self._changes_them |= tried != bare_ask(one)
        self._keys_differ &= has_own_key((one.facts, one.options, one.values))
        self._to_look_at -= 1

    def _add(self, key: bytes, ask: Ask) -> Question:
        return kept(self._known, key, Question(self._script, ask), _QUESTIONS_KEPT)


_by_script: dict[tuple[type[Script], bytes], Questions] = {}


def questions_of(script: Script) -> Questions:
    key = type(script), exact(script)
    return _by_script.get(key) or kept(_by_script, key, Questions(script), _SCRIPTS_KEPT)
