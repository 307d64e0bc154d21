"""Settings as flags and TOML files spell them, read and checked."""

import difflib
import re
from pathlib import Path
from typing import Annotated, Any, Literal, get_type_hints

import click
import msgspec
import rtoml
from msgspec import inspect

from nightcap_cli.failures import Failure
from nightcap_cli.terminal.output import note
from nightcap_core import Refusal
from nightcap_core.learning.recipe import Recipe
from nightcap_core.packs.reading import LONG_KEY, plain_text
from nightcap_core.text import printable, quoted
from nightcap_gym.training.folder import SETTINGS_BEGIN
from nightcap_replays import Unreadable
from nightcap_replays.game_files import named_game
from nightcap_replays.text_files import decoded

MAX_BYTES = 2**20
MAX_SEEDS = 64

_FIELDS = get_type_hints(Recipe, include_extras=True)
_SEED: Any = _FIELDS["seed"]
_TYPES: dict[str, Any] = _FIELDS | {
    "seed": Annotated[list[_SEED], msgspec.Meta(min_length=1, max_length=MAX_SEEDS)],
    "recipe": Literal["equilibrium", "quick", "thorough"],
    "card": str,
    "pile": str,
}
_LISTS = inspect.ListType, inspect.TupleType, inspect.VarTupleType


def given(flags: dict[str, Any]) -> dict[str, Any]:
    """The settings of the flags, over those of their `config`."""
    flags = dict(flags)
    found = _read(flags.pop("config")) if "config" in flags else {}
    if {"steps", "minutes"} <= {*flags} or {"steps", "minutes"} <= {*found}:
        raise click.UsageError("Give --steps or --minutes, not both.")
    for name, value in flags.items():
        try:
            typed = value if name == "game" else _typed(name, value)
        except ValueError as error:
            raise click.BadParameter(printable(str(error)), param_hint=flag_of(name)) from None
        found[name] = found.get(name, {}) | typed if isinstance(typed, dict) else typed
    for length, other in ("steps", "minutes"), ("minutes", "steps"):
        if length in flags or (found.get(length) and other not in flags):
            found[other] = None
    return found


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def _read(file: Path) -> dict[str, Any]:
    with file.open("rb") as opened:
        data = opened.read(MAX_BYTES + 1)
    try:
        if len(data) > MAX_BYTES:
            raise ValueError("it is over 1 MB, so it is no file of settings.")
        text, warning = decoded(data)
        if LONG_KEY.search(text := plain_text(text)):
            raise ValueError("a key has four dots or more.")
        found: dict[str, Any] = {}
        for key, value in rtoml.loads(text).items():
            if (name := key.strip().lower().replace("-", "_")) in found:
                raise ValueError(f"{name} is set twice.")
            found[name] = _setting(name, value, file.parent)
        if not found:
            raise ValueError("it holds no settings.")
        if text.startswith(SETTINGS_BEGIN) and "probing" not in found:
            # It is from before `equilibrium`, whose further settings its run did not have.
            found.setdefault("recipe", "quick")
    except (ValueError, Refusal, Unreadable) as error:
        raise Failure(printable(f"Cannot use {file}: {error}")) from None
    if warning:
        note(f"{file}: {warning}")
    return found


def _setting(name: str, value: Any, folder: Path) -> Any:
    if name not in _TYPES:
        near = difflib.get_close_matches(name, _TYPES, 1)
        advice = f"Did you mean {near[0]}?" if near else "`nightcap train --help` lists them."
        raise ValueError(f"there is no setting {quoted(name)}. {advice}")
    try:
        value = _typed(name, value)
    except ValueError as error:
        raise ValueError(f"in {name}, {error}") from None
    # A file is looked for beside the settings first.
    if name in ("game", "against", "start_from") and "." in value:
        file = re.sub(r"(?<=\.py):\w+$", "", value)
        value = str(folder / value) if (folder / file).is_file() else value
    return named_game(value) if name == "game" else value


def _typed(name: str, value: Any) -> Any:
    """A flag's text is also good in a file."""
    shape = inspect.type_info(_TYPES[name])
    shape = shape.type if isinstance(shape, inspect.Metadata) else shape
    found = value.strip() if isinstance(value, str) else value
    if isinstance(shape, inspect.LiteralType):
        if (found := str(found).lower()) not in shape.values:
            raise ValueError(f"give {' or '.join(map(str, shape.values))}, not {quoted(found)}.")
        return found
    try:
        if isinstance(shape, inspect.DictType) and isinstance(found, str):
            found = msgspec.json.decode(found)
        elif isinstance(shape, _LISTS) and not isinstance(found, list):
            found = [one.strip() for one in str(found).split(",")]
        found = msgspec.convert(found, _TYPES[name], strict=False)
    except msgspec.DecodeError as error:
        wanted = str(error).replace("`", "").replace(" | null", "")
        raise ValueError(f"{quoted(str(value))} will not do. {wanted}.") from None
    if name == "seed" and len(set(found)) < len(found):
        raise ValueError("give different seeds, such as 1,2,3.")
    return found
