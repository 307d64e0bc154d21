import json
import random
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

import nightcap_core as nc
from nightcap_cli.training.config import given
from nightcap_cli.training.settings import first_checkpoints
from nightcap_gym.training.checkpoint import Checkpoint
from nightcap_gym.training.past import Past
from nightcap_gym.training.self_play import SelfPlay
from nightcap_gym.training.tables import Tables
from nightcap_gym.training.trainer import default_recipe, first_checkpoint, recipe_for, rollouts


class Penalty(nc.Script, frozen=True):
    """A shot at the left corner always goes in if it is not saved, and one at the right may not."""

    id, title, seats, most_options = "penalty", "Penalty", (2,), 2
    facts = {"takes": nc.Among((False, True))}  # noqa: RUF012

    async def play(self, table):
        taker, keeper = table.players
        corners = await table.together(
            one.pick("Which?", ("left", "right"), facts={"takes": one == taker})
            for one in table.players
        )
        on_target = corners[taker] == "left" or table.roll(3).reveal() == 1
        goal = on_target and corners[taker] != corners[keeper]
        return [goal, not goal]

    def strategy(self, asked, whims):
        return 0


@pytest.fixture
def penalty(register):
    register(nc.game_of(Penalty))
    small = {"rollout": 256, "batch": 128, "actor": (8,), "critic": (8,), "nights": 1}
    return lambda name, **more: replace(recipe_for("penalty/1", name), **small | more)


def exploitability(policy):
    game = nc.find_game("penalty")
    run = first_checkpoint(
        replace(recipe_for(game.rules), alone=0, mixed=0, rollout=8), None, policy
    )
    played = SelfPlay(run).rollout(policy, np.random.default_rng(0), False, None)
    odds = np.exp(policy.logits(played.seen[-2:]).astype(float))
    taker, keeper = odds / odds.sum(1, keepdims=True)
    goals = np.array([[0, 1], [1 / 3, 0]])
    return ((goals @ keeper).max() - (taker @ goals).min()) / 2


def test_the_recipe_finds_a_mixed_equilibrium_where_the_quick_one_is_read(penalty):
    found = {}
    short = {"steps": 30_000, "rollout": 512, "actor": (32, 32), "imitation": 0, "probing": 0}
    for name, more in ("equilibrium", {"magnet": 0.3, "exploring": 0}), ("quick", {}):
        *_, done = rollouts(first_checkpoint(penalty(name, **short, **more)))
        found[name] = exploitability(done.policy)
    assert found["equilibrium"] < 0.07 < 0.12 < found["quick"]


def test_responses_put_exploitability_on_the_curve_and_leave_the_policy_alone(penalty):
    copying = {"steps": 2500, "imitation": 1.0, "doubt": 0.3}
    *_, plain = rollouts(first_checkpoint(penalty("quick", **copying)))
    *_, probed = rollouts(first_checkpoint(penalty("quick", **copying, probing=1.0)))
    assert np.array_equal(plain.policy.layers[0][0], probed.policy.layers[0][0])
    curve = Checkpoint.from_bytes(probed.to_bytes()).progress.curve
    assert len([point for point in curve if point.response]) == 5
    assert -0.1 < curve[-1].exploitability < exploitability(probed.policy) + 0.1
    assert not any(point.response for point in plain.progress.curve)


def test_nothing_is_learnt_from_random_starts_or_from_the_pool(penalty):
    def steps_a_night(earlier=False, **more):
        run = first_checkpoint(penalty("equilibrium", **{"exploring": 0, "pool": 0} | more))
        past = run.policy if earlier else None
        played = SelfPlay(run).rollout(run.policy, np.random.default_rng(0), False, past)
        return len(played.actions) / played.nights

    assert steps_a_night() == pytest.approx(2, abs=0.02)
    assert steps_a_night(exploring=0.5) == pytest.approx(1, abs=0.2)
    assert steps_a_night(earlier=True, pool=1) == 1


