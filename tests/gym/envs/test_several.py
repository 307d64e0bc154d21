"""What several learners get from any id, through PettingZoo."""

import copy
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from gymnasium.error import ResetNeeded

from nightcap_core import Encoding
from tests.gym.envs.cases import (
    DICE,
    EXCHANGE,
    KINDS,
    alike,
    case,
    each,
    pickled,
    share_of,
    verified,
)
from tests.voting import Scapegoat

every_kind = each(KINDS)


def choice(info):
    """Seats choose differently."""
    legal = np.flatnonzero(info["action_mask"])
    return legal[(info["seat"] + 1) % len(legal)]


def play_out(table, infos):
    steps = []
    while table.agents:
        steps.append(table.step({agent: choice(infos[agent]) for agent in table.asked()}))
        infos = steps[-1][4]
    return steps


def night(table, **reset):
    return [first := table.reset(**reset), *play_out(table, first[1])]


def turns(table):
    """Each turn's agent and what `last` gave it."""
    taken = []
    for agent in table.agent_iter():
        _, _, over, _, info = last = table.last()
        taken.append((agent, *last))
        table.step(None if over else choice(info))
    return taken


def test_a_module_is_an_attribute_that_loads_on_first_use():
    script = (
        "import sys, nightcap_gym; print({'numba', 'pettingzoo'} & set(sys.modules));"
        "print(nightcap_gym.drink_exchange_v0.parallel_env(players=2).possible_agents);"
        "print('numba' in sys.modules, hasattr(nightcap_gym, 'drink_exchange_v9'))"
    )
    lines = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert lines == ["set()", "['player_0', 'player_1']", "False False"]


@every_kind
def test_an_episode_is_a_night_that_verifies_and_every_info_has_the_same_keys(case):
    table = case.parallel()
    (_, first), *early, last = results = night(table, options={"seed": "friday"})
    view = verified(table).view()
    assert view.seed == "friday"
    assert {reward for step in early for reward in step[1].values()} == {0}
    assert last[1] == {one: share_of(case, view, table.view(one).yours[0]) for one in first}
    for info in [info for result in results for info in result[-1].values()]:
        assert info.keys() == first["player_0"].keys() >= {"seat", "win_share", "action_mask"}
        assert info["action_mask"].any()


@every_kind
def test_a_lone_agent_gets_what_the_single_environments_learner_gets(case):
    single = case.single(seat=0)
    wanted = [single.reset(seed=4)]
    others = ["normal"] * (len(single.view().seats) - 1)
    got = night(case.parallel(players=1, opponents=others), seed=4)
    wanted += [single.step(choice(result[-1]["player_0"])) for result in got[:-1]]
    assert alike(
        [[part["player_0"] for part in one[:-1]] for one in got], [[*one[:-1]] for one in wanted]
    )


@each(
    [*KINDS, case("DrinkExchange-v0", reward="worth"), case("BeerRun-v1", rounds=3, reward="score")]
)
def test_taking_turns_plays_the_parallel_night_and_pays_each_reward_once(case):
    at_once, in_turns, wanted, paid = case.parallel(), case.in_turns(), Counter(), Counter()
    for step in night(at_once, seed=1)[1:]:
        wanted.update(step[1])
    in_turns.reset(seed=1)
    for agent, _, reward, over, _, info in turns(in_turns):
        assert over or info["action_mask"].sum() > 1
        paid[agent] += reward
    assert paid == pytest.approx(wanted)
    assert verified(in_turns.unwrapped).view().table == verified(at_once).view().table


@each([EXCHANGE, case("Minigame-v0", card="flip-a-war"), case("Game-v0", game="medusa")])
def test_an_earlier_turns_answer_stays_secret(case):
    shown = []
    for action in 0, 2:
        table = case.in_turns(render_mode="ansi")
        table.reset(seed=0)
        table.step(action)
        seen = [table.observe(agent) for agent in table.agents[1:]]
        shown.append((seen, table.infos, table.render(), table.unwrapped.view("player_1").table))
    assert alike(*shown)


