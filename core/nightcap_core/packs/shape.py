"""What a game's questions are made of, as their type says."""

from functools import cache

from msgspec import Struct, inspect

from .advice import fields_of, kinds_of

ANSWER, OPTION, GAME = "answer", "option", "game"
_WRONG = "wrong", "decoys"


class Field(Struct, frozen=True):
    name: str
    required: bool
    many: bool
    choices: tuple[str, ...]


class Shape(Struct, frozen=True):
    text: str
    """The name of the field that players are shown."""
    others: dict[str, Field]
    games: tuple[str, ...]
    """If each question names the minigame that it is for, those that it can name."""

    @property
    def needed(self) -> list[Field]:
        return [one for one in self.others.values() if one.required]

    @property
    def wrong(self) -> str | None:
        """The list of false answers that goes with an `answer`."""
        lists = [one.name for one in self.others.values() if one.many and one.name in _WRONG]
        return lists[0] if lists and ANSWER in self.others else None

    def is_many(self, role: str) -> bool:
        return role == OPTION or (role in self.others and self.others[role].many)

    @property
    def roles(self) -> tuple[str, ...]:
        return self.text, *self.others, *[OPTION] * bool(self.wrong), *[GAME] * bool(self.games)


@cache
def shape_of(pack: type[Struct], fixed: tuple[str, ...]) -> Shape:
    """Of the pack's list `question`, without the `fixed` fields, which no sheet sets."""
    (listed,) = [one for one in fields_of(inspect.type_info(pack)) if one.name == "question"]
    fields = {}
    for one in fields_of(listed.type):
        kinds = [*kinds_of(one.type)]
        many = isinstance(kinds[0], inspect.CollectionType)
        choices = tuple(map(str, getattr(kinds[-1], "values", ())))
        if one.name not in fixed:
            fields[one.encode_name] = Field(one.encode_name, one.required, many, choices)
    games = fields.pop(GAME).choices if GAME in fields and fields[GAME].choices else ()
    return Shape(fields.pop(next(iter(fields))).name, fields, games)
