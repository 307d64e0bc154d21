import numpy as np

from nightcap_core.games.drink_exchange.forecast import FORECAST_FEATURES
from nightcap_gym.drink_exchange.opponents import HELD_OUT, opponent
from nightcap_gym.training.league import League
from nightcap_gym.training.retakes import Retakes
from nightcap_gym.training.tables import TrainingTables
from nightcap_gym.training.trainer import first_checkpoint
from tests.gym.training.tiny import dealt, tiny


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
        assert len(takes) == (2 if played < 8 else 6)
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


def test_the_correction_is_zero_on_average_even_with_a_wrong_critic():
    envs, generator = 4096, np.random.default_rng(0)
    weights = generator.normal(size=len(FORECAST_FEATURES))
    tables = TrainingTables(tiny(envs=envs), [opponent("hard")] * 3)
    tables.critic = lambda seen: np.tanh(seen @ weights / 4) + seen[:, 7]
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
