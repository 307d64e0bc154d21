import re
from pathlib import Path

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