def test_the_past_is_a_mean_of_the_last_part_and_a_pool_of_the_whole():
    def layers(value):
        return [(np.full((2, 3), value, np.float32), np.full(3, value, np.float32))]

    past, luck = Past(layers(0)), np.random.default_rng(0)
    for number in range(1, 1001):
        past.add(layers(number), 1 / number, 0.1, luck)
    assert past.average()[0][0] == pytest.approx(np.full((2, 3), 1000 / 1.1), abs=2)
    kept = {float(past.earlier(luck)[0][1][0]) for _ in range(100)}
    assert len(kept) == 8
    assert min(kept) < 400 < 600 < max(kept)


def test_a_script_trains_at_the_tables_of_those_that_deal_it():
    recipe = replace(recipe_for("medusa/1"), dealers=("beer-run-mini", "beer-run-party"))
    tables, dice = Tables(nc.find_game("medusa"), recipe, {}), random.Random(0)
    usual, others = ({tables.drawn(dice, one) for _ in range(300)} for one in (True, False))
    assert {(one.game.id, one.seats) for one in usual} == {
        ("beer-run-mini", 4),
        *[("beer-run-party", seats) for seats in range(4, 13)],
    }
    assert {(one.game.id, one.seats) for one in others} == {("medusa", n) for n in range(3, 13)}


@pytest.mark.parametrize(
    ("game", "variant", "responding", "name"),
    [
        ("mia", {}, False, "equilibrium"),
        ("beer-run-mini", {"card": "claps"}, False, "equilibrium"),
        ("mia", {}, True, "quick"),
        ("beer-run-mini", {}, False, "quick"),
        ("drink-exchange", {}, False, "quick"),
    ],
)
def test_it_is_the_default_for_one_script(game, variant, responding, name):
    assert default_recipe(nc.find_game(game), variant, responding) == name


def test_the_command_reports_exploitability(nightcap):
    words = "train", "--game", "medusa", "--steps", 300, "--rollout", 32, "--batch", 32, "--json"
    (run,) = json.loads(nightcap(*words).stdout)["runs"]
    assert run["exploitability"][-1][0] == run["steps"]
    assert "magnet = 0.15" in Path("run/run.toml").read_text()


@pytest.mark.parametrize(
    ("dealer", "why"),
    [("mia", "does not deal Claps"), ("beer-run-party", "cannot be played alone"), ("x", "'x'")],
)
def test_a_game_that_does_not_deal_the_script_is_refused(nightcap, dealer, why):
    refused = nightcap("train", "--game", "claps", "--dealers", dealer, status=2)
    assert why in refused.stderr
    assert not Path("run").exists()


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("beer-run-mini/1", "deals Claps with other rules"),
        ("beer-run-mini --against learned", "--dealers or --against"),
        ("beer-run-mini --players 4", "--dealers or --players"),
        ("beer-run-mini --sparring learned", "easy, normal, hard."),
    ],
)
def test_what_a_dealers_table_cannot_have_is_refused(nightcap, words, why):
    refused = nightcap("train", "--game", "claps", "--dealers", *words.split(), status=2)
    assert why in " ".join(refused.stderr.split())


def test_a_run_whose_every_step_is_random_is_refused(penalty):
    with pytest.raises(nc.Illegal, match="lower --exploring"):
        list(rollouts(first_checkpoint(penalty("equilibrium", exploring=1.0))))


def test_self_play_alone_rates_each_point_of_its_curve(penalty):
    *_, done = rollouts(first_checkpoint(penalty("equilibrium", steps=600, probing=0, nights=40)))
    assert {point.nights for point in done.progress.curve} == {32}


def test_the_settings_of_a_run_from_before_the_recipe_gain_none_of_its_own():
    saved = '# To train this again: nightcap train --config run.toml\ngame = "medusa/1"\n'
    Path("run.toml").write_text(saved + "alone = 0.85\n")
    (run,) = first_checkpoints(given({"config": Path("run.toml")}))
    assert run.progress.recipe == recipe_for("medusa/1", "quick")


@pytest.mark.parametrize(
    ("game", "more"), [("flip-a-war", {}), ("beer-run-mini", {"card": "flip-a-war"})]
)
def test_a_run_starts_from_the_network_of_a_scripts_learned(game, more):
    (run,) = first_checkpoints({"game": nc.find_game(game), "start_from": "learned", **more})
    shipped = nc.find_game("flip-a-war").learned_policy({})
    assert np.array_equal(run.policy.layers[0][0], shipped.layers[0][0])
    assert run.policy.book is None
