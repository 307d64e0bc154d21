"""Making the class of a script's game."""

import inspect
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.resources.abc import Traversable
from operator import attrgetter
from typing import get_args

import msgspec

from nightcap_core.game_parts import file_of
from nightcap_core.refusal import Illegal

from ..kit.script import Script, Teams
from .adapter import ScriptGame
from .lesson import pitch_of
from .options import has_content, options_type, pack_type, question_counter


@cache
def game_of(script: type[Script]) -> type[ScriptGame]:
    """Raises `Illegal` for a script that cannot work."""
    _check(script)
    options = options_type(script)
    members = {
        **{name: getattr(script, name) for name in ("id", "version", "title", "order", "screens")},
        "script": script,
        "source_file": file_of(script),
        "open_hands": script.open_hands,
        "pitch": pitch_of(script),
        "min_seats": min(script.seats),
        "max_seats": max(script.seats),
        "options_type": options,
        "private_options": ("pack",) * has_content(script),
        "own_lasting_options": (
            ("pack", *filter(None, [question_counter(script)])) if has_content(script) else ()
        ),
        "rulebook": script(),
        "homies_fill_in": not script.people_only,
        "people_only": script.people_only,
    }
    game = type(script.__name__, (ScriptGame,), members)
    made = {"game": game, "options": options}
    if has_content(script):
        made["pack"] = pack_type(script)
    # Pickle finds a class by its name, which `__getattr__` below answers to.
    for part, kind in made.items():
        name = f"{part} {script.__module__} {script.__qualname__}".replace(".", "/")
        kind.__module__, kind.__qualname__ = __name__, name
    _MADE[script] = made
    return game


_MADE: dict[type[Script], Mapping[str, type]] = {}


def __getattr__(name: str) -> type:
    if name.count(" ") != 2:
        raise AttributeError(name)
    part, module, script_name = name.replace("/", ".").split(" ")
    script = attrgetter(script_name)(import_module(module))
    game_of(script)
    return _MADE[script][part]


def _check(script: type[Script]) -> None:
    why = None
    if missing := [name for name in ("id", "title", "seats") if not hasattr(script, name)]:
        why = f"it has no {', '.join(missing)}"
    elif fields := [one.name for one in msgspec.structs.fields(script) if one.required]:
        why = f"its field {fields[0]} needs a default"
    elif settings := {*script.__struct_fields__} & {*Script.__annotations__}:
        why = f"its {min(settings)} is a setting of every script, so it takes no annotation"
    elif not isinstance(script.seats, Sequence) or not script.seats:
        why = "its seats must list the table sizes, as in range(3, 9)"
    elif script.play is Script.play or not inspect.iscoroutinefunction(script.play):
        why = "it needs `async def play(self, table)`"
    elif isinstance(script.teams, str) or not {*script.teams} <= {*get_args(Teams)}:
        why = f"its teams must list some of {', '.join(get_args(Teams))}"
    elif isinstance(script.rules, str):
        why = "its rules must be a list of sentences"
    elif not isinstance(script.learned, Traversable | None):
        why = 'its learned must be a path, as in Path(__file__).with_name("learned.safetensors")'
    if why:
        raise Illegal("bad_game", f"{script.__name__} is no usable script: {why}.")
