"""Putting a rulebook together from its file, and the words for its cards."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import msgspec

from ..minigames.kit.script import Minigame
from ..model.rulebook import Rulebook

_FOLDER = files("nightcap_core.games.beer_run")


def read_rulebook(name: str, minigames: Mapping[str, Minigame]) -> Rulebook:
    rules = _read("rulebooks", name)
    for part, pages in {
        "cards": ("phone_cards", "table_cards", "house_cards"),
        "items": ("items",),
    }.items():
        words = {key: own for page in pages for key, own in _read("words", page).items()}
        rules[part] = {key: {"id": key, **words[key], **own} for key, own in rules[part].items()}
    words = _read("words", "drunk_cards")
    rules["drunk_cards"] = [words[key] | own for key, own in rules["drunk_cards"].items()]
    return msgspec.structs.replace(msgspec.convert(rules, Rulebook), minigames=minigames)


def _read(folder: str, name: str) -> dict[str, Any]:
    return tomllib.loads(_FOLDER.joinpath(folder, f"{name}.toml").read_text(encoding="utf-8"))
