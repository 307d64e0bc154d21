"""What `DrinkExchange-v0` and `drink_exchange_v0` add to the family."""

import numpy as np
import pytest
from msgspec.structs import asdict, replace

from nightcap_core.games.drink_exchange.rules import draws
from nightcap_core.games.drink_exchange.rules.constants import EVENTS
from nightcap_core.games.drink_exchange.rules.messages import Roll, RoundOpened
from nightcap_core.games.drink_exchange.rules.words import TITLES
from nightcap_gym.drink_exchange import PORTFOLIOS
from nightcap_gym.drink_exchange_v0 import parallel_env
from tests.gym.envs.cases import alike
from tests.gym.envs.twins import exactly
from tests.gym.episodes import HOLD, VARIED, bare, episode, make, many

AGENTS = [f"player_{seat}" for seat in range(4)]


def holds(table, prompt, rng):
    return {"type": "order", "units": {}}


def night(table, **reset):
    """Each result by agent. Each agent plays the action after its neighbour's."""
    results = [table.reset(**reset)]
    results += [table.step({one: n + seat for seat, one in enumerate(AGENTS)}) for n in VARIED]
    return [{one: exactly([part[one] for part in parts]) for one in AGENTS} for parts in results]


def luck_of(env):
    return [(past.event, past.rolls) for past in env.view().table.history]


def test_round_eight_terminates_and_nothing_truncates():
    results = episode(make(), seed=0)[1:]
    assert [result[2:4] for result in results] == [(False, False)] * 7 + [(True, False)]
    assert [result[4]["round"] for result in results] == [2, 3, 4, 5, 6, 7, 8, 8]


def test_the_win_is_paid_once_to_the_richest():
    env, paid = bare(opponents=["easy"]), set()
    for seed in range(12):
        *early, last = [result[1] for result in episode(env, [HOLD] * 8, seed=seed)[1:]]
        worths = [seat.worth for seat in env.view().table.seats]
        assert early == [0] * 7
        assert last == (worths[seed % 2] == max(worths)) / worths.count(max(worths))
        paid.add(last)
    assert paid >= {0, 1}


def test_a_shared_win_is_split():
    _, reward, _, _, info = episode(bare(opponents=holds), [HOLD] * 8, seed=0)[-1]
    assert (reward, info["win_share"], info["worth"]) == (0.25, 0.25, 100)


@pytest.mark.parametrize("seed", range(4))
def test_worth_rewards_sum_to_the_nights_gain(seed):
    env = bare(reward="worth")
    total = sum(result[1] for result in episode(env, seed=seed)[1:])
    assert total == pytest.approx((env.view().table.seats[seed].worth - 100) / 100)


def test_a_nights_seed_deals_the_same_luck_at_any_table():
    one, other = bare(), bare(opponents=["hard"])
    episode(one, options={"seed": "friday"})
    episode(other, [HOLD] * 8, options={"seed": "friday"})
    assert one.view().seed == "friday"
    assert luck_of(one) == luck_of(other)


def test_the_whole_table_turns_from_night_to_night():
    env, tables = bare(opponents=["easy", "hard"]), []
    for seed in [0, None, None]:
        _, info = env.reset(seed=seed)
        tables.append((info["seat"], [seat.homie for seat in env.view().seats]))
    assert tables == [
        (0, [None, "easy", "hard"]),
        (1, ["hard", None, "easy"]),
        (2, ["easy", "hard", None]),
    ]


def test_ansi_rendering_shows_the_table():
    env = make(render_mode="ansi", opponents=["hard"])
    info = episode(env, VARIED[:2], seed=0)[-1][-1]
    text = env.render()
    assert TITLES[env.unwrapped.view().table.event] in text
    assert all(word in text for word in ["Learner", "Gus", str(info["worth"])])


