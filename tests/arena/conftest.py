import json
import sys

import pytest

from tests.cli.conftest import nightcap, own_folder  # noqa: F401
from tests.policies import random_policy
from tests.test_manual import blocks


@pytest.fixture(autouse=True)
def own_imports(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.fixture
def arena(nightcap):  # noqa: F811
    def run(homies, nights, *words):
        words = ["arena", "--homies", homies, "--nights", nights, "--json", *words]
        return json.loads(nightcap(*words).stdout)

    return run


@pytest.fixture
def own_entrants(tmp_path):
    (tmp_path / "bot.py").write_text(blocks("docs/researchers/arena.md", "python")[0])
    (tmp_path / "mine.safetensors").write_bytes(random_policy(hidden=16).to_bytes())