@every_kind
@pytest.mark.parametrize("clone", [copy.deepcopy, pickled])
def test_a_copy_between_turns_plays_on_alike_into_the_next_night(case, clone):
    table = case.in_turns()
    table.reset(seed=7)
    table.step(1)
    twin = clone(table)
    assert alike(turns(twin), turns(table))
    assert verified(twin.unwrapped).id != verified(table.unwrapped).id
    twin.reset(), table.reset()
    assert alike(turns(twin), turns(table))


@every_kind
def test_steps_and_logs_need_the_right_moment(case):
    table = case.parallel()
    with pytest.raises(ResetNeeded, match="No night has started"):
        table.step({})
    table.reset(seed=0)
    with pytest.raises(RuntimeError, match="give away the seed"):
        table.save_log("early.jsonl")
    night(table)
    with pytest.raises(ResetNeeded, match="night is over"):
        table.step({})


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 0], "must be a dict with one for each of player_0, player_1"),
        ({"player_0": 2}, "one for each"),
        ({"player_0": 2, "player_1": 0, "player_2": 0}, "one for each"),
        ({"player_0": 2, "player_1": 99}, "player_1: .* from 0 to"),
    ],
)
@each([case("DrinkExchange-v0", players=2), case("Minigame-v0")])
def test_bad_actions_are_named_and_play_nothing(case, actions, message):
    table = case.parallel()
    first = table.reset(seed=0)
    with pytest.raises(ValueError, match=message):
        table.step(actions)
    assert alike([first, *play_out(table, first[1])], night(case.parallel(), seed=0))


def test_a_bad_turn_is_refused_at_once_and_can_be_taken_again():
    table = EXCHANGE.in_turns()
    table.reset(seed=0)
    with pytest.raises(ValueError, match="player_0"):
        table.step(27)
    assert table.agent_selection == "player_0"


def test_an_agent_who_waits_has_one_action_which_is_ignored():
    table = DICE.parallel(players=2)
    infos = table.reset(seed=0)[1]
    assert table.asked() == ["player_0"]
    assert np.flatnonzero(infos["player_1"]["action_mask"]).tolist() == [0]
    with pytest.raises(ValueError, match="one for each of player_0, not"):
        table.step({"player_1": 0})
    table.step({"player_0": 8, "player_1": 60})
    assert (table.view().table.bid.count, table.view().table.bid.face) == (2, 2)
    assert table.asked() == ["player_1"]


def test_the_state_is_every_seats_observation_the_opponents_too():
    table = DICE.parallel(players=2, opponents=["normal"])
    seen = table.reset(seed=0)[0]
    first, second, homies = table.state().reshape(3, -1)
    assert alike([first, second], [*seen.values()])
    assert homies[:6].sum() == pytest.approx(1)
    assert homies.tolist() not in (first.tolist(), second.tolist())


def test_the_opponents_count_towards_the_size_of_the_table():
    assert case("BeerRun-v1").in_turns(opponents=["easy"]).possible_agents[-1] == "player_2"


@pytest.mark.parametrize(
    ("case", "message"),
    [
        *[(case("DrinkExchange-v0", players=bad), "players") for bad in (1, 9, "4", True)],
        (case("BeerRun-v1", players=2, opponents=["easy"]), "4 to 8 players, and not 3"),
        (
            case("Game-v0", game="pub-quiz", players=3, options={"teams": "pairs"}),
            "4 to 99 players",
        ),
    ],
)
def test_a_bad_table_size_is_named(case, message):
    with pytest.raises(ValueError, match=message):
        case.parallel()


class FirstChoices(Encoding):
    actions, features = ("first", "second"), ("nothing",)

    def observe(self, table, seat, prompt):
        return np.zeros(1, np.float32)

    def legal(self, table, prompt):
        return [0, 1]

    def command(self, table, prompt, action):
        return prompt.choices[action]


class Learnable(Scapegoat):
    id = "learnable"

    def encoding(self):
        return FirstChoices()


def test_learners_and_homies_run_a_race_in_the_games_own_random_order(register):
    register(Learnable)
    table, firsts = (
        case("Game-v0", game="learnable").parallel(players=3, opponents=["eager"]),
        set(),
    )
    for seed in range(24):
        table.reset(seed=seed)
        while table.agents:
            table.step(dict.fromkeys(table.agents, 0))
        charge, objection = verified(table).records[2:4]
        assert objection.seat == charge.events[0].order[0]
        firsts.add(objection.seat)
    assert firsts == {1, 2, 3}
