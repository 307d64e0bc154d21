import copy
import subprocess
import sys

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from msgspec.structs import replace
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

from nightcap_core.games.drink_exchange.rules import draws
from nightcap_core.games.drink_exchange.rules.constants import EVENTS
from nightcap_core.games.drink_exchange.rules.messages import Roll, RoundOpened
from nightcap_core.games.drink_exchange.rules.words import TITLES
from nightcap_gym.drink_exchange import PORTFOLIOS
from nightcap_gym.drink_exchange_v0 import env as in_turns
from nightcap_gym.drink_exchange_v0 import parallel_env
from nightcap_replays import read_log, verify
from tests.gym.episodes import VARIED, bare, episode, pickled

AGENTS = [f"player_{seat}" for seat in range(4)]


def by_agent(result):
    seen, *rest = result
    return {agent: (seen[agent].tolist(), *(part[agent] for part in rest)) for agent in seen}


def rounds(table, actions=VARIED):
    """Each agent plays the action after its neighbour's."""
    return [
        by_agent(table.step({agent: action + seat for seat, agent in enumerate(table.agents)}))
        for action in actions
    ]


def night(table, actions=VARIED, **reset):
    return [by_agent(table.reset(**reset)), *rounds(table, actions)]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("players", "actions"), [(2, "exact"), (4, "portfolios"), (8, "pushes")])
def test_pettingzoos_own_tests_pass(players, actions, capsys):
    parallel_api_test(parallel_env(players, actions))
    api_test(in_turns(players, actions, render_mode="ansi"), num_cycles=20)
    parallel_seed_test(lambda: parallel_env(players, actions))
    seed_test(lambda: in_turns(players, actions))
    assert capsys.readouterr().out.count("Passed") == 2


def test_it_is_an_attribute_that_loads_on_first_use():
    script = (
        "import sys, nightcap_gym; print({'numba', 'pettingzoo'} & set(sys.modules));"
        "print(nightcap_gym.drink_exchange_v0.parallel_env(players=2).possible_agents);"
        "print('numba' in sys.modules, hasattr(nightcap_gym, 'drink_exchange_v9'))"
    )
    lines = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert lines == ["set()", "['player_0', 'player_1']", "False False"]


@pytest.mark.parametrize("reward", ["win", "worth"])
def test_an_agent_gets_what_the_single_environments_learner_gets(reward):
    single, table = (
        bare(opponents=["hard"], seat=1, reward=reward),
        parallel_env(2, "exact", reward),
    )
    for seed in 7, None:
        wanted = episode(single, seed=seed)
        got = [by_agent(table.reset(seed=seed))]
        for past in single.view().table.history:
            units = [
                {name: getattr(one, name) for name in one.__struct_fields__} for one in past.orders
            ]
            orders = zip(table.agents, units, strict=True)
            got.append(by_agent(table.step({one: table.action_for(one, u) for one, u in orders})))
        assert [result["player_1"] for result in got] == wanted


def test_taking_turns_plays_the_same_night_and_pays_each_reward_once():
    wanted = night(parallel_env(reward="worth"), seed=3)
    table, got = in_turns(reward="worth"), {agent: [] for agent in AGENTS}
    table.reset(seed=3)
    for agent in table.agent_iter():
        seen, reward, over, _, info = table.last()
        table.step(None if over else VARIED[len(got[agent])] + info["seat"])
        got[agent].append((seen.tolist(), reward))
    for agent in AGENTS:
        first, *later = [result[agent] for result in wanted]
        assert got[agent] == [(first[0], 0), *(result[:2] for result in later)]
        total = sum(reward for _, reward in got[agent])
        assert total == pytest.approx((later[-1][-1]["worth"] - 100) / 100)


def test_the_win_is_paid_once_and_a_shared_one_is_split():
    table = parallel_env()
    *early, last = night(table, seed=0)[1:]
    assert {result[1] for step in early for result in step.values()} == {0}
    assert sorted(result[1] for result in last.values()) == [0, 0, 0, 1]
    assert table.agents == []
    table.reset()
    paid = [table.step(dict.fromkeys(AGENTS, 0))[1] for _ in range(8)]
    assert paid[-1] == dict.fromkeys(AGENTS, 0.25)


