"""Policies for a whole Beer Run, from before its encodings grew, read and play as they did."""

import json
from pathlib import Path
from zlib import crc32

import msgspec
import numpy as np
import pytest

from nightcap_core import Homie, find_game
from nightcap_core.learning.policy import Policy
from nightcap_replays.arena.matches import homies_night

DATA = Path(__file__).parents[1] / "data/night-features"
EXPECTED = json.loads((DATA / "expected.json").read_text())


@pytest.mark.parametrize("rules", EXPECTED)
def test_a_policy_for_a_whole_night_reads_and_plays_as_it_did(rules):
    game, seen = find_game(rules), []
    policy = Policy.from_bytes((DATA / f"{rules.replace('/', '-')}.safetensors").read_bytes())
    encoding, homie = game.policy_encoding(policy), game.policy_homie(policy)

    def reading(table, prompt, whims):
        seen.append(encoding.observe(table, prompt.seat, prompt))
        seen.append(encoding.observe(table, (prompt.seat + 1) % 4, None))
        return homie.answer(table, prompt, whims)

    for player in Homie(reading), homie:
        night = homies_night(game, ["old"] * 5, "sample", {"old": player}, options=encoding.options)
        commands = [record.command for record in night.records if record.prompt]
        assert crc32(msgspec.json.encode(commands)) == EXPECTED[rules]["commands"]
    values = np.concatenate(seen)
    read = values @ np.cos(np.arange(values.size))
    assert read == pytest.approx(EXPECTED[rules]["read"], abs=1e-3)
