import copy

import numpy as np
import pytest
from gymnasium.error import ResetNeeded

from nightcap_core import Illegal, find_game
from nightcap_replays import read_log, verify
from nightcap_replays.arena import rate
from tests.core.test_playouts import untrained
from tests.gym.envs.cases import EXCHANGE, case
from tests.gym.episodes import bare, episode, steps

BOT = """
class Sipper:
    def __init__(self):
        self.asked = 0

    def __call__(self, table, prompt, rng):
        self.asked += 1
        return {"type": "order", "units": {"beer": int(self.asked == 2)}}
"""


class Counter:
    """Buys a soda the third time that it is asked."""

    def __init__(self):
        self.asked = 0

    def __call__(self, table, prompt, rng):
        self.asked += 1
        return {"type": "order", "units": {"soda": int(self.asked == 3)}}


def bought(env, seat, drink):
    return [getattr(past.orders[seat], drink) for past in env.view().table.history]


def test_a_class_has_an_instance_for_each_seat_and_night(tmp_path):
    (tmp_path / "bot.py").write_text(BOT, encoding="utf-8")
    env = bare(opponents=[Counter, Counter, f"{tmp_path}/bot.py:Sipper", "hard"], seat=0)
    for seed in range(2):
        episode(env, seed=seed)
        assert bought(env, 1, "soda") == bought(env, 2, "soda") == [0, 0, 1, 0, 0, 0, 0, 0]
        assert bought(env, 3, "beer") == [0, 1, 0, 0, 0, 0, 0, 0]
    env.save_log(tmp_path / "night.jsonl")
    verify(read_log(tmp_path / "night.jsonl"))


def test_a_copy_has_agents_of_its_own_that_remember():
    env = bare(opponents=[Counter], seat=0)
    episode(env, [0], seed=0)
    twin = copy.deepcopy(env)
    assert steps(twin, [0] * 7) == steps(env, [0] * 7)
    assert bought(twin, 1, "soda") == [0, 0, 1, 0, 0, 0, 0, 0]


def test_in_a_resampled_world_a_class_starts_afresh_and_orders_again():
    env = bare(opponents=[Counter], seat=0)
    episode(env, [0, 0], seed=0)
    world = env.resample(0)
    steps(world, [0] * 3), steps(env, [0] * 3)
    assert bought(env, 1, "soda") == [0, 0, 1, 0, 0]
    assert bought(world, 1, "soda") == [0, 0, 0, 0, 1]


def crashes(table, prompt, rng):
    return 1 / 0


def overspends(table, prompt, rng):
    return {"type": "order", "units": {"beer": 1000}}


@pytest.mark.parametrize(
    ("agent", "cause"), [(crashes, "ZeroDivisionError"), (overspends, "coins")]
)
def test_an_agents_error_names_it(agent, cause):
    with pytest.raises(Illegal, match=f"{agent.__name__} failed in seat 2.*{cause}"):
        bare(opponents=["hard", agent], seat=0).reset(seed=0)


@pytest.mark.parametrize("error", [RuntimeError, KeyboardInterrupt])
@pytest.mark.parametrize("failing", ["step", "reset"])
@pytest.mark.parametrize("form", ["single", "vector", "parallel", "in_turns"])
def test_after_an_opponents_error_only_a_reset_goes_on(form, failing, error):
    errors = []

    def fickle(table, prompt, rng):
        if errors:
            raise errors.pop()
        return {"type": "order", "units": {}}

    more = {"vector": {"count": 2}, "single": {}}.get(form, {"players": 1})
    env = getattr(EXCHANGE, form)(opponents=[fickle], **more)
    action = {"vector": np.zeros(2, int), "parallel": {"player_0": 0}}.get(form, 0)
    env.reset(seed=0)
    errors.append(error)
    with pytest.raises((Illegal, KeyboardInterrupt)):
        env.step(action) if failing == "step" else env.reset()
    with pytest.raises(ResetNeeded, match="an error has cut the last one short"):
        env.step(action)
    env.reset(seed=0)
    env.step(action)
    assert env.view().table.round == 2


def test_a_call_may_be_static():
    class Idle:
        @staticmethod
        def __call__(table, prompt, rng):
            return {"type": "order", "units": {}}

    env = bare(opponents=[Idle], seat=0)
    env.reset(seed=0)
    env.step(0)
    assert env.view().table.seats[1].coins == 100


def test_an_object_that_is_no_agent_is_named():
    with pytest.raises(ValueError, match=r"type dict cannot play.*agent_of"):
        bare(opponents=[{}])
    with pytest.raises(Illegal, match=r"type dict cannot play.*agent_of"):
        rate("drink-exchange", [{}, "hard"])


@pytest.mark.parametrize("form", ["single", "parallel"])
def test_a_policy_that_would_leave_every_pick_to_a_homie_is_refused(form):
    policy = untrained(find_game("beer-run-mini/2"), card="coin-slide", pile="free-for-all").policy

    def made(**arguments):
        return getattr(case("Minigame-v0", opponents=policy, **arguments), form)()

    made(card="coin-slide", pile="free-for-all").reset()
    with pytest.raises(ValueError, match="trained on coin-slide, and does not play claps"):
        made(card="claps")
    with pytest.raises(ValueError, match="trained in free-for-all, and not in two-vs-two"):
        made(card="coin-slide", pile="two-vs-two")
