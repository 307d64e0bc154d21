import pytest

from nightcap_gym.beer_run import MINI_FEATURES, own_features
from tests.gym.episodes import made


def test_a_cards_own_features_have_names():
    rules = made("BeerRunMini-v0").task.game.rulebook
    options = {"piles": ["one-vs-one"], "removed": [*{*rules.cards} - {"flip-a-war"}]}
    env = made("BeerRunMini-v0", options=options)
    own = env.reset(seed=0)[0][MINI_FEATURES.index("script.own0") :]
    named = dict(zip(own_features("flip-a-war"), own, strict=False))
    steps = [one for name, one in named.items() if name.startswith("thing.prize>=")]
    assert steps.count(1) == env.view().table.minigame.scene.known["prize"]
    with pytest.raises(ValueError, match="none of the cards"):
        own_features("snap")
