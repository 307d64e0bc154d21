import io
import json
import re
import shlex
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import torch
from click.testing import CliRunner

from nightcap_cli import main
from nightcap_replays import read_log
from nightcap_replays.datasets import to_npz

ROOT = Path(__file__).parents[2]


def test_exported_arrays_are_what_the_gym_showed_and_took(tmp_path):
    env = gymnasium.make("nightcap_gym:DrinkExchange-v0", opponents=["hard", "easy"])
    actions, (observation, info), seen = [3, 0, 14, 24, 1, 8, 5, 1], env.reset(seed=5), []
    for action in actions:
        seen.append(observation)
        observation, *_ = env.step(action)
    env.unwrapped.save_log(tmp_path / "night.jsonl")
    arrays = np.load(io.BytesIO(to_npz([read_log(tmp_path / "night.jsonl")])))
    own = arrays["seat"] == info["seat"]
    assert arrays["observations"].dtype == np.float32
    assert np.array_equal(arrays["observations"][own], seen)
    assert arrays["on_menu"][own].all()
    env.reset(seed=5)
    assert np.array_equal([env.step(action)[0] for action in arrays["actions"][own]][:-1], seen[1:])


@pytest.mark.slow
def test_the_docs_clone_of_hard_takes_most_wins_against_three_easy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    torch.set_num_threads(1)
    page = (ROOT / "docs/hosts/review.md").read_text("utf-8").partition("### Cloning")[2]
    for line in re.search(r"```sh\n(.*?)```", page, re.DOTALL)[1].splitlines():
        program, *words = shlex.split(line)
        if program == "python":
            monkeypatch.setattr(sys, "argv", words)
            exec((ROOT / words[0]).read_text("utf-8"), {})
        else:
            result = CliRunner().invoke(main, words + ["--json"] * (words[0] == "arena"))
            assert result.exit_code == 0, result.output
    assert json.loads(result.stdout)["entrants"][0]["interval"][0] > 0.5
