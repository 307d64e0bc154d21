from functools import partial
from itertools import chain

import numpy as np

from nightcap_core.games.drink_exchange.features.forecast import FORECAST_FEATURES
from nightcap_core.games.drink_exchange.features.portfolios import PORTFOLIOS
from nightcap_gym.drink_exchange.opponents import HELD_OUT, opponent
from nightcap_gym.training.league import League
from nightcap_gym.training.model import new_model
from nightcap_gym.training.retakes import Retakes
from nightcap_gym.training.trainer import first_checkpoint
from nightcap_gym.training.vec_env import TrainingTables
from tests.gym.training.tiny import ROLLOUT, dealt, tiny


def test_a_retake_changes_only_what_the_learner_could_not_know():
    batch, sight = dealt([opponent("learned"), opponent("hard")], [2, 3, 4, 8] * 50 + [5] * 100)
    retakes, generator, rows = Retakes(batch, 2), np.random.default_rng(0), batch.everyone
    for played in range(1, 9):
        actions = generator.integers(97, size=len(rows))
        retakes.remember()
        batch.play(rows, sight, actions)
        real = batch.tables
        holders = (played - 1) % real["seats"] if played < 8 else np.full(len(rows), -1)
        tipped = holders == real["learner"]
        takes = [twin.tables.copy() for twin, _ in retakes.played(actions, generator)]
        assert len(takes) == (2 if played < 8 else 14)
        for twin in takes:
            assert (twin["deck"][:, :played] == real["deck"][:, :played]).all()
            assert all(len(set(deck)) == len(deck) for deck in twin["deck"][:, : played + 2])
            assert (twin["prices"] != real["prices"]).any(axis=1).mean() > 0.8
            other = (twin["orders"][:, 0, played - 1] != real["orders"][:, 0, played - 1]).any(2)
            may_differ = (np.arange(8) == holders[:, None]) & ~tipped[:, None]
            assert not other[~may_differ].any()
            if played < 8:
                same = twin["deck"][:, played] == real["deck"][:, played]
                assert same[tipped].all()
                assert same[~tipped].mean() < 0.3
                assert other[batch.seated == 0].any()


def test_another_action_meets_the_same_luck_and_the_same_rivals():
    batch, sight = dealt([opponent("learned"), opponent("hard")], [2, 3, 4, 8] * 25)
    retakes, generator, rows = Retakes(batch, 1), np.random.default_rng(0), batch.everyone
    for played in range(8):
        actions, others = generator.integers(97, size=(2, len(rows)))
        retakes.remember()
        batch.play(rows, sight, actions)
        for take, seen in chain([(batch, sight)], retakes.played(actions, generator)):
            orders, seen = take.tables["orders"][:, 0, played].copy(), seen.copy()
            twin, _ = retakes.otherwise(take, rows, others)
            changed = (twin.tables["orders"][:, 0, played] != orders).any(axis=2)
            assert changed[rows, batch.tables["learner"]].mean() > 0.5
            assert not changed[batch.seated >= 0].any()
            _, again = retakes.otherwise(twin, rows, actions)
            assert (again.observations == seen.observations).all()
            assert (again.reports == seen.reports).all()


def test_an_edge_is_what_the_action_gains_on_the_favourite():
    envs, cash_share = 64, FORECAST_FEATURES.index("cash_share")
    hold, all_beer = map(PORTFOLIOS.index, ["hold", "all_beer"])
    tables = TrainingTables(tiny(envs=envs), [opponent("hard")] * 3)
    tables.critic = lambda seen: seen[:, cash_share]
    for favourite, sign in (hold, -1), (all_beer, 1):
        tables.favourites = partial(np.full, envs, favourite)
        tables.reseed(1, 0)
        tables.reset()
        actions = np.tile([hold, all_beer], envs // 2)
        tables.step(actions)
        assert not tables.edges[0, actions == favourite].any()
        assert 0.7 < sign * tables.edges[0, actions != favourite].mean() < 1


def test_ppo_learns_from_the_edges():
    recipe = tiny(hindsight=0.0)
    tables = TrainingTables(recipe, [opponent("easy")])
    model = new_model(recipe, tables)
    tables.reseed(1, 0)
    model.learn(ROLLOUT)
    assert tables.edges.any(axis=1).all()
    assert (model.rollout_buffer.advantages.ravel() == tables.edges.T.ravel()).all()


def test_the_correction_is_zero_on_average_even_with_a_wrong_critic():
    envs, generator = 4096, np.random.default_rng(0)
    weights = generator.normal(size=len(FORECAST_FEATURES))
    tables = TrainingTables(tiny(envs=envs), [opponent("hard")] * 3)
    tables.critic = lambda seen: np.tanh(seen @ weights / 4) + seen[:, 7]
    tables.favourites = lambda: np.zeros(envs, np.int64)
    tables.reseed(1, 0)
    tables.reset()
    for _ in range(7):
        rewards = tables.step(generator.integers(2, 7, size=envs))[1]
        assert rewards.std() > 0.1
        assert abs(rewards.mean()) < 4 * rewards.std() / envs**0.5


def test_the_league_has_every_size_and_no_held_out_trader():
    recipe = tiny(envs=1000)
    tables, policy = TrainingTables(recipe, [opponent("hard")]), first_checkpoint(tiny()).policy
    batch = tables.env.batch
    tables.env.episodes = League(batch, recipe, tables.reseed(1, 0), policy, [])
    tables.reset()
    assert set(batch.tables["seats"]) == set(range(2, 9))
    assert set(batch.seated.flat) >= set(range(len(batch.opponents)))
    assert not {one.level for one in batch.opponents} & set(HELD_OUT)
