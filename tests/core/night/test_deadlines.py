import pytest

from nightcap_replays import verify
from tests.core.nights import order, refused, send, started

NIGHT = started("Ada", "Bo", at=1000)


def test_two_people_have_forty_seconds():
    assert NIGHT.due == NIGHT.view().deadline == NIGHT.view("bo").prompts[0].deadline == 41_000
    assert NIGHT.advance(40_999) is NIGHT


@pytest.mark.parametrize(
    "night",
    [
        started("Ada", homies=["easy"] * 3),
        started("Ada", "Bo", options={"timer": None}),
        send(NIGHT, "ada", "set_options", options={"timer": None}),
        send(NIGHT, "bo", "leave", seat=1),
    ],
    ids=["alone", "opened without", "switched off", "left alone"],
)
def test_a_night_without_a_timer_waits_for_ever(night):
    assert (night.due, night.view("ada").prompts[0].deadline) == (None, None)
    assert night.advance(10**12) is night


def test_one_seats_order_does_not_move_anothers_deadline():
    assert order(NIGHT, "ada", at=30_000).due == 41_000


def test_at_the_deadline_the_autopilot_orders_for_whoever_has_not():
    night = order(NIGHT, "ada", at=2000, beer=1).advance(41_000)
    record = night.records[-1]
    assert (record.by, record.guest, record.seat, record.at) == ("autopilot", None, 1, 41_000)
    assert night.view().table.history[0].autopilot == (1,)


def test_later_rounds_allow_eight_seconds_for_the_reveal():
    assert order(order(NIGHT, "ada", at=2000), "bo", at=5000).due == 5000 + 48_000


def test_a_deadline_that_is_long_past_fires_once():
    night = NIGHT.advance(10**9)
    assert (night.view().table.round, night.due) == (2, 10**9 + 48_000)


def test_a_deserted_night_plays_itself_out():
    night = NIGHT
    for _ in range(8):
        night = night.advance(night.due)
    verify(night)
    assert night.over


def test_a_pause_stops_the_clock_and_the_play():
    night = send(NIGHT, "ada", "pause", at=11_000)
    assert (night.due, night.view().deadline, night.view().paused) == (None, None, True)
    assert night.advance(10**6) is night
    with refused("paused"):
        order(night, "bo")
    with refused("paused"):
        send(night, "ada", "autopilot", seat=1)
    with refused("paused"):
        send(night, "ada", "pause")


def test_resuming_gives_back_the_time_that_was_left():
    night = send(send(NIGHT, "ada", "pause", at=11_000), "ada", "hand_over", seat=1, at=50_000)
    assert send(night, "bo", "resume", at=100_000).due == 130_000


def test_a_homie_who_takes_a_seat_during_a_pause_waits_for_its_end():
    night = send(send(NIGHT, "ada", "pause"), "bo", "leave", seat=1)
    assert (night.view().waiting, night.due) == ((0, 1), None)
    assert send(night, "ada", "resume").view().waiting == (0,)


def test_a_new_timer_starts_afresh_or_after_the_pause():
    shorter = {"options": {"timer": 10}, "at": 20_000}
    assert send(NIGHT, "ada", "set_options", **shorter).due == 30_000
    night = send(send(NIGHT, "ada", "pause", at=11_000), "ada", "set_options", **shorter)
    assert send(night, "ada", "resume", at=100_000).due == 110_000


def test_a_grace_period_shows_in_the_view():
    assert NIGHT.view("bo", not_before=60_000).prompts[0].deadline == 60_000
    assert NIGHT.view(not_before=5000).deadline == 41_000


def test_a_clock_that_was_set_back_does_not_stop_the_night():
    assert order(NIGHT, "ada", at=5).records[-1].at == 1000
