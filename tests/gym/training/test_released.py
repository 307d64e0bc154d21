import shutil
from pathlib import Path

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from nightcap_core import find_game
from nightcap_core.games.drink_exchange.homies.learned import shipped
from nightcap_gym.drink_exchange.kernel.matches import kernel_shares
from nightcap_gym.drink_exchange.opponents import opponent
from nightcap_gym.training.folder import Folder
from nightcap_gym.training.recipe import RECIPES, Recipe
from nightcap_replays.arena.matches import homies_night

ROOT = Path(__file__).parents[3]
DATA = ROOT / "tests/data/format-1"
PAGE = (ROOT / "docs/researchers/training.md").read_text(encoding="utf-8")


def test_the_first_policy_file_plays_as_it_did():
    homies = {"old": opponent(DATA / "policy.safetensors").homie}
    night = homies_night(find_game("drink-exchange"), ["old"] * 3, "format-1", homies)
    assert [seat.worth for seat in night.view().table.seats] == [18, 12, 17]


@pytest.mark.parametrize("folder", ["format-1", "format-2"])
def test_a_checkpoint_resumes(train, folder):
    shutil.copy(DATA.parent / folder / "checkpoint.safetensors", ".")
    before = Folder.read(Path()).run.policy
    (run,) = train("--resume", ".")
    assert [steps for steps, _ in run["curve"]] == [0, 256, 512, 768, 1024]
    after = opponent(run["policy"]).policy
    for (old, _), (new, _) in zip(before.layers, after.layers, strict=True):
        assert 0 < np.abs(new - old).max() < 0.1


def test_the_yardstick_plays_as_the_released_learned_did():
    homies = {"old": opponent("learned-1").homie}
    night = homies_night(find_game("drink-exchange"), ["old"] * 4, "yardstick", homies)
    assert [seat.worth for seat in night.view().table.seats] == [183, 316, 194, 330]


def test_the_pages_command_is_the_recipe_that_learned_carries():
    recipe = msgspec.convert(shipped().about.training["recipe"], Recipe)
    assert recipe == replace(RECIPES["thorough"], steps=recipe.steps)
    assert f"nightcap train --recipe thorough --steps {recipe.steps} --output" in PAGE


@pytest.mark.parametrize(
    ("row", "rivals"),
    [
        ("1 `hard`", ["hard"]),
        ("3 `hard`", ["hard"] * 3),
        ("7 `hard`", ["hard"] * 7),
        ("`spreader`, `racer` and `planner`", ["spreader", "racer", "planner"]),
    ],
)
def test_learned_is_as_strong_as_the_page_says(row, rivals):
    documented = float(PAGE.split(f"\n| {row} | ")[1].split("%")[0]) / 100
    shares = kernel_shares([*map(opponent, ["learned", *rivals])], range(4000), "test")
    assert shares[:, 0].mean() == pytest.approx(documented, abs=0.025)
