import json
from pathlib import Path

import gymnasium
import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from liars_dice import DiceEncoding, LiarsDice
from nightcap_core import Night, Place, find_game
from nightcap_core.games.beer_run.model.events import CardDrawn
from nightcap_core.script.game.messages import Pick
from nightcap_replays import write_log
from tests.cli.logs import saved, saved_many
from tests.core.nights import lobby, order, send


@pytest.fixture
def exported(nightcap):
    def export(*words):
        said = nightcap("export", *words, "-o", "nights.npz").stderr
        with np.load("nights.npz", allow_pickle=False) as arrays:
            assert len({len(column) for column in arrays.values()}) == 1
            return said, dict(arrays)

    return export


@pytest.mark.parametrize(
    ("name", "named", "words"),
    [
        ("BeerRun-v1", {"rounds": 5, "minigames": "learner"}, []),
        ("BeerRun-v1", {"rounds": 5}, ["--variant", '{"minigames": false}']),
        ("BeerRunMini-v0", {"rounds": 5}, []),
        ("Game-v0", {"game": "medusa"}, []),
        ("Game-v0", {"game": "mia"}, []),
    ],
)
def test_a_seats_rows_are_the_steps_of_its_environment(exported, name, named, words):
    env = gymnasium.make(f"nightcap_gym:{name}", seat=2, **named).unwrapped
    (seen, info), over, steps = env.reset(seed=3), False, []
    while not over:
        action = int(np.flatnonzero(info["action_mask"])[-1])
        before = seen.tolist(), info["action_mask"].astype(bool).tolist(), action
        seen, reward, over, cut, info = env.step(action)
        steps.append((*before, pytest.approx(reward), over, cut))
    env.save_log("night.jsonl")
    _, arrays = exported("night.jsonl", *words)
    own = arrays["seat"] == 2
    names = "observations", "masks", "actions", "rewards", "terminations", "truncations"
    assert list(zip(*[arrays[one][own].tolist() for one in names], strict=True)) == steps
    assert arrays["win_share"][own] == pytest.approx(info["win_share"])
    assert (set(arrays["homie"][own]), set(arrays["homie"][~own])) == ({""}, {"normal"})
    assert not arrays["autopilot"].any()


@pytest.mark.parametrize("version", [1, 2])
def test_drink_exchanges_rows_play_the_same_night_again(exported, version):
    rivals = ["hard", "easy"]
    env = gymnasium.make("nightcap_gym:DrinkExchange-v0", opponents=rivals, observation=version)
    (first, info), actions = env.reset(seed=5), [3, 0, 14, 24, 1, 8, 5, 1]
    seen, rewards, *_ = zip(*map(env.step, actions), strict=True)
    env.unwrapped.save_log("night.jsonl")
    variant = json.dumps({"observation": version})
    _, arrays = exported("night.jsonl", "--game", "drink-exchange", "--variant", variant)
    own = arrays["seat"] == info["seat"]
    assert arrays["observations"].dtype == np.float32
    assert np.array_equal(arrays["observations"][own], [first, *seen[:-1]])
    assert arrays["rewards"][own].tolist() == list(rewards)
    assert arrays["on_menu"][own].all()
    env.reset(seed=5)
    assert np.array_equal([env.step(action)[0] for action in arrays["actions"][own]], seen)


def test_episodes_stand_together_and_share_each_nights_win(exported):
    saved_many("drink-exchange", 3, seats=2)
    _, arrays = exported("logs")
    assert arrays["episode"].tolist() == [episode for episode in range(6) for _ in range(8)]
    assert arrays["round"].tolist() == [*range(1, 9)] * 6
    assert arrays["seat"][::8].tolist() == [0, 1] * 3
    assert arrays["terminations"].tolist() == ([False] * 7 + [True]) * 6
    assert arrays["rewards"].reshape(3, -1).sum(axis=1).tolist() == [1, 1, 1]
    assert not arrays["rewards"][~arrays["terminations"]].any()


