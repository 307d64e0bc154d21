import pytest

from liars_dice import LiarsDice
from tests.cli.conftest import own_folder  # noqa: F401
from tests.core.script.tables import EVERY, SHIPPED


@pytest.fixture(autouse=True)
def _plug_ins(register):
    for game in LiarsDice, *(one.script for one in EVERY if one not in SHIPPED):
        register(game)
