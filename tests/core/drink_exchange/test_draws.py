import json
import os
import subprocess
import sys
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from nightcap_core import Luck
from nightcap_core.games.drink_exchange.rules import arithmetic, draws
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from tests.core.nights import SEED

# Released logs depend on these. If they differ, the code is wrong: never regenerate them.
EVENTS = [
    "broken_ice_machine",
    "book_reading",
    "police_check",
    "market_crash",
    "regulars",
    "wine_tasting",
    "empty_keg",
    "football",
]
ROLLS = [
    "all pour_out 3",
    "all up 2",
    "all down 2",
    "all up 2",
    "cocktails pour_out 2",
    "cocktails up 3",
    "soda up 3",
    "beer up 3",
    "cocktails pour_out 2",
    "all up 3",
    "soda pour_out 3",
    "wine up 3",
    "beer pour_out 2",
    "soda up 3",
    "shots pour_out 1",
    "wine down 2",
]

PLAY = """
import json, sys
from nightcap_core import find_game
from nightcap_replays.arena.matches import homies_night

seed, *levels = sys.argv[1:]
history = homies_night(find_game("drink-exchange"), levels, seed).view().table.history
print(json.dumps({
    "events": [past.event for past in history],
    "rolls": [f"{r.drink} {r.direction} {r.amount}" for past in history for r in past.rolls],
    "orders": [repr(past.orders[0]) for past in history],
}))
"""


def played_in_a_process(hash_seed, *levels):
    command = [sys.executable, "-c", PLAY, SEED, *levels]
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    return json.loads(subprocess.check_output(command, env=environment, timeout=120))


def test_one_seed_deals_the_same_in_two_processes_whatever_is_ordered():
    one = played_in_a_process("1", "easy", "easy")
    other = played_in_a_process("2", "hard", "normal", "easy", "hard", "easy")
    assert one["orders"] != other["orders"]
    assert one["events"] == other["events"] == EVENTS
    assert one["rolls"] == other["rolls"] == ROLLS


@given(st.lists(st.integers(0, 2**63 - 1), min_size=8, max_size=8))
def test_a_deal_takes_cards_off_a_pile_and_the_first_is_no_crash(words):
    # Each sequence comes from one set of remainders, which makes them all equally likely.
    pile = list(range(14))
    expected = [pile.pop(words[0] % 13), *(pile.pop(word % len(pile)) for word in words[1:])]
    deck = [0] * 8
    arithmetic.deal(V1, words, deck)
    assert deck == expected


def test_every_card_but_the_crash_opens_about_as_many_nights():
    boards = [draws.board(V1, Luck(str(number)), 1) for number in range(2600)]
    firsts = Counter(board.event for board in boards)
    assert len(firsts) == 13
    assert "market_crash" not in firsts
    assert all(150 < count < 250 for count in firsts.values())
    assert 150 < sum(board.tip == "market_crash" for board in boards) < 250
