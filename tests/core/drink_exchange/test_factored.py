"""The factored actions, and the observation and the draws of a policy that uses them."""

import numpy as np
import pytest
from msgspec.structs import replace

from nightcap_core import Night, Place, find_game
from nightcap_core.games.drink_exchange.features.by_drink import (
    BOUND,
    BY_DRINK_FEATURES,
    by_drink_observation,
)
from nightcap_core.games.drink_exchange.features.factored import CHOICES, PARTS
from nightcap_core.games.drink_exchange.homies import learned
from nightcap_core.games.drink_exchange.homies.factored_policy import order_of
from nightcap_core.games.drink_exchange.homies.levels import policy_homie
from nightcap_core.games.drink_exchange.rules.constants import DRINKS
from tests.core.drink_exchange.positions import at_table, extreme_positions

AT = at_table([150] * 4, [[10, 0, 0, 0, 25]] * 4)
EXTREMES = list(extreme_positions(300))


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({}, [0, 0, 0, 0, 0]),
        ({"wine": "all"}, [0, 15, 0, 0, 0]),
        ({"wine": "all", "beer": "sell_all", "soda": "sell_half"}, [-10, 37, 0, 0, -12]),
        ({"wine": "quarter", "soda": "sell_all"}, [0, 10, 0, 0, -25]),
        ({"wine": "under_2", "beer": "sell_under_1", "soda": "sell_3"}, [-3, 11, 0, 0, -20]),
        ({"wine": "all", "shots": "buy_1", "soda": "sell_1"}, [0, 15, 0, 4, -4]),
        ({"wine": "all", "shots": "share", "soda": "share"}, [0, 5, 0, 5, 5]),
        ({"wine": "under_1", "shots": "share"}, [0, 3, 0, 12, 0]),
        ({"beer": "buy_2", "wine": "buy_3", "shots": "all"}, [12, 3, 0, 0, 0]),
        ({"beer": "sell_3"}, [-10, 0, 0, 0, 0]),
    ],
)
def test_what_the_choices_order(choices, expected):
    named = dict.fromkeys(PARTS) | {"target": "none"}
    for drink, choice in choices.items():
        is_size = choice in PARTS[f"{drink}.size"]
        named |= (
            {f"{drink}.size": choice, "target": drink} if is_size else {f"{drink}.side": choice}
        )
    parts = [PARTS[part].index(option) if option else 0 for part, option in named.items()]
    assert order_of(AT, parts) == expected


def test_any_choices_are_legal_everywhere():
    draw, largest = np.random.default_rng(0), 0
    for at in EXTREMES:
        options = draw.integers([*map(len, PARTS.values())], size=(60, len(PARTS))).tolist()
        orders = np.array([order_of(at, parts) for parts in options])
        assert (orders + at.stock[at.seat] >= 0).all()
        assert (orders @ at.prices <= at.coins[at.seat]).all()
        largest = max(largest, orders.max())
    assert largest > 1000


def test_a_choice_that_would_do_nothing_new_is_masked():
    at = at_table([70] * 4, [[4, 0, 0, 0, 0]] * 4, prices=(10, 10, 5, 19, 10))
    seen = dict(zip(BY_DRINK_FEATURES, by_drink_observation(at), strict=True))
    beer, wine, cocktails, shots, _ = (
        {name for name in CHOICES if not seen[f"{drink}.useful.{name}"]} for drink in DRINKS
    )
    sales = {name for name in CHOICES if name.startswith("sell")}
    too_many = {"buy_2", "buy_3", "under_2", "under_3"}
    assert beer == {"sell_1", "sell_under_2", "sell_3"} | too_many
    assert wine == shots == sales | too_many
    assert cocktails == sales


def test_no_feature_leaves_its_bounds():
    assert np.abs([*map(by_drink_observation, EXTREMES)]).max() <= BOUND


def test_a_position_is_played_alike_alone_and_in_a_batch():
    policy, whims = (
        learned.shipped(),
        np.random.default_rng(0).integers(256, size=(300, 16)).tolist(),
    )
    alone = [
        learned.orders_by(policy, [at], [own])[0] for at, own in zip(EXTREMES, whims, strict=True)
    ]
    assert alone == learned.orders_by(policy, EXTREMES, whims)


@pytest.mark.parametrize("name", learned.SHIPPED)
def test_homies_that_answer_together_order_what_each_would_alone(name):
    game, homie = find_game("drink-exchange"), policy_homie(learned.shipped(name))
    alone = replace(homie, answer=lambda *question: homie.answer(*question))
    levels = "learned", "hard", "learned", "learned"
    places = [Place("Ada", "ada"), *(Place(f"No. {n}", homie=one) for n, one in enumerate(levels))]

    def played(one):
        homies = {**game.homies, "learned": one}
        night = Night.open(game, "ada", places, seed="1")
        night = night.submit("ada", {"type": "start"}, homies=homies)
        while prompts := night.view("ada").prompts:
            night = night.submit("ada", {"type": "autopilot"}, prompt=prompts[0].key, homies=homies)
        return night.records

    assert played(homie) == played(alone)
