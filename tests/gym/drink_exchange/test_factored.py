"""What `learned` sees and may do, offered by every environment."""

import numpy as np
import pytest
from sb3_contrib import MaskablePPO

from nightcap_core import Luck, Night, Place, find_game
from nightcap_core.games.drink_exchange.homies.factored_policy import drawn_parts, part_logits
from nightcap_core.games.drink_exchange.homies.learned import shipped
from nightcap_core.learning.masked_policy import about_for
from nightcap_core.learning.networks import shapes
from nightcap_core.learning.policy import Policy
from nightcap_gym import Encoder, drink_exchange_v0
from nightcap_gym.drink_exchange import PARTS
from nightcap_gym.sb3 import DrinkExchangeVecEnv, agent_of
from nightcap_replays import verify
from tests.gym.envs.twins import Twins
from tests.gym.episodes import bare, many, untrained

AS_LEARNED = {"observation": 3, "actions": "factored"}
GAME = find_game("drink-exchange")


def by_the_network(seen, seats, seeds, turn):
    whims = [list(Luck(seed).whims(seat, turn)) for seed, seat in zip(seeds, seats, strict=True)]
    return drawn_parts(shipped(), np.asarray(seen), np.array(whims, np.uint8))


def orders(night):
    return [past.orders for past in night.view().table.history]


def homies_orders(seed, seats):
    places = [Place(f"No. {seat}", homie="learned") for seat in range(seats)]
    return orders(Night.open(GAME, "host", places, seed=seed).submit("host", {"type": "start"}))


@pytest.mark.parametrize("engine", ["core", "kernel"])
@pytest.mark.parametrize("seats", [2, 4, 7])
def test_learneds_network_gives_the_homies_orders_through_the_vector_environment(engine, seats):
    envs = many(5, opponents=["learned"] * (seats - 1), engine=engine, **AS_LEARNED)
    seen, info = envs.reset(seed=0)
    for turn in range(8):
        assert seen in envs.observation_space
        seen, *_, info = envs.step(by_the_network(seen, info["seat"].tolist(), "01234", turn))
    for index in range(5):
        assert orders(envs.night(index)) == homies_orders(str(index), seats)


def test_learneds_network_gives_the_homies_orders_in_every_seat_of_pettingzoo():
    env = drink_exchange_v0.parallel_env(players=3, **AS_LEARNED)
    seen, infos = env.reset(seed=9)
    for turn in range(8):
        seats = [infos[agent]["seat"] for agent in seen]
        parts = by_the_network([*seen.values()], seats, "999", turn)
        seen, *_, infos = env.step(dict(zip(seen, parts, strict=True)))
    assert orders(env.night()) == homies_orders("9", 3)


def test_the_masks_are_those_of_learned():
    envs = many(64, opponents="hard", **AS_LEARNED)
    seen, _ = envs.reset(seed=0)
    for _ in range(8):
        logits = part_logits(shipped(), seen).reshape(len(seen), -1)
        possible = logits[:, np.isfinite(logits[0])] > -1000
        assert np.array_equal(envs.action_masks(), possible)
        seen = envs.step(envs.action_space.sample())[0]
    first = [option == 0 for options in PARTS.values() for option in range(len(options))]
    assert (envs.action_masks() == first).all()


def test_an_action_is_sampled_under_its_flat_mask():
    env = bare(**AS_LEARNED)
    env.reset(seed=0)
    mask, names = env.action_masks(), env.encoding.actions
    drawn = {
        f"{part}.{options[option]}"
        for _ in range(300)
        for (part, options), option in zip(
            PARTS.items(), env.action_space.sample(mask), strict=True
        )
    }
    assert drawn == {name for name, kept in zip(names, mask, strict=True) if kept}
    assert "beer.side.sell_all" not in drawn


@pytest.mark.slow
def test_maskable_ppo_trains_and_its_agent_orders_as_the_model_does():
    envs = DrinkExchangeVecEnv(8, opponents="easy", **AS_LEARNED)
    model = MaskablePPO("MlpPolicy", envs, n_steps=8, batch_size=64, n_epochs=1, seed=0).learn(64)
    agent = agent_of(model, deterministic=True)
    assert agent.actor.encoder.actions == Encoder(**AS_LEARNED).actions
    env = bare(opponents=[agent], seat=0, **AS_LEARNED)
    both = drink_exchange_v0.parallel_env(players=2, **AS_LEARNED)
    seen, _ = env.reset(seed=4)
    seens, _ = both.reset(seed=4)

    def act(seen, mask):
        return model.predict(seen, action_masks=mask, deterministic=True)[0]

    for _ in range(8):
        seen = env.step(act(seen, env.action_masks()))[0]
        seens = both.step({one: act(seens[one], both.action_masks(one)) for one in seens})[0]
    verify(env.night())
    assert orders(env.night()) == orders(both.night())


@pytest.mark.parametrize("widths", [(4, 2), (40, 70, 8)])
def test_a_factored_policy_of_any_widths_plays_on_the_kernel_as_on_the_core(widths):
    draw = np.random.default_rng(0)
    layers = [
        (
            draw.standard_normal(shape, np.float32) / shape[0] ** 0.5,
            draw.random(shape[1], np.float32),
        )
        for shape in shapes(68, 43, 21, widths)
    ]
    policy = Policy(shipped().about, layers, shipped().critic)
    twins = Twins(*(many(17, opponents=policy, engine=engine) for engine in ("core", "kernel")))
    twins.reset(seed=0)
    twins.play(8)


def test_a_policy_of_the_general_learner_plays_as_its_plain_twin_on_both_engines():
    plain, variant = untrained("pushes"), {"actions": "pushes"}
    masked = Policy(about_for(GAME.rules, variant, GAME.encoding(**variant)), plain.layers)
    for engine in "core", "kernel":
        twins = Twins(many(4, opponents=masked, engine=engine), many(4, opponents=plain))
        twins.reset(seed=0)
        twins.play(8)
    with pytest.raises(ValueError, match="other features or actions"):
        many(1, opponents=Policy(masked.about, untrained().layers))


def test_the_compiled_network_gives_the_cores_orders_in_close_calls_too():
    """Of so many decisions, some dozens are close enough for rounding to matter."""
    envs = many(1500, opponents="learned", actions="switches")
    envs.action_space.seed(0)
    envs.reset(seed=0)
    batch = envs.tables.batch
    rows, seats = np.nonzero(batch.tables["trader"] == 0)
    for turn in range(8):
        whims, expected = batch.tables["whims"][rows, seats, turn], np.empty((len(rows), 5), int)
        seen = batch.observe(rows, seats, version=3).astype(np.float64)
        batch.write(rows, seats, drawn_parts(shipped(), seen, whims), expected)
        envs.step(envs.action_space.sample())
        assert np.array_equal(batch.tables["orders"][rows, 0, turn, seats], expected)
