from pathlib import Path

import gymnasium
import msgspec
import numpy as np
import pytest

from liars_dice import DiceEncoding, LiarsDice
from nightcap_core import find_game
from nightcap_replays import write_log
from nightcap_replays.arena.matches import homies_night


def saved(rules, seats=4, level="normal", **options):
    Path("logs").mkdir(exist_ok=True)
    game = find_game(rules)
    night = homies_night(game, [level] * seats, "1", game.homies, options=options)
    write_log(night, f"logs/{game.id}.jsonl")
    return night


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
        ("BeerRun-v1", {"minigames": "learner"}, []),
        ("BeerRun-v1", {}, ["--variant", '{"minigames": false}']),
        ("BeerRunMini-v0", {}, []),
    ],
)
def test_a_seats_rows_are_the_steps_of_its_environment(exported, name, named, words):
    env = gymnasium.make(f"nightcap_gym:{name}", rounds=5, seat=2, **named).unwrapped
    (seen, info), over, steps = env.reset(seed=3), False, []
    while not over:
        action = int(np.flatnonzero(info["action_mask"])[-1])
        steps.append((seen.tolist(), info["action_mask"].astype(bool).tolist(), action))
        seen, _, over, _, info = env.step(action)
    env.save_log("night.jsonl")
    _, arrays = exported("night.jsonl", *words)
    own = arrays["seat"] == 2
    columns = [arrays[one][own].tolist() for one in ("observations", "masks", "actions")]
    assert list(zip(*columns, strict=True)) == steps
    assert set(arrays["win_share"][own]) == {info["win_share"]}
    assert (set(arrays["homie"][own]), set(arrays["homie"][~own])) == ({""}, {"normal"})
    assert not arrays["autopilot"].any()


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
