import re
from pathlib import Path

import torch

from liars_dice import LiarsDice
from nightcap_gym.drink_exchange import FEATURES
from nightcap_gym.drink_exchange.opponents import NAMES
from nightcap_gym.drink_exchange.spaces import ACTIONS
from nightcap_replays import read_log, verify

ROOT = Path(__file__).parents[2]
DOCS = (ROOT / "docs/researchers/gym.md").read_text(encoding="utf-8")


def test_the_ppo_example_trains_and_reports(capsys):
    source = (ROOT / "examples/train_ppo.py").read_text(encoding="utf-8")
    short, found = re.subn(r"(?m)^STEPS, NIGHTS = .*", "STEPS, NIGHTS = 2_000, 20", source)
    assert found == 1
    torch.set_num_threads(1)
    exec(short, {})
    assert re.fullmatch(r"Win share .*: \d+\.\d% .*\n", capsys.readouterr().out)


def test_the_docs_examples_run(tmp_path, monkeypatch, register):
    register(LiarsDice)
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in re.findall(r"```python\n(.*?)```", DOCS, re.DOTALL):
        exec(example, names)
    logs = re.findall(r'"(\w+\.jsonl)"', DOCS)
    assert len(logs) == 3
    for night in map(read_log, logs):
        verify(night)
        assert night.over


def test_the_docs_name_every_opponent_and_action_mode():
    assert [name for name in NAMES if f"`{name}`" not in DOCS] == []
    assert [name for name in ACTIONS if f'`"{name}"`' not in DOCS] == []


def test_the_docs_name_every_feature():
    general = {re.sub(r"^seen\..*", "seen.EVENT", name) for name in FEATURES}
    general = {re.sub(r"^rival\d", "rivalN", name) for name in general}
    general = {re.sub("beer|wine|cocktails|shots|soda", "DRINK", name) for name in general}
    assert [name for name in general if f"`{name}`" not in DOCS] == []
    assert f"({len(FEATURES)},)" in DOCS
