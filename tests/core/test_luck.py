from collections import Counter

from nightcap_core import Luck
from nightcap_core.luck import new_seed, seed_hash
from tests.core.nights import SEED

LUCK = Luck(SEED)


def test_luck_agrees_with_other_tools():
    # From sha256sum, and from `openssl dgst -shake256 -xoflen 16`.
    assert seed_hash(SEED) == "1516f0d82d1e145841ee770518682bae2845f8b2f7496ea095010c570f9cfb0a"
    assert LUCK.block("deck", 16).hex() == "78de77748d1e8be9cb2cd1ffce51ca63"
    assert LUCK.words("deck", 2) == (0xE98B1E8D7477DE78 >> 1, 0x63CA51CEFFD12CCB >> 1)


def test_reading_further_changes_nothing_before():
    assert LUCK.words("dice", 16)[:2] == LUCK.words("dice", 2)


def test_each_seat_has_its_own_whims_on_each_turn():
    whims = {LUCK.whims(seat, turn) for seat in range(8) for turn in range(8)}
    assert (len(whims), {*map(len, whims)}) == (64, {16})


def test_every_shuffle_is_about_as_likely():
    orders = Counter("".join(LUCK.shuffled(f"seating/{n}", "abc")) for n in range(1200))
    assert sorted(orders) == ["abc", "acb", "bac", "bca", "cab", "cba"]
    assert all(150 < count < 250 for count in orders.values())


def test_a_new_seed_has_128_bits():
    assert new_seed() != new_seed()
    assert len(bytes.fromhex(new_seed())) == 16
