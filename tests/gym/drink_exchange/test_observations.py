from functools import partial

import numpy as np
import pytest
from msgspec.structs import replace

from nightcap_core import Homie, Luck
from nightcap_core.games.drink_exchange.homies.levels import HOMIES, answer
from nightcap_core.games.drink_exchange.rules import draws
from nightcap_core.games.drink_exchange.rules.constants import EVENTS
from nightcap_core.games.drink_exchange.rules.messages import Roll, RoundOpened
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_gym.drink_exchange import FEATURES, PORTFOLIOS
from nightcap_gym.drink_exchange.opponents import SCRIPTED
from tests.gym.episodes import VARIED, bare, episode, plain

SIZES = range(2, 9)


def rig(monkeypatch, event, *rolls):
    monkeypatch.setattr(draws, "board", lambda _, __, number: RoundOpened(number, event, event))
    monkeypatch.setattr(draws, "rolls", lambda *_: list(rolls))


def worths_within_bounds(env, actions, seed=0):
    results = [env.reset(seed=seed), *map(env.step, actions)]
    assert all(result[0] in env.observation_space for result in results)
    return [result[-1]["worth"] for result in results]


@pytest.mark.parametrize("players", SIZES)
@pytest.mark.parametrize("actions", ["portfolios", "exact"])
def test_bounds_hold_in_random_play(players, actions):
    env = bare(opponents=(["hard", "easy", "normal"] * 3)[: players - 1], actions=actions)
    env.action_space.seed(players)
    for seed in range(8):
        worths = worths_within_bounds(env, [env.action_space.sample() for _ in range(8)], seed)
        assert min(worths) >= 0


@pytest.mark.parametrize("players", SIZES)
def test_bounds_hold_when_every_round_sells_out(players, monkeypatch):
    rig(monkeypatch, "stag_party", Roll("all", "pour_out", 3), Roll("shots", "up", 3))
    env = bare(opponents=["normal"] * (players - 1))
    assert worths_within_bounds(env, [PORTFOLIOS.index("all_shots")] * 8)[-1] > 10_000


@pytest.mark.parametrize("players", SIZES)
def test_bounds_hold_when_everything_is_spilled(players, monkeypatch):
    rig(monkeypatch, "market_crash", Roll("all", "down", 3), Roll("all", "down", 3))
    env = bare(opponents=["easy"] * (players - 1))
    assert worths_within_bounds(env, [PORTFOLIOS.index("all_shots")] * 8)[-1] < 10


def test_features_name_the_observation():
    observation, _ = bare(opponents=["easy"] * 2).reset(seed=0)
    named = dict(zip(FEATURES, observation.tolist(), strict=True))
    assert (named["round"], named["beer.price"], named["cash_share"]) == (1 / 8, 0.5, 1)
    assert (named["tip"], named["rival2.seated"], named["rival3.seated"]) == (1, 1, 0)


def test_no_observation_shares_memory_with_the_next():
    env = bare()
    assert not np.shares_memory(env.reset(seed=0)[0], env.step(0)[0])


@pytest.mark.parametrize("seat", range(4))
def test_the_tip_shows_to_its_holder_alone(seat, monkeypatch):
    # `normal` ignores the tip, so a false one changes nothing else.
    env, board = bare(opponents=["normal"] * 3, seat=seat), draws.board
    honest = episode(env, seed=3)

    def false_tip(rules, luck, number):
        opened = board(rules, luck, number)
        return replace(opened, tip=opened.tip and EVENTS[EVENTS.index(opened.tip) - 1])

    monkeypatch.setattr(draws, "board", false_tip)
    lied_to = episode(env, seed=3)
    changed = [step + 1 for step in range(9) if honest[step] != lied_to[step]]
    assert changed == [number for number in range(1, 8) if (number - 1) % 4 == seat]


@pytest.mark.parametrize("first", range(1, 9))
@pytest.mark.parametrize("secret", ["dice", "orders"])
def test_a_rounds_secrets_show_only_once_it_is_settled(secret, first, monkeypatch):
    rolls, normal = draws.rolls, SCRIPTED["normal"]
    before = episode(bare(), seed=3)

    def other_rolls(luck, number):
        return rolls(luck, number) if number < first else [Roll("all", "up", 1)] * 2

    def other_order(at, whims, order):
        if at.round < first:
            normal(at, whims, order)

    if secret == "dice":
        monkeypatch.setattr(draws, "rolls", other_rolls)
    else:
        monkeypatch.setitem(HOMIES, "normal", Homie(partial(answer, other_order)))
    after = episode(bare(), seed=3)
    assert after[:first] == before[:first]
    assert after[first:] != before[first:]


def test_the_seed_and_its_later_events_do_not_show():
    seeds = [str(n) for n in range(100) if draws.board(V1, Luck(str(n)), 1).event == "rain"]
    env = bare(opponents=["hard"] * 3, seat=1)
    first, *others = [plain(env.reset(options={"seed": seed})) for seed in seeds]
    assert len({draws.board(V1, Luck(seed), 2).event for seed in seeds}) > 1
    assert others == [first] * len(others)


def test_info_holds_only_what_is_documented():
    *during, last = [result[-1] for result in episode(bare(), VARIED, seed=0)]
    assert all(info.keys() == {"seat", "round", "worth"} for info in during)
    assert last.keys() == {"seat", "round", "worth", "win_share"}
