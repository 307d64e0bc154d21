import re
import runpy
import sys
from pathlib import Path

import pytest
import torch

ROOT = Path(__file__).parents[2]


def test_the_ppo_example_trains_and_reports(capsys):
    source = (ROOT / "examples/train_ppo.py").read_text(encoding="utf-8")
    short, found = re.subn(r"(?m)^STEPS, NIGHTS = .*", "STEPS, NIGHTS = 2_000, 20", source)
    assert found == 1
    torch.set_num_threads(1)
    exec(short, {})
    assert re.fullmatch(r"Win share .*: \d+\.\d% .*\n", capsys.readouterr().out)


def ppo(monkeypatch, flags):
    monkeypatch.setattr(sys, "argv", ["ppo.py", *flags.split()])
    return runpy.run_path(str(ROOT / "examples/ppo.py"))


@pytest.mark.slow
def test_the_single_file_ppo_learns(monkeypatch, capsys):
    ppo(monkeypatch, "--env Minigame-v0 --opponents hard --steps 30000 --tables 64")
    first, *_, last = map(float, re.findall(r"won (.*)%", capsys.readouterr().out))
    assert first + 15 < last


@pytest.mark.parametrize(
    "flags", ["--env DrinkExchange-v0", "--env BeerRunMini-v0", "--game screw-the-dealer"]
)
def test_the_single_file_ppo_learns_from_legal_steps_of_nights_alone(flags, monkeypatch):
    left = ppo(monkeypatch, f"{flags} --steps 100 --tables 2 --horizon 50")
    real, terminal, legal = left["real"], left["terminal"], left["legal"]
    assert terminal[:-1].any()
    assert torch.equal(real[1:], ~terminal[:-1])
    assert len(legal) == real.sum()
    assert legal.sum(1).min() > 1
    assert legal[range(len(legal)), left["action"]].all()
    assert all(weights.isfinite().all() for weights in left["weights"])
