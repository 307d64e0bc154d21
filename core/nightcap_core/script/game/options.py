"""What a host can set for a script: its house rules, the timer, the teams and their questions."""

from collections.abc import Mapping, Sequence
from functools import cache
from types import GenericAlias
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, defstruct

from nightcap_core.messages import Message
from nightcap_core.packs.reading import check_texts
from nightcap_core.packs.sheets import MAX_QUESTIONS

from ..kit.content import as_whole, kind_of
from ..kit.script import Script, Teams, sides_of

MAX_HEARD = 2000

Seconds = Annotated[int, Meta(ge=5, le=600, description="Seconds to answer")]
Heard = Annotated[tuple[Annotated[int, Meta(ge=0, lt=2**32)], ...], Meta(max_length=MAX_HEARD)]


class Question(Message, frozen=True):
    """In a pack, for a script whose questions are plain texts."""

    text: Annotated[str, Meta(min_length=1, max_length=300)]


class _Pack(Message, frozen=True):
    def __post_init__(self: Any) -> None:
        check_texts("The name", self.name)
        for number, question in enumerate(self.question, 1):
            check_texts(f"[[question]] number {number}", *_texts(msgspec.to_builtins(question)))


def _texts(value: Any) -> list[str]:
    parts = value.values() if isinstance(value, dict) else value
    if isinstance(value, dict | list | tuple):
        return [text for part in parts for text in _texts(part)]
    return [value] if isinstance(value, str) and value else []


@cache
def house_rules(script: type[Script]) -> list[msgspec.structs.FieldInfo]:
    return [
        field
        for field in msgspec.structs.fields(script)
        for mark in getattr(field.type, "__metadata__", ())
        if isinstance(mark, Meta) and mark.extra and mark.extra.get("house_rule")
    ]


def options_type(script: type[Script]) -> Any:
    fields: list[Any] = [(one.name, one.type, one.default) for one in house_rules(script)]
    fields.append(("timer", Annotated[Seconds | None, Meta(description="Timer")], script.timer))
    if len(teams := tuple(script.teams)) > 1:
        kind: Any = Literal[teams]
        # Where the first line-up does not fit every table, the table's size chooses one.
        usual = teams[0] if {*script.seats} <= {*table_sizes(script, teams[0])} else None
        kind = kind if usual else kind | None
        fields.append(("teams", Annotated[kind, Meta(description="Teams")], usual))
    if has_content(script):
        fields += [("pack", pack_type(script) | None, None), ("heard", Heard, ())]
    return defstruct(f"{script.__name__}Options", fields, bases=(Message,), frozen=True)


def has_content(script: type[Script]) -> bool:
    """Without reading its file."""
    return not isinstance(script.content, tuple | list) or bool(script.content)


@cache
def pack_type(script: type[Script]) -> Any:
    kind = kind_of(script.content)
    listed = GenericAlias(tuple, (Question if kind is str else kind, ...))
    questions: Any = Annotated[listed, Meta(max_length=MAX_QUESTIONS)]
    name = Annotated[str, Meta(max_length=60)]
    fields: list[Any] = [("name", name, "House pack"), ("question", questions, ())]
    return defstruct(f"{script.__name__}Pack", fields, bases=(_Pack,), frozen=True)


@cache
def question_counter(script: type[Script]) -> str | None:
    """The house rule that is the number of questions in a game, if there is one."""
    for rule in [one for one in house_rules(script) if type(one.default) is int]:
        games = {count: script(**{rule.name: count}) for count in (rule.default, rule.default + 1)}
        if all(one.questions_needed(min(script.seats), False) == n for n, one in games.items()):
            return rule.name
    return None


def questions_of(script: type[Script], options: Any) -> list[Any]:
    """Those of the host's pack."""
    listed = options.pack.question if getattr(options, "pack", None) else ()
    own = [one.text if isinstance(one, Question) else one for one in listed]
    return [*map(as_whole, own)] if script.frame else own


def teams_of(script: type[Script], options: Any, players: int | None = None) -> Teams:
    """The host's choice, or else the first line-up that takes so many."""
    fitting = (one for one in script.teams if players in table_sizes(script, one))
    teams: Teams = getattr(options, "teams", None) or next(fitting, next(iter(script.teams)))
    return teams


def table_sizes(script: type[Script], teams: Teams) -> Sequence[int]:
    sizes = script.teams[teams] if isinstance(script.teams, Mapping) else script.seats
    return [size for size in sizes if teams == "alone" or len(sides_of(teams, size)) > 1]
