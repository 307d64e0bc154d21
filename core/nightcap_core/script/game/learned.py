"""`learned`, for any script: the policy that it ships wherever that fits, and else `hard`."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from importlib.resources.abc import Traversable
from itertools import starmap
from typing import Any, TypeAlias

from msgspec.structs import fields, replace

from nightcap_core.choices import Thought
from nightcap_core.game import LEARNED, Homie
from nightcap_core.homie_answers import Batched, Question
from nightcap_core.learning.masked_policy import PolicyAnswer, fits
from nightcap_core.learning.policy import Policy
from nightcap_core.messages import SeatPrompt
from nightcap_core.refusal import Illegal, Refusal
from nightcap_core.text import quoted

from ..features.observer import Reading
from ..kit.asking import Asking
from ..kit.script import Script
from ..memo import exact, kept
from ..run.runner import Setting
from .encoding import ScriptEncoding
from .messages import ScriptTable
from .settings import has_features_for

FALLBACK = "hard"
NAMES = "Galaxy", "Mosaic", "Helles", "Nelson", "Gose", "Azacca", "Kolsch"

Played: TypeAlias = Callable[[Any], tuple[Script, ScriptTable] | None]
"""From a game's table, the script that is being played, and the table as that script's own."""
Answers: TypeAlias = Callable[[Sequence[Question]], Iterable[Any]]


def named_file(kind: type[Script]) -> Traversable | None:
    """A subclass may play otherwise, so it does not inherit one."""
    file: Traversable | None = vars(kind).get("learned")
    return file


def shipped_file(kind: type[Script]) -> Traversable | None:
    """A script must load before its file is there, or it could never be trained."""
    file = named_file(kind)
    return file if file is not None and file.is_file() else None


def shipped_policy(kind: type[Script]) -> Policy | None:
    """Raises `Illegal` for a file that does not fit the script."""
    file: Any = shipped_file(kind)
    found = file and _read(kind, file)
    if isinstance(found, str):
        raise Illegal("bad_policy", found)
    return found.policy if found else None


def other_numbers(script: Script) -> list[str]:
    """The fields for whose values here its policy was not made."""
    return [name for name in _changed(script) if not has_features_for(script, name)]


def is_trained(script: Script) -> bool:
    """Without reading the file."""
    return shipped_file(type(script)) is not None and not other_numbers(script)


_players: dict[tuple[type[Script], Traversable, bytes], PolicyAnswer | None] = {}


def player_of(setting: Setting) -> PolicyAnswer | None:
    """It takes the script's own table. Without a rival there is no win, which is all it knows."""
    script = setting.script
    file: Any = named_file(kind := type(script))
    if file is None or len(setting.sides) < 2:
        return None
    if (key := (kind, file, exact(script))) in _players:
        return _players[key]
    found = _read(kind, file) if is_trained(script) else None
    return kept(_players, key, None if isinstance(found, str) else found)


def learned_homie(
    hard: Homie,
    character: str,
    played: Played,
    glance: Callable[[Any, int], Any] | None = None,
    elsewhere: Answers | None = None,
) -> Homie:
    """`elsewhere` gets all the questions that no script's policy takes. By default, `hard` does."""
    answers = partial(_answers, played, elsewhere or partial(starmap, hard.answer))
    weigh = partial(_weigh, played, hard)
    return Homie(Batched(answers, glance, LEARNED), character, NAMES, weigh=weigh)


def _answers(played: Played, elsewhere: Answers, questions: Sequence[Question]) -> list[Any]:
    """Each policy is asked once, for all the seats that wait for it."""
    asked: dict[int, tuple[Answers, dict[int, Question]]] = {}
    for number, (table, prompt, whims) in enumerate(questions):
        player, table = _chooser(played, table, prompt) or (None, table)
        answers = player.answers if player else elsewhere
        asked.setdefault(id(player), (answers, {}))[1][number] = table, prompt, whims
    given: dict[int, Any] = {}
    for answers, own in asked.values():
        given.update(zip(own, answers([*own.values()]), strict=True))
    return [given[number] for number in range(len(questions))]


def _weigh(
    played: Played, hard: Homie, table: Any, prompt: SeatPrompt, whims: bytes
) -> Thought | None:
    """A policy's odds show in its answers."""
    if hard.weigh is None or _chooser(played, table, prompt):
        return None
    return hard.weigh(table, prompt, whims)


def _chooser(played: Played, table: Any, prompt: SeatPrompt) -> tuple[PolicyAnswer, Any] | None:
    if prompt.kind != "pick" or (found := played(table)) is None:
        return None
    script, own = found
    player = player_of(Setting(script, own.sides, own.crowd))
    if player is None or not player.encoding.legal(own, prompt):
        return None
    return player, replace(own, numbers=_changed(script))


def _changed(script: Script) -> dict[str, Any]:
    usual = _usual(type(script))
    return {name: own for name, one in usual.items() if (own := getattr(script, name)) != one}


@cache
def _usual(kind: type[Script]) -> dict[str, Any]:
    script = kind()
    return {one.name: getattr(script, one.name) for one in fields(kind)}


@cache
def _read(kind: type[Script], file: Any) -> PolicyAnswer | str:
    """Or why it is of no use. A lobby shows that, so it holds no path."""
    named, rules = f"{kind.title}'s policy file {quoted(file.name)}", f"{kind.id}/{kind.version}"
    try:
        policy = Policy.from_bytes(file.read_bytes())
        encoding = _Forgiving(kind(), policy.about.variant.get("hints") is not False)
    except OSError as error:
        return f"{named} cannot be read: {error.strerror}."
    except Refusal as refusal:
        return f"{named} does not load. {refusal.detail}"
    if policy.about.rules != rules:
        return f"{named} was trained for {quoted(policy.about.rules)}, not for '{rules}'."
    if not fits(policy, encoding):
        return f"{named} was trained on other features or actions than the script has now."
    return PolicyAnswer(policy, encoding, _never)


def _never(table: Any, prompt: SeatPrompt, whims: bytes) -> Any:
    raise LookupError("Only the game that deals a script knows who stands in for its policy.")


class _Forgiving(ScriptEncoding):
    """A question with more options than there are actions is left to `hard`, and stops no night."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _Forgiving, self._made_of

    def legal(self, table: ScriptTable, prompt: SeatPrompt) -> Sequence[int]:
        room = prompt.kind == "pick" and prompt.choices
        return super().legal(table, prompt) if room and room[-1].option < len(self.actions) else ()

    def reading(self, state: Any, setting: Setting, seat: int) -> Reading:
        return replace(super().reading(state, setting, seat), legal=self._legal)

    def _legal(self, asking: Asking[Any]) -> Sequence[int]:
        legal = asking.legal
        return legal if legal and legal[-1] < len(self.actions) else ()
