"""Policies for a whole Beer Run, from before its encodings grew, read and play as they did."""

import json
import shutil
from pathlib import Path
from zlib import crc32

import msgspec
import numpy as np
import pytest

from nightcap_core import Homie, find_game
from nightcap_core.learning.masked_policy import fits
from nightcap_core.learning.policy import Policy
from nightcap_gym.training.folder import Folder
from nightcap_gym.training.trainer import rollouts
from nightcap_replays.arena.matches import homies_night

DATA = Path(__file__).parents[1] / "data/night-features"
EXPECTED = json.loads((DATA / "expected.json").read_text())


def sample(rules):
    return Policy.from_bytes((DATA / f"{rules.replace('/', '-')}.safetensors").read_bytes())


@pytest.mark.parametrize("rules", EXPECTED)
def test_a_policy_for_a_whole_night_reads_and_plays_as_it_did(rules):
    game, policy, seen = find_game(rules), sample(rules), []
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


@pytest.mark.parametrize("rules", EXPECTED)
def test_a_model_from_elsewhere_can_ask_for_those_features_which_still_come_first(rules):
    game = find_game(rules)
    released = game.encoding(released=True)
    assert fits(sample(rules), released)
    assert game.encoding().features[: len(released.features)] == released.features


@pytest.mark.slow
def test_a_checkpoint_trains_on_with_those_features(tmp_path):
    shutil.copy(DATA / "checkpoint.safetensors", tmp_path)
    stopped = Folder.read(tmp_path).run
    *_, done = rollouts(stopped)
    assert 0 < stopped.progress.part < done.progress.part == 1
    assert fits(done.policy, find_game("beer-run-mini").encoding(released=True))
