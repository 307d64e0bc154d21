"""Faces, shared devices, and what goes on from one night to the next."""

import msgspec
import pytest

from nightcap_core import Night, Place, find_game
from nightcap_replays import verify
from tests.core.nights import GAME, lobby, names, order, played_out, refused, send, started

MINI = find_game("beer-run-mini")


def shared(*others):
    """Five people on the host's device."""
    places = [Place(name, "ada") for name in ("Ada", "Bo", "Cy", "Di", "Ed")]
    return send(Night.open(GAME, "ada", [*places, *others]), "ada", "start")


def test_the_seats_of_one_device_are_timed_one_after_another():
    night = shared(Place("Flo", "flo"))
    (own,) = (prompt.deadline for prompt in night.view("flo").prompts)
    # The first also gets half a timer in which to watch the reveal.
    assert [prompt.deadline for prompt in night.view("ada").prompts] == [
        own // 2 + own * n for n in range(1, 6)
    ]


@pytest.mark.parametrize("seconds", [7, 29])
def test_five_seats_on_one_device_all_answer_within_the_default_timer(seconds):
    night, at = shared(), 0
    while not night.over:
        # The reveal comes first, and takes up to 45% of the first seat's time.
        if len(night.view().waiting) == 5 and night.view().table.history and seconds == 7:
            at += int(0.45 * (night.view().deadline - at))
        at += 1000 * seconds
        night = order(night.advance(at), "ada", at=at)
    assert [past.autopilot for past in night.view().table.history] == [()] * 8


def test_a_device_that_is_put_down_holds_the_table_for_one_turn_at_a_time():
    night = shared()
    turn = 1000 * night.view().options.timer
    night = order(night, "ada", at=1000)
    assert night.view().deadline == 1000 + turn


def test_the_next_game_keeps_faces_the_door_and_the_host_on_a_shared_phone():
    night = lobby("Ada", homies=["learned"]).join("ada", "Bo", face="fox").join("cy", "Cy")
    night = send(night.join("di", "Di"), "ada", "remove_guest", seat=4)
    night = send(night, "cy", "set_face", seat=3, face="owl")
    night = send(night, "ada", "set_reactions", on=False)
    night = played_out(send(night, "ada", "start"))
    for game in MINI, GAME, GAME:
        night = night.rematch("ada", game=game)
        view = night.view("ada")
        assert names(night)[view.host] == "Ada"
        faces = dict(zip(names(night), view.faces, strict=True))
        assert (faces["Bo"], faces["Cy"], view.reactions) == ("fox", "owl", False)
        with refused("kept_out"):
            night.join("di", "Di")
        assert b'"Di"' not in msgspec.json.encode(night.records)
        assert [seat.homie for seat in view.seats if seat.homie] == ["learned"]
        night = send(night, "ada", "end")
        verify(night)


def test_a_level_that_the_next_game_lacks_becomes_its_autopilots():
    over = send(send(lobby("Ada", homies=["easy", "hard"]), "ada", "start"), "ada", "end")
    offered = {level: MINI.homies[level] for level in ("normal", "hard")}
    seats = over.rematch("ada", game=MINI, homies=offered).view().seats
    assert sorted(seat.homie for seat in seats if seat.homie) == ["hard", "normal"]


def test_learned_is_hard_in_a_game_that_lacks_it_and_learned_again_afterwards():
    def levels(night):
        return sorted(seat.homie for seat in night.view().seats if seat.homie)

    night, quiz = lobby("Ada", homies=["learned", "learned", "hard"]), find_game("pub-quiz")
    first = names(night)[1]
    for game in quiz, None, find_game("tall-tales"):
        night = send(night, "ada", "end").rematch("ada", game=game)
        assert levels(night) == ["hard"] * 3
    # A new Homie in a learned one's chair is what the host chose.
    night = send(night, "ada", "remove_homie", seat=names(night).index(first))
    night = send(send(night, "ada", "add_homie", level="hard"), "ada", "end")
    verify(night)
    night = night.rematch("ada", game=MINI)
    assert levels(night) == ["hard", "hard", "learned"]
    assert night.records[0].command.carried is None


def test_homies_without_room_or_of_guests_who_left_stay_behind():
    party = Night.open(
        find_game("beer-run-party"),
        "ada",
        [Place("Ada", "ada"), Place("Bo", "bo"), *(Place(f"H{n}", homie="easy") for n in range(9))],
    )
    over = send(send(send(party, "ada", "start"), "bo", "leave", seat=1), "ada", "end")
    assert sorted(names(over.rematch("ada", game=GAME))) == ["Ada", *(f"H{n}" for n in range(7))]


def test_only_its_guest_picks_a_seats_face():
    night = started("Ada", "Bo")
    with refused("not_your_seat"):
        send(night, "ada", "set_face", seat=1, face="pig")
    with refused("bad_face"):
        send(night, "bo", "set_face", seat=1, face="<b>")


def test_a_name_that_is_taken_gets_a_number():
    night = lobby("Sam").join("b", "sam").join("c", "Sam ").join("d", "x" * 64).join("e", "x" * 64)
    assert names(night)[:3] == ["Sam", "sam 2", "Sam 3"]
    assert names(night)[4] == "x" * 61 + " 2"


def colours(night):
    return dict(zip(names(night), night.view().colours, strict=True))


def test_a_player_keeps_one_colour_all_evening_and_a_newcomer_gets_a_free_one():
    night = lobby("Ada").join("bo", "Bo").join("cy", "Cy").join("di", "Di")
    night = send(send(night, "bo", "leave", seat=1), "ada", "shuffle")
    first = colours(night)
    assert first == {"Ada": 0, "Cy": 2, "Di": 3}
    for game in MINI, GAME:
        night = send(night, "ada", "end").rematch("ada", game=game)
        assert colours(night) == first
    assert colours(night.join("ed", "Ed")) == first | {"Ed": 1}


@pytest.mark.parametrize(("speed", "ms"), [("relaxed", 9000), ("normal", 6000), ("brisk", 3750)])
def test_the_hosts_speed_lasts_and_scales_a_reveal_but_not_the_time_to_answer(speed, ms):
    night = send(lobby("Ada").join("bo", "Bo"), "ada", "set_speed", speed=speed)
    night = send(night, "ada", "end").rematch("ada", game=find_game("pub-quiz"))
    night = send(night, "ada", "start")
    assert night.view().speed == speed
    for guest in "ada", "bo":
        (prompt,) = night.view(guest).prompts
        night = night.submit(guest, {"type": "pick", "option": 0}, prompt=prompt.key)
    table = night.view().table
    assert night.view().deadline == 1000 * table.seconds + ms * table.lead_in / 6
    verify(night)
