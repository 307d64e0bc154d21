"""What the actor and the critic are taught."""

from collections import Counter

import numpy as np
import pytest
import torch
from msgspec.structs import replace

from nightcap_core.games.drink_exchange.features.factored import PARTS, TARGET
from nightcap_core.games.drink_exchange.homies import learned
from nightcap_core.games.drink_exchange.homies.factored_policy import part_logits
from nightcap_gym.drink_exchange.learning.actor import Actor, edges
from nightcap_gym.drink_exchange.learning.rollout import Extra, Rollout
from nightcap_gym.drink_exchange.opponents import opponent
from nightcap_gym.training.trainer import first_checkpoint, recipe_for, rollouts
from tests.gym.training.tiny import tiny

POLICY = learned.shipped()


ACTOR = Actor(POLICY.layers, tiny())


def begun(critic=POLICY.critic, **changes):
    return Rollout(tiny(**changes), Extra(), opponent("hard"), critic, 0, np.random.default_rng(0))


@pytest.mark.parametrize(
    ("changes", "learners"), [({"alone": 0.0}, 1), ({"against": "hard"}, 0.25)]
)
def test_who_sits_at_the_tables(changes, learners):
    tables = begun(rollout=8 * 1024, **changes).batch.tables
    sizes = tables["seats"]
    assert set(sizes) == ({4} if "against" in changes else set(range(2, 9)))
    assert sizes.sum() - (tables["trader"] == 0).sum() == 1024
    assert 1024 / sizes.sum() == pytest.approx(learners, abs=0.01)


def test_the_actor_draws_with_the_odds_of_the_policy_file():
    seen = begun().play(ACTOR, rounds=4).seen[-32:].numpy()
    targets, sides, sizes = (one.detach().exp().numpy() for one in ACTOR.odds(torch.tensor(seen)))
    odds = torch.tensor(part_logits(POLICY, seen)).softmax(-1).numpy()
    np.testing.assert_allclose(odds[:, -1, :6], targets.T, atol=1e-4)
    np.testing.assert_allclose(odds[:, :5], sides.swapaxes(0, 1), atol=1e-4)
    np.testing.assert_allclose(odds[:, 5:10, :7], sizes.swapaxes(0, 1), atol=1e-4)

    row = np.tile(seen[targets.max(axis=0).argmin()], (500, 1))
    odds = ACTOR.odds(torch.tensor(row))
    parts = odds.draw(36, np.random.default_rng(0))
    said = odds.log_probs(parts).view(500, 2, -1).sum(1).exp().flatten().tolist()
    draws = [
        (one[TARGET], *(one[5 * (drink == one[TARGET]) + drink] for drink in range(5)))
        for one in parts.flatten(1).T.tolist()
    ]
    for draw, count in Counter(draws).most_common(4):
        assert count / len(draws) == pytest.approx(said[draws.index(draw)], abs=0.02)


def test_a_target_is_compared_with_the_other_pairs_and_its_choices_within_its_own():
    found = edges(np.array([0.5, 0.4, 0.1, 0.1]))
    np.testing.assert_allclose(found / 2, [0.35, 0.35, -0.35, -0.35, 0.1, -0.1, 0, 0])


def test_values_hold_no_luck_and_no_secret():
    values = []
    for changed in False, True:
        tables = begun(alone=0.0, rollout=8 * 64, players=4)
        seen = torch.tensor(tables.batch.observe(*np.nonzero(tables.learners), 3))
        parts = ACTOR.odds(seen).draw(4, np.random.default_rng(0)).numpy().T
        if changed:
            tables.batch.tables["luck"][:, 1] ^= np.uint64(12345 << 8)
            tables.batch.tables["deck"][:, 1:] = tables.batch.tables["deck"][:, :0:-1].copy()
        values.append(tables.step(parts).reshape(16, 4, -1))
    assert (values[0][:, 1:] == values[1][:, 1:]).all()
    assert (values[0][:, 0] != values[1][:, 0]).all()


def test_a_worse_order_has_a_lower_value():
    tables = begun(alone=0.0, players=4)
    tables.batch.tables["deck"][:, 0] = 2  # The wine tasting, which drops wine by 3.
    parts = np.zeros((4, 32, len(PARTS)), int)
    parts[..., TARGET] = PARTS["target"].index("none")
    parts[1, :, TARGET] = PARTS["target"].index("wine")
    values = tables.step(parts)
    assert (values[:, 0] - values[:, 1]).mean() > 0.05
    assert np.allclose(values[:, 2], values[:, 0], atol=1e-6)


@pytest.mark.filterwarnings("error")
def test_any_draws_leave_every_seat_solvent_and_raise_no_numeric_warning():
    rollout, draw = begun(rollout=8 * 512, alone=0.5), np.random.default_rng(0)
    for _ in range(8):
        values = rollout.step(draw.integers([*map(len, PARTS.values())], size=(4, 512, len(PARTS))))
        assert np.isfinite(values).all()
        assert min(rollout.batch.tables[name].min() for name in ("coins", "stock")) >= 0


def test_the_critics_targets_are_the_real_wins_on_average_with_less_noise():
    wrong = first_checkpoint(tiny()).policy.critic
    tables = begun(critic=wrong, rollout=8 * 3072, against="hard", players=3)
    tables.play(ACTOR)
    (lesson,) = tables.judge.lessons(td_lambda=1.0)
    worth, learners = tables.batch.tables["worth"][:, :3], tables.learners[:, :3]
    won = worth == worth.max(axis=1, keepdims=True)
    wins, first_round = (
        (won / won.sum(axis=1, keepdims=True))[learners],
        lesson.chances[-3072:][learners],
    )
    np.testing.assert_allclose(lesson.chances.sum(axis=1), 1, atol=1e-4)
    assert first_round.mean() == pytest.approx(wins.mean(), abs=0.02)
    assert first_round.var() < 0.7 * wins.var()


def test_a_short_run_learns():
    *_, run = rollouts(
        first_checkpoint(tiny(steps=30_000, rollout=2048, nights=1000, actor=(16,), players=2))
    )
    first, *_, last = run.progress.curve
    assert last.win_share > first.win_share + 0.15


def test_a_short_run_on_a_menu_learns():
    recipe = recipe_for("drink-exchange/1", actions="portfolios")
    recipe = replace(recipe, steps=250_000, rollout=4096, batch=512, players=2, nights=2000)
    *_, run = rollouts(first_checkpoint(recipe))
    assert run.progress.rating.win_share > run.progress.curve[0].win_share + 0.3