@pytest.mark.parametrize(("seat", "shown"), [(0, True), (1, False)])
def test_rendering_shows_the_tip_to_its_holder_alone(seat, shown):
    holder, env = bare(seat=0), bare(seat=seat, render_mode="ansi")
    holder.reset(seed=0), env.reset(seed=0)
    assert (TITLES[holder.view().table.tip] in env.render()) == shown


@pytest.mark.parametrize("full_info", [False, True])
def test_the_share_is_in_every_info_only_if_asked(full_info):
    infos = [result[-1] for result in episode(make(full_info=full_info), seed=0)]
    assert ["win_share" in info for info in infos] == [full_info] * 8 + [True]


def test_an_exact_share_beyond_its_range_is_clipped():
    results = []
    for shares in [1.3, 0.5, 0, 0, 0], [1, 0.5, 0, 0, 0]:
        single, vector = bare(actions="exact"), many(1, actions="exact")
        table, batch = parallel_env(players=2, actions="exact"), np.array([shares], float)
        single.reset(seed=0), vector.reset(seed=0), table.reset(seed=0)
        steps = single.step(shares), vector.step(batch)
        results.append([*steps, table.step(dict.fromkeys(table.agents, shares))])
        assert batch.tolist() == [shares]
    assert alike(*results)
    with pytest.raises(ValueError, match="from -1 to 1"):
        vector.step(np.full((1, 5), np.nan))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"opponents": []}, "2 to 8 players, and not 1"),
        ({"opponents": [["easy"]]}, "type list cannot play"),
        ({"actions": "units"}, "actions must be one of 'portfolios', 'pushes', .*'exact'"),
        ({"reward": None}, "reward must be one of 'win', 'worth'"),
        ({"observation": 4}, "observation must be a whole number from 1 to 3"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        make(**arguments)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        *[
            (action, r"5 numbers \(beer, wine")
            for action in [0, None, [0] * 4, [[0] * 5], ["1"] * 5, [0, [0]], {"beer": 1}]
        ],
        ([np.inf] * 5, "beer must be a share from -1 to 1, not inf.*action_for"),
        ([0, np.nan, 0, 0, 0], "wine must be a share"),
        ([0, 0, 0, 0, -np.inf], "soda must be a share"),
    ],
)
def test_a_bad_exact_action_is_named_and_plays_nothing(action, message):
    env = bare(actions="exact")
    env.reset(seed=0)
    before = env.view()
    with pytest.raises(ValueError, match=message):
        env.step(action)
    assert env.view() == before


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ([3, 0, 0, 0, 0], "must be a dict"),
        ({"gin": 1}, "A drink must be one of 'beer'"),
        ({"beer": 1.5}, "beer must be a whole number"),
        ({"wine": -1}, "cannot sell 1 wine: you hold 0"),
        ({"beer": 6, "soda": 5}, "cost 110 coins.*You have 100"),
    ],
)
def test_an_illegal_order_has_no_action(order, message):
    env = bare(actions="exact")
    env.reset(seed=0)
    with pytest.raises(ValueError, match=message):
        env.action_for(order)


def test_orders_in_units_need_the_exact_mode():
    with pytest.raises(ValueError, match="actions='exact'"):
        bare().action_for({})


def test_agents_can_give_any_nights_orders_in_units():
    single, table = bare(opponents=["hard"], seat=1), parallel_env(players=2, actions="exact")
    episode(single, seed=7), table.reset(seed=7)
    for past in single.view().table.history:
        orders = zip(table.agents, map(asdict, past.orders), strict=True)
        table.step({agent: table.action_for(agent, units) for agent, units in orders})
    assert table.view().table.history == single.view().table.history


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
    table = parallel_env(players=players)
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


def test_rendering_shows_the_table_without_the_tip(capsys):
    table = parallel_env(render_mode="ansi")
    table.reset(seed=0)
    secret = table.view("player_0").table
    assert TITLES[secret.event] in table.render()
    assert TITLES[secret.tip] not in table.render()
    parallel_env(render_mode="human").reset(seed=0)
    assert capsys.readouterr().out == table.render() + "\n"
