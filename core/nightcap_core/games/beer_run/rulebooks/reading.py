"""Putting a rulebook together from its file, and the words for its cards."""

import tomllib
from collections import ChainMap
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

from ..minigames.kit.script import Minigame
from ..model.cards import MinigameCard
from ..model.rulebook import Rulebook

_FOLDER = files("nightcap_core.games.beer_run")


def read_rulebook(name: str, minigames: Mapping[str, Minigame]) -> Rulebook:
    rules = dict(_read("rulebooks", name))
    items, drunk = _read("words", "items"), _read("words", "drunk_cards")
    rules["items"] = {key: {"id": key, **items[key], **own} for key, own in rules["items"].items()}
    rules["drunk_cards"] = [drunk[key] | own for key, own in rules["drunk_cards"].items()]
    rules["cards"] = {key: card(key, **own) for key, own in rules["cards"].items()}
    return msgspec.structs.replace(msgspec.convert(rules, Rulebook), minigames=minigames)


def card(card_id: str, **rules: object) -> MinigameCard:
    pages = (_read("words", f"{kind}_cards") for kind in ("phone", "table", "house"))
    words = ChainMap(*pages)[card_id]
    return msgspec.convert({"id": card_id, **words, **rules}, MinigameCard)


@cache
def _read(folder: str, name: str) -> dict[str, Any]:
    return tomllib.loads(_FOLDER.joinpath(folder, f"{name}.toml").read_text(encoding="utf-8"))