@pytest.mark.parametrize("players", [2, 8])
@pytest.mark.parametrize(
    ("event", "rolls", "reached"),
    [
        ("stag_party", [Roll("all", "pour_out", 3), Roll("shots", "up", 3)], range(10**4, 10**9)),
        ("market_crash", [Roll("all", "down", 3)] * 2, range(10)),
    ],
)
def test_bounds_hold_under_extreme_play(players, event, rolls, reached, monkeypatch):
    monkeypatch.setattr(draws, "board", lambda _, __, number: RoundOpened(number, event, event))
    monkeypatch.setattr(draws, "rolls", lambda *_: rolls)
    table = parallel_env(players)
    table.reset(seed=0)
    while table.agents:
        actions = dict.fromkeys(table.agents, PORTFOLIOS.index("all_shots")) | {"player_1": 0}
        seen, *_, infos = table.step(actions)
        assert all(seen[agent] in table.observation_space(agent) for agent in seen)
    assert infos["player_0"]["worth"] in reached


def test_the_tip_shows_to_its_holder_alone(monkeypatch):
    honest, board = night(parallel_env(), seed=3), draws.board

    def false_tip(rules, luck, number):
        opened = board(rules, luck, number)
        return replace(opened, tip=opened.tip and EVENTS[EVENTS.index(opened.tip) - 1])

    monkeypatch.setattr(draws, "board", false_tip)
    pairs = zip(honest, night(parallel_env(), seed=3), strict=True)
    changed = [[agent for agent in AGENTS if one[agent] != other[agent]] for one, other in pairs]
    assert changed == [[AGENTS[turn % 4]] for turn in range(7)] + [[], []]


def test_an_earlier_turns_order_stays_secret():
    shown = []
    for action in 0, 2:
        table = in_turns(render_mode="ansi")
        table.reset(seed=0)
        table.step(action)
        shown.append(([table.observe(one).tolist() for one in AGENTS], table.infos, table.render()))
    assert shown[0] == shown[1]


def test_rendering_shows_the_table_without_the_tip(capsys):
    table = parallel_env(render_mode="ansi")
    table.reset(seed=0)
    secret = table.view("player_0").table
    assert TITLES[secret.event] in table.render()
    assert TITLES[secret.tip] not in table.render()
    parallel_env(render_mode="human").reset(seed=0)
    assert capsys.readouterr().out == table.render() + "\n"


@pytest.mark.parametrize("clone", [copy.deepcopy, pickled])
def test_a_copy_plays_on_alike_into_the_next_night(clone):
    table = parallel_env()
    night(table, VARIED[:3], seed=7)
    twin = clone(table)
    assert twin.view().night != table.view().night
    assert rounds(twin, VARIED[3:]) == rounds(table, VARIED[3:])
    assert night(twin) == night(table)


@pytest.mark.parametrize("clone", [copy.deepcopy, pickled])
def test_a_copy_between_turns_keeps_the_orders_given(clone):
    table = in_turns(2)
    table.reset(seed=7)
    table.step(2)
    twin = clone(table)
    table.step(3), twin.step(3)
    assert twin.unwrapped.view().table == table.unwrapped.view().table
    assert twin.unwrapped.view().table.history[0].orders[0].beer == 10


def test_a_finished_night_is_saved_as_a_log_that_verifies(tmp_path):
    table, path = parallel_env(np.int64(3)), tmp_path / "night.jsonl"
    night(table, VARIED[:7], options={"seed": "friday"})
    with pytest.raises(RuntimeError, match="round 8"):
        table.save_log(path)
    (last,) = rounds(table, [np.int64(1)])
    table.save_log(path)
    saved = read_log(path)
    verify(saved)
    assert saved.view().seed == "friday"
    assert [seat.worth for seat in saved.view().table.seats] == [
        result[-1]["worth"] for result in last.values()
    ]


@pytest.mark.parametrize("players", [1, 9, "4", True])
def test_a_bad_table_size_is_named(players):
    with pytest.raises(ValueError, match="players must be a whole number from 2 to 8"):
        parallel_env(players)


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 0], "must be a dict with one for each of player_0, player_1"),
        ({"player_0": 2}, "one for each"),
        ({"player_0": 2, "player_1": 0, "player_2": 0}, "one for each"),
        ({"player_0": 2, "player_1": 27}, "player_1: .* from 0 to 26"),
    ],
)
def test_bad_actions_are_named_and_play_nothing(actions, message):
    table = parallel_env(2)
    table.reset(seed=0)
    with pytest.raises(ValueError, match=message):
        table.step(actions)
    assert rounds(table) == night(parallel_env(2), seed=0)[1:]


def test_a_bad_turn_is_refused_at_once_and_can_be_taken_again():
    table = in_turns(2)
    table.reset(seed=0)
    with pytest.raises(ValueError, match="player_0"):
        table.step(27)
    assert table.agent_selection == "player_0"


def test_steps_need_a_running_night():
    table = parallel_env()
    with pytest.raises(ResetNeeded, match="No night has started"):
        table.step({})
    night(table, seed=0)
    with pytest.raises(ResetNeeded, match="night is over"):
        table.step({})
