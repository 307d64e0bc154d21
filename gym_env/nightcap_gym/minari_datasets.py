"""Decisions as a local Minari dataset. It needs the `datasets` extra."""

import shutil
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import gymnasium
import h5py  # noqa: F401 - or Minari misses it only when it writes
import minari
import msgspec
import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.spaces import Box, Discrete
from minari.data_collector import EpisodeBuffer
from minari.dataset.minari_dataset import parse_dataset_id
from minari.dataset.minari_storage import MinariStorage
from minari.namespace import create_namespace, list_local_namespaces
from minari.storage import get_dataset_path

from nightcap_core import Illegal, Night
from nightcap_core.text import quoted
from nightcap_replays.datasets.decisions import Decisions
from nightcap_replays.files import draft_beside

_STEPS = ("actions", "rewards", "terminations", "truncations")
_OF_EPISODE = ("night", "seat", "fork", "win_share")
_NIGHTS_AT_ONCE = 16


def environment(**arguments: Any) -> gymnasium.Env[Any, Any]:
    """Stored datasets name this function, so it must stay here. The registry's names may move."""
    return gymnasium.make("nightcap_gym:Game-v0", **arguments).unwrapped


def _free_path(dataset_id: str) -> Path:
    """Where a new dataset of that id belongs."""
    try:
        parse_dataset_id(dataset_id)
    except (TypeError, ValueError):
        why = f"{quoted(dataset_id)} is no Minari id. Give one such as nightcap/friday-v0."
        raise Illegal("bad_dataset", why) from None
    if (path := Path(get_dataset_path(dataset_id))).exists():
        why = f"{path} is there already. Give another version, or run: minari delete {dataset_id}"
        raise Illegal("dataset_exists", why)
    return path


def write_minari(stream: Iterator[Decisions], dataset_id: str) -> str | None:
    """The dataset appears whole or not at all. Returns why it has no environment, if so."""
    path = _free_path(dataset_id)
    # Minari lists no hidden folder, and fails to measure one whose path is relative.
    draft = draft_beside(get_dataset_path().absolute() / "draft")
    try:
        draft.mkdir()
        why_none = _fill(draft / "data", stream, dataset_id)
        namespace = parse_dataset_id(dataset_id)[0]
        if namespace and namespace not in list_local_namespaces():
            create_namespace(namespace)
        draft.rename(path)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return why_none


def _fill(folder: Path, stream: Iterator[Decisions], dataset_id: str) -> str | None:
    first = next(stream)
    seen = Box(-1, 1, (len(first.encoding.features),), np.float32)
    storage = MinariStorage.new(folder, seen, Discrete(len(first.encoding.actions)))
    table, alike, levels = _table(first.night), True, Counter[str]()
    stream = chain([first], stream)
    while batch := list(islice(stream, _NIGHTS_AT_ONCE)):
        buffers, labels = zip(*chain.from_iterable(map(_episodes, batch)), strict=True)
        storage.update_episodes(buffers)
        storage.update_episode_metadata(labels, [buffer.id for buffer in buffers])
        alike = alike and all(_table(one.night) == table for one in batch)
        levels.update(seat.homie or "" for one in batch for seat in one.night.state.players)
    storage.update_metadata(
        {
            **first.about(),
            "dataset_id": dataset_id,
            "minari_version": minari.__version__,
            "description": f"Nights of {first.night.state.game.title}, an episode for each seat.",
        }
    )
    if not alike:
        return "Its nights differ in their rules, options or number of seats."
    game = first.night.state.game
    level = max([game.autopilot, *game.homies], key=levels.__getitem__)
    table |= {"opponents": [level] * (table.pop("seats") - 1), "variant": dict(first.variant)}
    spec = EnvSpec("Game-v0", f"{__name__}:environment", kwargs=table)
    try:
        gymnasium.make(spec)
    except ValueError as misfit:
        return str(misfit)
    storage.update_metadata({"env_spec": spec.to_json()})
    return None


def _table(night: Night) -> dict[str, Any]:
    """With the options that any spectator saw. An environment has no clock, and so no timer."""
    state, game = night.state, night.state.game
    shown = game.shown_options(state.options)
    # Defaults too, or an encoding's own options would take their place.
    options = {one.encode_name: getattr(shown, one.name) for one in msgspec.structs.fields(shown)}
    for name in "timer", *game.private_options:
        options.pop(name, None)
    return {"game": game.rules, "seats": len(state.seats), "options": msgspec.to_builtins(options)}


def _episodes(night: Decisions) -> Iterator[tuple[EpisodeBuffer, dict[str, Any]]]:
    """Observations and infos have one more entry than steps: that of the end."""
    for number in np.unique(night.columns["episode"]).tolist():
        own = night.columns["episode"] == number
        rows = {name: column[own] for name, column in night.columns.items() if name != "episode"}
        labels = {name: rows.pop(name)[0].item() for name in _OF_EPISODE}
        steps: dict[str, Any] = {name: rows.pop(name) for name in _STEPS}
        seen, mask = night.last_seen(labels["seat"])
        steps["observations"] = np.vstack([rows.pop("observations"), seen])
        infos: dict[str, Any] = {"action_mask": np.vstack([rows.pop("masks"), mask], dtype=np.int8)}
        for name, column in rows.items():
            padded = np.concatenate([column, column[-1:]])
            infos[name] = padded.tolist() if padded.dtype.kind == "U" else padded
        yield EpisodeBuffer(number, infos=infos, **steps), labels
