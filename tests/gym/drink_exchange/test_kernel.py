import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import nightcap_core
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_gym.drink_exchange.kernel import keccak
from nightcap_gym.drink_exchange.kernel.batch import TableBatch
from nightcap_gym.drink_exchange.kernel.layout import BLOCK_WORDS, LEARNER, PURPOSES
from nightcap_gym.drink_exchange.opponents import opponent
from tests.gym import differential

BEGIN_A_NIGHT = """
import sys
import numpy as np
sys.stderr.isatty = lambda: True
from nightcap_gym.drink_exchange.kernel import batch
one = batch.TableBatch(1, [])
one.seat(one.everyone, np.full((1, 8), -1), 2, 0)
one.deal_seeds(one.everyone, ["7"])
one.begin(one.everyone)
print(one.tables["coins"][0, 0])
"""


def test_the_kernel_equals_the_core_after_every_round():
    seen = differential.compare(0, 350) + differential.compare(differential.BATCH, 70)
    wanted = [
        "partial fills",
        "sell-outs",
        "spills",
        "pour-outs",
        "orders of 1,000+ units, from a rich start",
        *(f"nights at {seats} seats" for seats in range(2, 9)),
        *(f"seats: {kind}" for kind in ("learner", *differential.KINDS)),
    ]
    assert [name for name in wanted if seen[name] < 10] == []


def test_the_comparison_notices_a_changed_rule(monkeypatch):
    monkeypatch.setattr(differential, "V1", V1._replace(sold_out_pays=24))
    with pytest.raises(AssertionError, match="seed"):
        differential.compare(0, 30)


def test_the_kernels_luck_equals_hashlibs_for_seeds_of_every_length():
    # Of 1 to 19 digits each, and not a whole number of the hash's lanes.
    numbers = [0, *(10**digits - 1 for digits in range(1, 19)), 2**63 - 1]
    seeds = [(base, number) for base in numbers for number in numbers][1:]
    batch = TableBatch(len(seeds), [opponent("easy")])
    batch.seat(batch.everyone, np.zeros((len(seeds), 8), int), 8, 0)
    batch.deal(batch.everyone, *np.array(seeds).T.copy())
    for (base, number), luck in zip(seeds, batch.tables["luck"], strict=True):
        seed = f"{base}/{number}" if number else str(base)
        hashes = [hashlib.shake_256(f"{seed}\n{purpose}".encode()) for purpose in PURPOSES]
        assert luck.tobytes() == b"".join(one.digest(8 * BLOCK_WORDS) for one in hashes)


@pytest.mark.parametrize("length", [0, 7, 8, 135])
def test_keccak_equals_hashlib_up_to_a_full_block(length, monkeypatch):
    message, state = bytes(range(100, 100 + length)), np.zeros(2 * keccak.HALF, np.uint64)
    for position, byte in enumerate(message):
        keccak.put(state, 3, position, np.uint64(byte))
    keccak.pad(state, 3, length)
    monkeypatch.setattr(keccak, "range", lambda n: [3] if n == keccak.LANES else range(n), False)
    keccak.permute(state)
    block = state[3 :: keccak.LANES][: keccak.RATE_WORDS].tobytes()
    assert block == hashlib.shake_256(message).digest(len(block))


def seated(seats=2, learner=0):
    batch = TableBatch(2, [opponent("hard")])
    batch.seat(batch.everyone, np.array([[LEARNER, 0] + [LEARNER] * 6] * 2), seats, learner)
    return batch


def begun(rounds=0):
    batch = seated()
    batch.begin(batch.everyone)
    for _ in range(rounds):
        batch.play(batch.everyone)
    return batch


BOTH, ZEROS = np.arange(2), np.zeros(2, int)


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: TableBatch(2, []).begin(BOTH), "2 to 8 seats"),
        (lambda: seated(seats=9).begin(BOTH), "2 to 8 seats"),
        (lambda: seated(learner=2).begin(BOTH), "learner in one"),
        (lambda: seated().begin(BOTH + 1), "no such table"),
        (lambda: seated().deal(BOTH, ZEROS[:1], ZEROS), "no such table"),
        (lambda: seated().deal(BOTH, ZEROS - 1, ZEROS), "negative"),
        (lambda: seated().deal(BOTH, ZEROS, ZEROS, b"x" * 17), "too long"),
        (lambda: seated().play(BOTH), "not begun"),
        (lambda: seated().observe(BOTH, ZEROS), "not begun"),
        (lambda: begun(rounds=8).play(BOTH), "is over"),
        (lambda: begun().play(BOTH - 1), "no such table"),
        (lambda: begun().play(BOTH, ZEROS[:1]), "all 2 tables"),
        (lambda: begun().play(BOTH, np.zeros((2, 4))), "one action"),
        (lambda: begun().play(BOTH, ZEROS + 256), "no such action"),
        (lambda: begun().play(BOTH, ZEROS - 1), "no such action"),
        (lambda: begun().play(BOTH, np.full((2, 11), 6)), "no such action"),
        (lambda: begun().observe(BOTH, ZEROS + 2), "no such seat"),
        (lambda: begun().observe(BOTH, ZEROS[:1]), "one seat"),
    ],
)
def test_the_kernel_refuses_what_would_take_it_out_of_bounds(misuse, message):
    with pytest.raises((IndexError, ValueError), match=message):
        misuse()


def night_begun(folder):
    """In a new process: the coins, and how many notices of compiling it gave."""
    env = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache"), "PYTHONPATH": str(folder)}
    command = [sys.executable, "-c", BEGIN_A_NIGHT]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return int(done.stdout), done.stderr.count("Compiling")


@pytest.mark.slow
def test_a_changed_core_source_recompiles_the_cached_kernel(tmp_path):
    core = shutil.copytree(Path(nightcap_core.__file__).parent, tmp_path / "nightcap_core")
    assert [night_begun(tmp_path), night_begun(tmp_path)] == [(100, 1), (100, 0)]
    rulebook = core / "games/drink_exchange/rules/rulebook.py"
    rulebook.write_text(rulebook.read_text().replace("start_coins=100", "start_coins=777"))
    assert night_begun(tmp_path) == (777, 1)
