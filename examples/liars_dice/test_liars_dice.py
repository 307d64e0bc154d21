from liars_dice import LiarsDice
from nightcap_core import Night, Place
from nightcap_core.testing import check_game


def test_it_conforms():
    check_game(LiarsDice)


def test_a_player_sees_only_their_own_dice():
    night = Night.open(LiarsDice(), "ada", [Place("Ada", "ada"), Place("Bo", "bo")])
    own, other = night.submit("ada", {"type": "start"}).view("ada").table.seats
    assert (len(own.dice), other.dice) == (5, None)


def test_whoever_bid_too_high_loses_a_die():
    night = Night.open(LiarsDice(), "ada", [Place("Ada", "ada"), Place("Bo", "bo")], seed="1")
    night = night.submit("ada", {"type": "start"})
    night = night.submit("ada", {"type": "bid", "count": 10, "face": 6}, prompt="turn-0")
    night = night.submit("bo", {"type": "challenge"}, prompt="turn-1")
    assert [cup.dice_left for cup in night.view().table.seats] == [4, 5]
