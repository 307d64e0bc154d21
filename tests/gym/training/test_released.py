import shutil
from pathlib import Path

import msgspec
import numpy as np
import pytest
import safetensors.numpy
from msgspec.structs import replace

from nightcap_core import find_game
from nightcap_core.games.drink_exchange.features import critic
from nightcap_core.games.drink_exchange.features.afterstates import Afterstates
from nightcap_core.games.drink_exchange.features.by_drink import by_drink_observation
from nightcap_core.games.drink_exchange.homies.learned import shipped
from nightcap_core.games.drink_exchange.traders.position import Positions
from nightcap_core.learning.policy import Policy
from nightcap_core.learning.recipe import Recipe
from nightcap_gym.drink_exchange.kernel.matches import kernel_shares
from nightcap_gym.drink_exchange.opponents import opponent
from nightcap_gym.training.checkpoint import upgraded
from nightcap_gym.training.folder import Folder
from nightcap_gym.training.trainer import recipe_for
from nightcap_replays.arena.matches import homies_night
from tests.core.drink_exchange.positions import extreme_positions

ROOT = Path(__file__).parents[3]
DATA = ROOT / "tests/data"
PAGE = (ROOT / "docs/researchers/training.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("folder", "worths"), [("format-1", [18, 12, 17]), ("format-3", [84, 69, 39])]
)
def test_a_policy_file_plays_as_it_did(folder, worths):
    homies = {
        "old": opponent(
            Policy.from_bytes((DATA / folder / "policy.safetensors").read_bytes())
        ).homie
    }
    night = homies_night(find_game("drink-exchange"), ["old"] * 3, folder, homies)
    assert [seat.worth for seat in night.view().table.seats] == worths


def test_a_pooled_policy_gets_the_features_that_it_was_trained_on():
    expected = safetensors.numpy.load_file(DATA / "format-3/features.safetensors")
    for name, seen in pooled_features().items():
        np.testing.assert_allclose(seen, expected.pop(name), rtol=1e-4, atol=1e-4, err_msg=name)
    assert not expected


def pooled_features():
    features = {}
    for number, at in enumerate(extreme_positions(12)):
        known = Positions.of([at := at._replace(round=min(at.round, 7))])
        books = np.array([at.prices]), np.array([at.coins]), np.array([at.stock])
        own, common = critic.features(Afterstates(known, *books, np.ones((1, at.seats))))
        seen = {"actor": by_drink_observation(at)[None], "seats": own, "table": common}
        features |= {f"{number}/{part}": np.ascontiguousarray(one) for part, one in seen.items()}
    return features


@pytest.mark.parametrize("folder", ["format-1", "format-2", "format-3"])
def test_a_checkpoint_resumes(train, folder):
    shutil.copy(DATA / folder / "checkpoint.safetensors", ".")
    before = Folder.read(Path()).run.policy
    (run,) = train("--resume", ".")
    assert [steps for steps, _ in run["curve"]][:3] == [0, 256, 512]
    assert 1024 <= run["steps"] < 1400
    after = Policy.from_bytes(Path(run["policy"]).read_bytes())
    for (old, _), (new, _) in zip(before.layers, after.layers, strict=True):
        assert 0 < np.abs(new - old).max() < 0.2


def test_the_yardstick_plays_as_the_released_learned_did():
    homies = {"old": opponent("learned-1").homie}
    night = homies_night(find_game("drink-exchange"), ["old"] * 4, "yardstick", homies)
    assert [seat.worth for seat in night.view().table.seats] == [183, 316, 194, 330]


def test_the_pages_command_is_the_recipe_that_learned_carries():
    recipe = msgspec.convert(upgraded(shipped().about.training["recipe"]), Recipe)
    assert recipe == replace(recipe_for(recipe.game, "thorough"), steps=recipe.steps, extra={})
    assert f"nightcap train --recipe thorough --steps {recipe.steps} --output" in PAGE


@pytest.mark.parametrize(
    ("rivals", "share"),
    [
        (["hard"], 0.787),
        (["hard"] * 3, 0.472),
        (["learned-1"] * 3, 0.336),
        (["hard"] * 7, 0.366),
        (["spreader", "racer", "planner"], 0.529),
    ],
)
def test_learned_keeps_its_strength(rivals, share):
    shares = kernel_shares([*map(opponent, ["learned", *rivals])], range(4000), "test")
    assert shares[:, 0].mean() == pytest.approx(share, abs=0.025)
