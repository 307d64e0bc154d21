"""A server's word that it has stopped waiting, and the clock of a device that is passed round."""

import pytest

from nightcap_core import Night, Place, Refusal, find_game
from nightcap_core.night.absence import awaited
from nightcap_core.records.commands import StopWaiting
from nightcap_core.records.record import Move
from nightcap_core.refusal import Forbidden
from nightcap_replays import verify

SIT_OUT = {"type": "order", "units": {}}


def started(*guests, game="drink-exchange", **options):
    places = [Place(f"Player {number}", guest) for number, guest in enumerate(guests)]
    night = Night.open(find_game(game), guests[0], places, seed="gone", options=options)
    return night.submit(guests[0], {"type": "start"})


def test_all_seats_of_a_device_time_out_together():
    night = started("ada", "tablet", "tablet").submit("ada", SIT_OUT, prompt="order-1-0")
    assert awaited(night.state).guests == {"tablet"}
    night = night.without_waiting(awaited(night.state).keys, 1000)
    assert night.view().table.history[0].autopilot == (1, 2)
    verify(night)


@pytest.mark.parametrize("game", ["beer-run", "beer-run-mini", "mia", "tall-tales", "pub-quiz"])
def test_a_game_goes_on_past_someone_who_never_answers(game):
    night = started("ada", "bo", "cy", "di", game=game, timer=None)
    while not night.over and night.seq < 120:
        here = [(one, night.view(one).prompts) for one in ("ada", "bo", "cy")]
        if asked := [(guest, prompts[0].key) for guest, prompts in here if prompts]:
            night = night.submit(asked[0][0], {"type": "autopilot"}, prompt=asked[0][1])
        else:
            assert awaited(night.state).guests == {"di"}
            night = night.without_waiting(awaited(night.state).keys, 0)
    assert any(type(record.command) is StopWaiting for record in night.records)
    verify(night)


def test_the_word_holds_only_for_its_prompts_and_only_from_the_server():
    night = started("ada", "bo", timer=None)
    for by, guest, key in ("host", "ada", "order-1-1"), ("autopilot", None, "order-2-1"):
        with pytest.raises(Refusal, match="Only the server"):
            night.decided(Move(0, by, guest, StopWaiting((key,))))
    night = night.without_waiting(["order-1-1"], 0)
    with pytest.raises(Forbidden):
        night.decided(Move(0, "autopilot", None, night.checked(SIT_OUT), 0, "order-1-0"))


def test_what_is_asked_of_the_host_is_never_made_up():
    night = started("ada", "bo", "cy", "di", game="beer-run-party")
    assert (night.view().waiting, awaited(night.state).keys) == ((0,), ())


def test_a_devices_first_player_has_the_time_to_watch_the_reveal_too():
    def seconds(night):
        return [prompt.deadline / 1000 for prompt in night.view("tablet").prompts]

    night = started("ada", "tablet", "tablet", "tablet", timer=40)
    assert night.view("ada").prompts[0].deadline == 40_000
    assert seconds(night) == [60, 100, 140]
    night = night.submit("ada", SIT_OUT, prompt="order-1-0", at=5000)
    assert seconds(night) == [60, 100, 140]
    assert seconds(night.submit("tablet", SIT_OUT, prompt="order-1-1", at=30_000)) == [70, 110]