def test_a_night_ended_early_is_truncated_and_a_running_one_is_left_out(exported):
    Path("logs").mkdir()
    night = send(lobby("Ada", "Bo"), "ada", "start")
    write_log(send(night, "ada", "end"), "logs/unplayed.jsonl")
    for guest in "ada", "bo", "ada", "bo", "ada":
        night = order(night, guest)
    write_log(replace(night, id="running"), "logs/running.jsonl")
    write_log(replace(send(night, "ada", "end"), id="early"), "logs/early.jsonl")
    said, arrays = exported("logs")
    assert "Left out 2 nights" in said
    assert arrays["night"].tolist() == ["early"] * 4
    assert arrays["truncations"].tolist() == [False, True] * 2
    assert not arrays["terminations"].any()
    assert not arrays["rewards"].any()


def test_a_night_without_a_choice_is_counted_as_left_out(exported):
    night = saved("medusa")
    waiting = Night.open(night.state.game, "ada", [Place("Ada", guest="ada")])
    write_log(send(waiting, "ada", "end"), "logs/lobby.jsonl")
    said, arrays = exported("logs")
    assert ("Wrote 1 night " in said, "Left out 1 night." in said) == (True, True)
    assert set(arrays["night"]) == {night.id}


def test_each_row_names_the_minigame_that_was_drawn(exported):
    night = saved("beer-run", rounds=3, remote=True)
    _, arrays = exported("logs")
    drawn, expected = "", {}
    for record in night.records:
        expected[record.seq] = drawn if isinstance(record.command, Pick) else ""
        drawn = next((e.card for e in record.events[::-1] if isinstance(e, CardDrawn)), drawn)
    assert arrays["minigame"].tolist() == [expected[step] for step in arrays["step"]]
    assert len(set(arrays["minigame"])) > 2
    saved("medusa")
    assert set(exported("logs", "--game", "medusa")[1]["minigame"]) == {"medusa"}


def test_one_file_holds_one_game_and_drink_exchange_comes_first(exported, register):
    register(LiarsDice)
    party = saved("beer-run-party", 5, rounds=1)
    dice = saved("liars-dice", 2)
    said, arrays = exported("logs")
    assert set(arrays["night"]) == {party.id}
    assert "Left out 1 night. For Liar's Dice, give --game liars-dice/1." in said
    exchange = saved("drink-exchange", 2)
    assert set(exported("logs")[1]["night"]) == {exchange.id}
    _, arrays = exported("logs", "--game", "liars-dice")
    assert set(arrays["night"]) == {dice.id}
    commands = [dice.records[step - 1].command for step in arrays["step"]]
    assert commands == [
        dice.state.game.encoding().command(None, None, a) for a in arrays["actions"]
    ]


def test_one_minigames_picks_have_its_own_features(exported, nightcap):
    saved("drink-exchange", 2)
    encoding = find_game("beer-run-mini").encoding(card="medusa")
    saved("beer-run-mini", **encoding.options, rounds=2)
    _, arrays = exported("logs", "--card", "medusa")
    assert arrays["observations"].shape == (2 * 4 * 4, len(encoding.features))
    for words, cause in [
        ("logs -o x.npz --card claps", "no such choice"),
        ("logs -o x.npz --card chess", "'chess' is no card"),
        ("logs -o x.npz --game beer-run-mini --actions pushes", "has no variant"),
        ("logs -o x.npz --game beer-run", "nothing to export"),
        ("logs -o x.npz --game drink-exchange --card medusa", "not for Drink Exchange"),
        ("logs/beer-run-mini.jsonl -o x.csv", "Try the format npz"),
        ("logs -o x.csv --card medusa", "are for npz"),
    ]:
        assert cause in nightcap("export", *words.split(), status=2).stderr
    assert not Path("x.npz").exists()


@pytest.mark.parametrize("game", ["drink-exchange", "beer-run-party"])
def test_a_log_comes_from_standard_input(nightcap, game):
    saved(game)
    typed = Path(f"logs/{game}.jsonl").read_bytes()
    assert "Wrote 1 night" in nightcap("export", "-", "-o", "x.npz", typed=typed).stderr


def test_an_encoding_may_give_its_commands_as_json(exported, register, monkeypatch):
    register(LiarsDice)
    saved("liars-dice", 2)
    expected, command = exported("logs")[1]["actions"].tolist(), DiceEncoding.command
    monkeypatch.setattr(
        DiceEncoding, "command", lambda *given: msgspec.to_builtins(command(*given))
    )
    assert exported("logs")[1]["actions"].tolist() == expected
