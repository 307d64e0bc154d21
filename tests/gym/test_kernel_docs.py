import re
import runpy
from pathlib import Path

import pytest

from nightcap_replays import read_log, verify

ROOT = Path(__file__).parents[2]
DOCS = (ROOT / "docs/researchers/kernel.md").read_text(encoding="utf-8")


def test_the_docs_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in re.findall(r"```python\n(.*?)```", DOCS, re.DOTALL):
        exec(example, names)
    logs = re.findall(r'"(\w+\.jsonl)"', DOCS)
    assert len(logs) == 2
    for night in map(read_log, logs):
        verify(night)
        assert night.over


def test_the_benchmark_counts_only_real_rounds():
    bench = runpy.run_path(str(ROOT / "scripts/bench/gym_speed.py"))
    vector, single = bench["vector"](5), bench["single"](engine="kernel")
    assert [vector(), vector(), single(), single()] == [40, 40, 8, 8]


def test_the_benchmark_plays_the_released_rows_from_the_clone(tmp_path):
    bench = runpy.run_path(str(ROOT / "scripts/bench/gym_speed.py"))
    with bench["released"](ROOT) as take:
        assert take(0.01).by_cpu > 0
    (tmp_path / "gym_env").mkdir()
    (tmp_path / "gym_env/nightcap_gym.py").write_text("raise SystemExit")
    with pytest.raises(SystemExit, match="did not run"), bench["released"](tmp_path) as take:
        take(0.01)
