"""Policy format 4: a network, and a book of solved positions."""

import json
from collections import Counter
from pathlib import Path

import msgspec
import numpy as np
import pytest
import safetensors.numpy
from msgspec.structs import replace

from nightcap_core import Illegal, find_game
from nightcap_core.learning.book import Book
from nightcap_core.learning.masked_policy import PolicyAnswer
from nightcap_core.learning.policy import Policy, _digest
from nightcap_core.playouts import Lineup, settle
from nightcap_replays.agents.contestants import contestants

SAMPLE = Path(__file__).parents[1] / "data/policy-4/policy.safetensors"
POLICY = Policy.from_bytes(SAMPLE.read_bytes())
BOOK, GAME = POLICY.book, find_game("21-bump-street")


def played(players, count):
    lineup = Lineup(GAME, contestants(GAME, players, GAME.homies))
    nights = [lineup.deal(str(seed), seed % 2) for seed in range(count)]
    for night in nights:
        night.play_on()
    settle(nights)
    return nights


def test_the_sample_is_one_file_and_wins_whenever_it_can():
    assert POLICY.to_bytes() == SAMPLE.read_bytes()
    solved, bare = played([POLICY, POLICY], 60), Policy(POLICY.about, POLICY.layers)
    could = [night.share(0) for night in solved]
    for player, always in (POLICY, True), (bare, False):
        won = [night.share(0) for night in played([player, "hard"], 60)]
        assert all(map(float.__ge__, won, could)) == always
    assert 0 < sum(could) < 60


def test_at_another_table_its_network_plays():
    bare = Policy(POLICY.about, POLICY.layers)
    own, other = ([one.winners for one in played([policy] * 3, 20)] for policy in (POLICY, bare))
    assert own == other


def test_it_draws_by_the_books_odds_alone_and_in_a_batch():
    weights = np.zeros((2, 3), np.float32)
    book = Book.of(np.uint8([1, 0]), np.uint64([0]), np.uint8([[0, 255, 85]]))
    answer = PolicyAnswer(Policy(POLICY.about, [(weights, weights[0])], book=book), None, None)
    row = np.float32([0, 1]).tobytes()
    choices = [(row, range(3), bytes([0, 0, 0, n])) for n in range(256)]
    drawn = answer.actions(choices)
    assert (Counter(drawn), drawn) == ({1: 192, 2: 64}, [answer.actions([c])[0] for c in choices])
    assert answer.actions([(row, [0], bytes(4))]) == [0]


def sealed(format=4, **changes):
    """A file with a right checksum, whatever its book holds."""
    text = json.dumps(msgspec.to_builtins(replace(POLICY.about, format=format)))
    parts = {name: np.ascontiguousarray(changes.get(name, vars(BOOK)[name])) for name in Book.PARTS}
    tensors = safetensors.numpy.load(SAMPLE.read_bytes()) | {f"book.{n}": parts[n] for n in parts}
    digest = _digest(text, POLICY.layers, Book(**parts))
    return safetensors.numpy.save(tensors, {"nightcap": text, "sha256": digest})


REFUSED = {
    "changed": (SAMPLE.read_bytes()[:-1] + b"\x07", "checksum"),
    "no book": (SAMPLE.read_bytes().replace(b"book.keys", b"book.kegs"), "damaged"),
    "format 3": (sealed(format=3), "damaged"),
    "signed": (sealed(keys=BOOK.keys.astype(np.int64)), "wrong type"),
    "fewer odds": (sealed(odds=BOOK.odds[1:]), "do not fit its odds"),
    "fewer actions": (sealed(odds=BOOK.odds[:, 1:]), "does not fit"),
    "fewer features": (sealed(columns=BOOK.columns[1:]), "does not fit"),
    "unsorted": (sealed(keys=BOOK.keys[::-1]), "out of order"),
    "empty": (sealed(keys=BOOK.keys[:0], rows=BOOK.rows[:0]), "missing"),
    "no odds": (sealed(odds=BOOK.odds * 0), "without odds"),
    "blind": (sealed(columns=BOOK.columns * 0), "reads no features"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_faulty_book_is_refused(case):
    data, cause = REFUSED[case]
    with pytest.raises(Illegal, match=cause):
        Policy.from_bytes(data)
