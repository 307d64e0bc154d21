"""The table sizes, line-ups and house rules at which a script is played."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec.inspect
from msgspec.structs import replace

from ..kit.script import Script, Sides, sides_of
from ..run.runner import Setting
from .options import house_rules, table_sizes

_EVERY_SIZE_TO = 12


def setting_for(script: Script, sides: Sides) -> Setting:
    crowd = script.crowd_from is not None and sum(map(len, sides)) >= script.crowd_from
    return Setting(script, sides, crowd)


def telling_settings(script: Script) -> Iterator[Setting]:
    """Enough of them to find the bounds of its things."""
    for teams in script.teams:
        sizes = table_sizes(type(script), teams)
        for size in sizes:
            if size <= _EVERY_SIZE_TO or size in (script.crowd_from, sizes[-1]):
                ends = size in (sizes[0], sizes[-1])
                for ruled in _extremes(script) if ends else [script]:
                    yield setting_for(ruled, sides_of(teams, size))


def has_features_for(script: Script, name: str) -> bool:
    """Whether that field is a house rule, and within what `telling_settings` has tried."""
    rule = next((one for one in house_rules(type(script)) if one.name == name), None)
    if rule is None:
        return False
    value, tried = (
        getattr(script, name),
        [rule.default, *_ends(msgspec.inspect.type_info(rule.type))],
    )
    if all(type(one) in (int, float) for one in (value, *tried)):
        return bool(min(tried) <= value <= max(tried))
    return value in tried


def _extremes(script: Script) -> Iterator[Script]:
    """With each house rule at each of its ends, and then with all at their highest."""
    yield script
    highest = {}
    for field in house_rules(type(script)):
        for value in _ends(msgspec.inspect.type_info(field.type)):
            highest[field.name] = value
            yield replace(script, **{field.name: value})
    if len(highest) > 1:
        yield replace(script, **highest)


def _ends(kind: Any) -> Sequence[Any]:
    match kind:
        case msgspec.inspect.Metadata():
            return _ends(kind.type)
        case msgspec.inspect.IntType() | msgspec.inspect.FloatType():
            return [end for end in (kind.ge, kind.le) if end is not None]
        case msgspec.inspect.BoolType():
            return False, True
        case msgspec.inspect.LiteralType():
            return kind.values
    return ()
