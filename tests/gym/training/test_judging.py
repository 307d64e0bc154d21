"""What the actor and the critic are taught."""

from collections import Counter

import numpy as np
import pytest
import torch

from nightcap_core.games.drink_exchange.features.factored import CHOICES, SIDES
from nightcap_core.games.drink_exchange.homies import learned
from nightcap_core.games.drink_exchange.homies.factored_policy import part_logits
from nightcap_gym.drink_exchange.opponents import opponent
from nightcap_gym.drink_exchange.learning.actors import FactoredActor
from nightcap_gym.drink_exchange.learning.model import new_model
from nightcap_gym.drink_exchange.learning.vec_env import TrainingTables
from nightcap_gym.training.trainer import first_checkpoint, rollouts
from tests.gym.training.tiny import tiny

POLICY = learned.shipped()


def begun(steps=0, critic=POLICY.critic, **changes):
    recipe = tiny(**changes)
    tables = TrainingTables(recipe, POLICY, opponent("hard"))
    tables.deal(steps, critic, np.random.default_rng(steps))
    return tables, new_model(recipe, tables, POLICY).policy, tables.reset()


def played(tables, actor, seen, rounds=8):
    torch.manual_seed(0)
    for _ in range(rounds):
        seen = tables.step(actor.predict(seen)[0])[0]
    return seen


@pytest.mark.parametrize(("changes", "learners"), [({"hard": 0.0}, 1), ({"against": "hard"}, 0.25)])
def test_who_sits_at_the_tables(changes, learners):
    tables = begun(envs=1024, **changes)[0].batch
    sizes = tables.tables["seats"]
    assert set(sizes) == ({4} if "against" in changes else set(range(2, 9)))
    assert sizes.sum() - (tables.seated == 0).sum() == 1024
    assert 1024 / sizes.sum() == pytest.approx(learners, abs=0.01)


def test_the_actor_draws_with_the_odds_of_the_policy_file():
    tables, actor, seen = begun(retakes=16)
    seen = played(tables, actor, seen, rounds=3)
    targets, sides, sizes = (
        one.detach().exp().numpy() for one in actor.log_odds(torch.tensor(seen))
    )
    odds = torch.tensor(part_logits(POLICY, seen)).softmax(-1).numpy()
    np.testing.assert_allclose(odds[:, -1, :6], targets.T, atol=1e-4)
    np.testing.assert_allclose(odds[:, :5], sides.swapaxes(0, 1), atol=1e-4)
    np.testing.assert_allclose(odds[:, 5:10, :7], sizes.swapaxes(0, 1), atol=1e-4)

    row = np.tile(seen[targets.max(axis=0).argmin()], (500, 1))
    actions, _, logs = actor(torch.tensor(row))
    draws = actions.view(500, 5, -1).transpose(1, 2).flatten(0, 1).tolist()
    said = logs.view(500, 2, -1).sum(1).exp().flatten().tolist()
    for draw, count in Counter(map(tuple, draws)).most_common(4):
        assert sum(choice >= SIDES for choice in draw) <= 1
        assert count / len(draws) == pytest.approx(said[draws.index(list(draw))], abs=0.02)


def test_a_target_is_compared_with_the_other_pairs_and_its_choices_within_its_own():
    edges = FactoredActor.edges(np.array([0.5, 0.4, 0.1, 0.1]))
    np.testing.assert_allclose(edges / 2, [0.35, 0.35, -0.35, -0.35, 0.1, -0.1, 0, 0])


def test_values_hold_no_luck_and_no_secret():
    values = []
    for changed in False, True:
        tables, actor, seen = begun(hard=0.0, envs=64, players=4)
        if changed:
            tables.batch.tables["luck"][:, 1] ^= np.uint64(12345 << 8)
            tables.batch.tables["deck"][:, 1:] = tables.batch.tables["deck"][:, :0:-1].copy()
        played(tables, actor, seen, rounds=1)
        values.append(tables.values[0].reshape(16, 4, -1))
    assert (values[0][:, 1:] == values[1][:, 1:]).all()
    assert (values[0][:, 0] != values[1][:, 0]).all()


def test_a_worse_order_has_a_lower_value():
    tables, _, _ = begun(hard=0.0, players=4)
    tables.batch.tables["deck"][:, 0] = 2  # The wine tasting, which drops wine by 3.
    actions = np.zeros((32, 5, 4), int)
    actions[:, 1, 1] = CHOICES.index("all")
    tables.step(actions.reshape(32, -1))
    assert (tables.values[0, :, 0] - tables.values[0, :, 1]).mean() > 0.05
    assert np.allclose(tables.values[0, :, 2], tables.values[0, :, 0], atol=1e-6)


def test_the_critics_targets_are_the_real_wins_on_average_with_less_noise():
    wrong = first_checkpoint(tiny()).policy.critic
    tables, actor, seen = begun(critic=wrong, envs=3072, against="hard", players=3)
    played(tables, actor, seen)
    (lesson,) = tables.judge.lessons(td_lambda=1.0)
    worth, learners = tables.batch.tables["worth"][:, :3], tables.batch.seated[:, :3] < 0
    won = worth == worth.max(axis=1, keepdims=True)
    wins, first_round = (
        (won / won.sum(axis=1, keepdims=True))[learners],
        lesson.chances[-3072:][learners],
    )
    np.testing.assert_allclose(lesson.chances.sum(axis=1), 1, atol=1e-4)
    assert first_round.mean() == pytest.approx(wins.mean(), abs=0.02)
    assert first_round.var() < 0.7 * wins.var()


def test_a_short_run_learns():
    *_, run = rollouts(first_checkpoint(tiny(steps=30_000, envs=256, actor=(16,), players=2)))
    first, *_, last = run.progress.curve
    assert last.win_share > first.win_share + 0.15
