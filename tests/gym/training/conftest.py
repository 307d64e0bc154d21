import json

import pytest

from nightcap_gym.training.folder import Folder
from nightcap_gym.training.trainer import first_checkpoint
from tests.cli.conftest import nightcap, own_folder  # noqa: F401
from tests.gym.training.tiny import tiny


@pytest.fixture
def train(nightcap):  # noqa: F811
    return lambda *words: json.loads(nightcap("train", *words, "--json").stdout)["runs"]


@pytest.fixture
def begun(tmp_path):
    """Saves a tiny run that has not trained yet, for `--resume` to take on."""

    def begin(name, **changes):
        Folder(tmp_path / name, first_checkpoint(tiny(**changes)), saved=False).save()
        return tmp_path / name

    return begin
