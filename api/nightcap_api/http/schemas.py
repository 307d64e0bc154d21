"""The JSON schemas of the API's bodies. Fields that hold any game's types get their unions here."""

import inspect
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from nightcap_api.http.errors import Problem
from nightcap_api.messages import GameRecord
from nightcap_core.game import AnyGame
from nightcap_core.records.commands import SENT
from nightcap_core.reviews.findings import Moment
from nightcap_core.text import MAX_NAME, MAX_SEED
from nightcap_replays.guest_record import tally_names

Json = dict[str, Any]

_PLACE = "#/components/schemas/"
_NULL: Json = {"type": "null"}


def ref(kind: type) -> Json:
    return {"$ref": _PLACE + kind.__name__}


def components(named: Sequence[type], games: Sequence[AnyGame]) -> Json:
    _, schemas = _described([*named, *SENT, Problem, GameRecord, Moment], "")
    schemas["Command"] = {}
    refs: dict[Any, Json] = {kind: ref(kind) for kind in (*SENT, Moment)}
    for game in games:
        refs = _add(game, schemas) | refs

    def any_of(kinds: Iterable[type], *more: Json) -> Json:
        found = [*(refs[kind] for kind in dict.fromkeys(kinds)), *more]
        return {"anyOf": found} if found[1:] else next(iter(found), {})

    commands: list[Any] = [
        *dict.fromkeys(kind for game in games for kind in game.command_types),
        *SENT,
    ]
    by_tag = {kind.__struct_config__.tag: refs[kind]["$ref"] for kind in commands}
    # Two games may use one tag, and then no discriminator can tell their commands apart.
    schemas["Command"] = any_of(commands)
    if len(by_tag) == len(commands):
        discriminator = {"propertyName": "type", "mapping": by_tag}
        schemas["Command"] = {"oneOf": any_of(commands)["anyOf"], "discriminator": discriminator}
    command, options = {"$ref": f"{_PLACE}Command"}, any_of(game.options_type for game in games)
    option_types = _fullest_first(game.options_type for game in games)
    reviewers = [game.reviewer for game in games if game.reviewer]
    turning_points: list[type] = [Moment, *(one.turning_point_type for one in reviewers)]
    names = dict.fromkeys(name for game in games for name in (game.id, game.rules))
    name = {"type": "string", "minLength": 1, "maxLength": MAX_NAME}
    tally = {"anyOf": [{"type": "number"}, _NULL], "default": None}
    for (owner, field), schema in {
        ("SendCommand", "command"): command,
        ("SeatPrompt", "choices"): _array(command),
        ("View", "options"): {"anyOf": [_shown(refs[kind], schemas) for kind in option_types]},
        ("View", "table"): any_of(_fullest_first(game.table_type for game in games), _NULL),
        ("Review", "rounds"): _array(any_of(one.round_type for one in reviewers)),
        ("Review", "totals"): _array(any_of(one.total_type for one in reviewers)),
        ("Review", "turning_point"): any_of(turning_points, _NULL),
        ("OpenNight", "game"): {"type": "string", "examples": list(names)},
        ("OpenRoom", "game"): {"type": "string", "examples": list(names)},
        ("OpenRoom", "options"): options,
        ("OpenNight", "name"): name,
        ("OpenNight", "options"): options,
        ("OpenNight", "seed"): {"type": ["string", "null"], "minLength": 1, "maxLength": MAX_SEED},
        ("TakeSeat", "name"): name,
        ("GuestRecord", "games"): _array(ref(GameRecord)),
        **{("GameRecord", tally_name): tally for tally_name in tally_names()},
    }.items():
        schemas[owner]["properties"][field] = schema
    return schemas


def _fullest_first(kinds: Iterable[Any]) -> list[Any]:
    """A generated client takes the first schema whose required fields are all there."""
    return sorted(dict.fromkeys(kinds), key=lambda kind: -len(kind.__struct_fields__))


def _shown(options: Json, schemas: Json) -> Json:
    """A view has every option, where a request may leave any out."""
    name = options["$ref"].removeprefix(_PLACE)
    every = list(schemas[name]["properties"])
    schemas[f"Shown{name}"] = schemas[name] | {"title": f"Shown{name}", "required": every}
    return {"$ref": f"{_PLACE}Shown{name}"}


def _add(game: AnyGame, schemas: Json) -> dict[Any, Json]:
    """If one of a game's names is taken, all begin with its id and version: `MyGame1Bid`."""
    kinds = [game.options_type, game.table_type, *game.command_types]
    if (reviewer := game.reviewer) is not None:
        kinds += [reviewer.round_type, reviewer.total_type, reviewer.turning_point_type]
    refs, own = _described(kinds, "")
    if any(schemas.get(name, schema) != schema for name, schema in own.items()):
        refs, own = _described(kinds, re.sub(r"[\W_]", "", game.rules.title()))
    schemas |= own
    return dict(zip(kinds, refs, strict=True))


def _described(kinds: Sequence[Any], prefix: str) -> tuple[Sequence[Json], Json]:
    refs, schemas = msgspec.json.schema_components(kinds, ref_template=f"{_PLACE}{prefix}{{name}}")
    schemas = json.loads(msgspec.json.encode(schemas), object_hook=_for_generators)
    for name, schema in schemas.items():
        # Generators name their classes by it.
        schema["title"] = prefix + name
        if "description" in schema:
            schema["description"] = inspect.cleandoc(schema["description"])
    return refs, {prefix + name: schema for name, schema in schemas.items()}


def _for_generators(schema: Json) -> Json:
    """They reject an array with nothing about its items, and `items: false` after a fixed tuple."""
    if schema.get("items") is False:
        del schema["items"]
    if schema.get("type") == "array" and "prefixItems" not in schema:
        schema.setdefault("items", {})
    return schema


def _array(items: Json) -> Json:
    return {"type": "array", "items": items}
