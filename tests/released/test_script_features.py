"""A policy file for a script is good only while the script's features stay as they are."""

import json
from pathlib import Path
from zlib import crc32

import numpy as np
import pytest

import nightcap_core as nc
from nightcap_core.learning.policy import Policy
from nightcap_core.script.game.messages import Say, Sketch
from nightcap_core.script.game.options import table_sizes
from nightcap_replays.arena.matches import homies_night
from tests.core.script.tables import SHIPPED, answered, begun

DATA = Path(__file__).parents[1] / "data/script-features"
_STEPS = 40


def fingerprint(game):
    """A checksum of the names, and a weighted sum of what is read at the start of one game."""
    encoding, teams = game.encoding(), next(iter(game.script.teams))
    players = min(table_sizes(game.script, teams), key=lambda size: abs(size - 4))
    # More questions may be added, so the ones that are dealt must make no difference.
    plain = game.encoding(hints=not game.script.content)
    state, seen = begun(game, players, "fingerprint"), []
    while (prompts := game.prompts(state)) and len(seen) < (1 if game.script.content else _STEPS):
        free = Sketch(()) if prompts[0].kind == "sketch" else Say("lime")
        (seat,), choices = prompts[0].seats, prompts[0].choices or [free]
        seen.append(plain.observe(game.view(state, (seat,)), seat, None))
        state = answered(game, state, prompts[0], choices[len(seen) % len(choices)])
    values = np.concatenate(seen)
    names = "\n".join([*encoding.features, *encoding.actions])
    return [crc32(names.encode()), round(float(values @ np.cos(np.arange(values.size))), 4)]


EXPECTED = {
    rules: one
    for file in sorted(DATA.glob("fingerprints*.json"))
    for rules, one in json.loads(file.read_text()).items()
}


@pytest.mark.parametrize("rules", EXPECTED)
def test_a_script_has_the_features_that_policies_were_trained_on(rules):
    assert fingerprint(nc.find_game(rules)) == pytest.approx(EXPECTED[rules], abs=1e-3)


def test_every_script_that_ships_is_held():
    assert {game.rules for game in SHIPPED} <= {*EXPECTED}


def test_a_policy_for_mia_plays_as_it_did():
    game = nc.find_game("mia/1")
    homie = game.policy_homie(Policy.from_bytes((DATA / "mia.safetensors").read_bytes()))
    night = homies_night(game, ["old"] * 3, "sample", {"old": homie}, options={"lives": 1})
    picks = [one.command.option for one in night.records if (one.prompt or "").startswith("pick")]
    assert picks == [7, 0, 13, 1, 13, 1]
