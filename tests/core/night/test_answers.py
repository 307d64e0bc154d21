import random
from itertools import permutations

import pytest

from nightcap_core import Homie, Night, Place
from nightcap_core.games.drink_exchange import Order, Units
from nightcap_core.night import admission
from nightcap_core.night.stand_ins import HOMIE_BATCH
from nightcap_core.testing.random_play import HOST, random_night
from nightcap_replays import verify
from tests.core.conformance.coin_call import CoinCall
from tests.core.nights import GAME, key_of, lobby, order, played_out, refused, send, started

NIGHT = started("Ada", "Bo")
ADAS, BOS = key_of(NIGHT, "ada"), key_of(NIGHT, "bo")


@pytest.fixture
def coin_call():
    return CoinCall()


def test_orders_count_alike_in_whatever_order_they_arrive():
    tables = []
    for arrivals in permutations([("ada", 3), ("bo", 7), ("cy", 10)]):
        night = started("Ada", "Bo", "Cy")
        for guest, beer in arrivals:
            night = order(night, guest, beer=beer)
        tables.append(night.view().table)
    assert [units.beer for units in tables[0].history[0].orders] == [3, 7, 10]
    assert tables == tables[:1] * 6


def test_an_answer_may_be_repeated_and_never_changed():
    answered = order(NIGHT, "ada", beer=2)
    for night in answered, order(answered, "bo"), played_out(answered):
        assert order(night, "ada", prompt=ADAS, beer=2, wine=0) is night
        with refused("already_answered", "You have answered"):
            order(night, "ada", prompt=ADAS, beer=3)
        with refused("already_answered"):
            send(night, "ada", "autopilot", prompt=ADAS)


@pytest.mark.parametrize("guess", [2, 3])
def test_a_guess_at_anothers_order_is_refused_alike_when_right_and_wrong(guess):
    with refused("already_answered", r"^Bo has answered that already\.$"):
        order(order(NIGHT, "bo", beer=2), "ada", prompt=BOS, beer=guess)


@pytest.mark.parametrize(
    ("guest", "key", "command", "code"),
    [
        ("ada", BOS, {"type": "order", "units": {}}, "not_your_prompt"),
        ("ada", BOS, {"type": "autopilot"}, "not_your_prompt"),
        ("stranger", BOS, {"type": "order", "units": {}}, "not_seated"),
        ("ada", "order-2-0", {"type": "order", "units": {}}, "no_such_prompt"),
        ("ada", "", {"type": "pause"}, "no_such_prompt"),
        ("ada", ADAS, {"type": "pause"}, "unexpected_prompt"),
        ("ada", ADAS, {"type": "autopilot", "seat": 1}, "bad_command"),
        ("ada", None, {"type": "autopilot"}, "bad_command"),
        ("ada", None, {"type": "autopilot", "seat": 2}, "no_such_seat"),
        ("bo", None, {"type": "autopilot", "seat": 0}, "not_host"),
    ],
)
def test_an_answer_out_of_place_is_refused(guest, key, command, code):
    with refused(code):
        NIGHT.submit(guest, command, prompt=key)


def test_a_shared_tablet_answers_for_each_of_its_seats():
    night = send(lobby("Ada", "Bo").join("ada", "Cy"), "ada", "start")
    first, second = night.view("ada").prompts
    assert (first.seat, second.seat) == (0, 2)
    assert order(night, "ada", prompt=second.key).view().waiting == (0, 1)


def test_the_autopilot_orders_as_a_normal_homie_and_is_marked():
    night = send(NIGHT, "bo", "autopilot", prompt=BOS)
    assert night.records[-1].command == started("Ada", homies=["normal"]).records[-1].command
    assert send(night, "bo", "autopilot", prompt=BOS) is night
    assert order(night, "ada").view().table.history[0].autopilot == (1,)
    with refused("already_answered", "The autopilot has"):
        order(night, "bo", prompt=BOS, soda=1)


def test_the_host_sends_the_autopilot_to_a_seat_and_does_not_see_its_order():
    night = send(NIGHT, "ada", "autopilot", seat=1)
    record = night.records[-1]
    assert (record.by, record.guest, record.seat) == ("autopilot", "ada", 1)
    assert night.view("ada").table.your_orders == ()
    with refused("nothing_to_answer"):
        send(night, "ada", "autopilot", seat=1)


@pytest.mark.parametrize("command", [Order(Units(True)), {"type": "order", "units": {"beer": 1.5}}])
def test_a_homie_cannot_log_a_malformed_command(command):
    sloppy = {"easy": Homie(lambda *_: command)}
    with refused("bad_command"):
        lobby("Ada", homies=["easy"]).submit("ada", {"type": "start"}, homies=sloppy)


def test_the_first_answer_to_a_shared_prompt_counts(coin_call):
    night = Night.open(coin_call, "a", [Place(guest, guest) for guest in "abc"])
    night = send(night, "a", "start")
    key = key_of(night, "a")
    night = send(night, "b", "call", prompt=key, side=1)
    assert (night.view().waiting, night.view("a").table.calls) == ((2,), [1])
    with refused("already_answered", "b has"):
        send(night, "a", "call", prompt=key, side=0)


def test_a_game_may_take_a_latecomer(coin_call):
    night = send(Night.open(coin_call, "a", [Place(guest, guest) for guest in "ab"]), "a", "start")
    night = night.join("c", "Cy")
    verify(night)
    assert (night.view("c").yours, night.view().waiting) == ((2,), (0, 1, 2))


def test_a_table_without_people_advances_in_batches(coin_call):
    _, shuffled, begun, over = random_night(coin_call, 0, 6, random.Random(0))[:4]
    assert begun.seq - shuffled.seq == 1 + HOMIE_BATCH
    assert (begun.due, begun.view(HOST).phase, over.over) == (0, "playing", True)


def test_a_night_at_its_limit_of_records_rests_until_it_is_ended(monkeypatch):
    monkeypatch.setattr(admission, "MAX_RECORDS", NIGHT.seq + 1)
    night = NIGHT.advance(10**6)
    assert (night.seq, night.due) == (NIGHT.seq + 1, None)
    assert night.advance(10**7) is night
    with refused("night_too_long"):
        order(night, "bo")
    assert send(night, "ada", "end").over


def test_any_step_is_the_night_as_it_stood():
    answered = order(NIGHT, "ada", beer=1)
    over = played_out(answered)
    assert over.at_step(answered.seq) == answered
    assert over.at_step(over.seq - 1).view().seed is None
    assert over.at_step(1).seat_view(GAME.max_seats) == over.at_step(1).view()
    for step in 0, over.seq + 1:
        with refused("no_such_step", f"1 to {over.seq}"):
            over.at_step(step)
