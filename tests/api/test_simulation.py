from collections import Counter
from unittest.mock import patch

import pytest

from nightcap_core.registry import newest_games
from tests.api.simulation import simulate


def test_nothing_is_lost_or_doubled_and_no_night_stalls(tmp_path):
    happened = sum((simulate(seed, tmp_path) for seed in range(2 * len(newest_games()))), Counter())
    kinds = "store errors", "crashes", "answers lost", "time-outs", "over_socket", "forks", "faces"
    assert min(happened[kind] for kind in kinds) > 5
    assert happened["reviews"]


def test_a_seed_gives_the_same_run_again(tmp_path):
    (tmp_path / "again").mkdir()
    assert simulate(0, tmp_path) == simulate(0, tmp_path / "again")


def test_it_catches_a_server_that_forgets_idempotency_keys(tmp_path):
    forgetful = patch(
        "nightcap_api.runtime.access.idempotency.IdempotencyKey.of", return_value=None
    )
    with forgetful, pytest.raises(AssertionError, match=r"second|twice"):
        sum((simulate(seed, tmp_path) for seed in range(10)), Counter())
