"""A stored night of each version of each script verifies: its luck, timers, points and places."""

from pathlib import Path

import pytest

from nightcap_core.registry import all_games
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_replays import read_log, verify

DATA = Path(__file__).parents[1] / "data"
EVERY_VERSION = [game for game in all_games() if isinstance(game, ScriptGame)]


@pytest.mark.parametrize("game", EVERY_VERSION, ids=lambda game: game.rules)
def test_a_sample_verifies(game):
    night = read_log(DATA / f"scripts-{game.version}/{game.id}.jsonl")
    verify(night)
    assert night.view().table.places == night.records[-1].events[-2].places
