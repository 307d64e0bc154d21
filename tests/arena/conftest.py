import json
import sys
from pathlib import Path

import pytest

from tests.cli.conftest import nightcap, own_folder  # noqa: F401
from tests.policies import random_policy
from tests.test_manual import blocks


@pytest.fixture(autouse=True)
def own_imports(monkeypatch):
    # Loading an agent makes its folder importable, so an earlier test may have left a bot.py.
    monkeypatch.setattr(sys, "path", [one for one in sys.path if not Path(one, "bot.py").exists()])


@pytest.fixture
def arena(nightcap):  # noqa: F811
    def run(homies, nights, *words):
        words = ["arena", "--homies", homies, "--nights", nights, "--json", *words]
        return json.loads(nightcap(*words).stdout)

    return run


@pytest.fixture
def own_entrants(tmp_path):
    (tmp_path / "bot.py").write_text(blocks("docs/researchers/agents.md", "python")[0])
    (tmp_path / "mine.safetensors").write_bytes(random_policy(hidden=16).to_bytes())
