"""No guest can take over, stall or fill a night."""

import msgspec
import pytest

from nightcap_core import Night, Place, find_game
from nightcap_replays import verify
from tests.core.nights import lobby, names, played_out, refused, send, started


def party(people, **options):
    places = [Place(f"Guest {n}", f"guest-{n}") for n in range(people)]
    night = Night.open(find_game("beer-run-party"), "guest-0", places, options=options)
    return send(night, "guest-0", "start")


def test_a_removed_guest_stays_out_until_the_host_relents():
    night = send(lobby("Ada", "Bo", "Cy"), "ada", "remove_guest", seat=1)
    assert [night.view(one).kept_out for one in ("ada", "cy", None)] == [("Bo",), (), ()]
    with refused("kept_out"):
        night.join("bo", "Not Bo")
    with refused("kept_out"):
        night.move_in("bo", 1)
    with refused("not_kept_out"):
        send(night, "ada", "let_back", index=1)
    night = send(night, "ada", "let_back", index=0).join("bo", "Bo")
    assert (names(night), night.view("ada").kept_out) == (["Ada", "Cy", "Bo"], ())
    verify(night)


def test_giving_a_removed_guest_their_seat_back_is_relenting():
    night = send(started("Ada", "Bo"), "ada", "remove_guest", seat=1).move_in("bo", 1)
    assert (night.view("bo").yours, night.view("ada").kept_out) == ((1,), ())


def test_nobody_is_kept_out_who_left_or_still_has_a_seat_or_was_spared():
    night = lobby("Ada", "Bo", "Cy", "Di").join("bo", "Bo's friend")
    night = send(night, "ada", "remove_guest", seat=4)
    night = send(night, "ada", "remove_guest", seat=3, keep_out=False)
    assert send(night, "cy", "leave", seat=2).view("ada").kept_out == ()


def test_a_locked_door_lets_in_only_the_hosts_own_company():
    night = send(lobby("Ada", code="BCDFGH"), "ada", "set_door", locked=True)
    assert (night.view().locked, night.view().code) == (True, None)
    with refused("door_locked"):
        night.join("bo", "Bo")
    night = send(night.join("ada", "Cy"), "ada", "set_door", locked=False).join("bo", "Bo")
    assert (names(night), night.view().code) == (["Ada", "Cy", "Bo"], "BCDFGH")


def test_a_guest_seats_twelve_in_the_lobby_and_nobody_during_play():
    night = Night.open(find_game("beer-run-party"), "ada", [Place("Ada", "ada")])
    for number in range(12):
        night = night.join("bo", f"Bo {number}")
    with refused("too_many_seats"):
        night.join("bo", "One more")
    night = send(night, "ada", "start").join("cy", "Cy")
    with refused("not_host"):
        night.join("cy", "Cy's friend")
    assert night.join("ada", "Ada's friend").view("ada").yours == (0, 14)


def test_a_latecomer_to_a_full_table_gets_a_freed_seat():
    night = party(99)
    with refused("table_full"):
        night.join("late", "Late")
    night = send(night, "guest-0", "remove_guest", seat=7).join("late", "Late")
    assert (night.view("late").yours, names(night)[7]) == ((7,), "Late")
    verify(night)


def test_a_setting_that_changes_nothing_leaves_no_record():
    night = lobby("Ada", "Bo")
    assert send(night, "bo", "set_autopilot", seat=1, on=False) is night
    assert send(night, "ada", "set_door", locked=False) is night
    assert send(night, "ada", "set_options", options={"timer": 40}) is night
    assert send(night, "ada", "hand_over", seat=0) is night
    assert send(night, "ada", "take_over") is night


def test_saying_twice_that_one_sits_out_leaves_one_record():
    night = party(5)
    assert send(night, "guest-1", "set_presence", team=1, away=False) is night
    night = send(night, "guest-1", "set_presence", team=1, away=True)
    assert send(night, "guest-1", "set_presence", team=1, away=True) is night
    with refused("not_your_team"):
        send(night, "guest-2", "set_presence", team=1, away=True)


def test_a_guest_who_keeps_changing_their_mind_is_stopped_and_the_night_is_finished():
    night = lobby("Ada", "Bo", "Cy")
    for number in range(200):
        night = send(night, "bo", "set_autopilot", seat=1, on=not number % 2)
    for later in night, Night.rebuild(night.id, night.records):
        with refused("too_many_changes"):
            send(later, "bo", "set_autopilot", seat=1, on=True)
    assert send(night.at_step(130), "bo", "set_autopilot", seat=1, on=False).seq == 131
    night = send(send(night, "cy", "set_autopilot", seat=2, on=True), "ada", "start")
    assert played_out(night).view().winners


def test_strangers_who_come_and_go_cannot_fill_a_night():
    night = lobby("Ada", "Bo")
    for number in range(999):
        night = send(night.join(f"g{number}", "Guest"), f"g{number}", "leave", seat=2)
    with refused("too_many_changes"):
        night.join("one-more", "Guest")
    assert played_out(send(night, "ada", "start")).view().winners


def test_one_person_with_ten_tokens_harms_nobody_else():
    night = lobby("Ada", "Bo")
    for token in range(10):
        for _ in range(100):
            night = send(night.join(f"t{token}", "Pest"), f"t{token}", "leave", seat=2)
        with refused("too_many_changes"):
            night.join(f"t{token}", "Pest")
    night = send(
        send(night.join("cy", "Cy"), "cy", "set_face", seat=2, face="owl"), "bo", "leave", seat=1
    )
    assert names(night) == ["Ada", "Cy"]


@pytest.mark.parametrize(
    ("first", "second", "seated"),
    [
        ("Kim", "K\u200bim", "K\u200bim 2"),
        ("Kim", "\uff2b\uff49\uff4d", "\uff2b\uff49\uff4d 2"),
        ("Kim Lee", "Kim  Lee", "Kim  Lee 2"),
        ("Kim Lee", "Kim\u2800Lee", "Kim\u2800Lee 2"),
        ("Kim", "\u041aim", "\u041aim 2"),
        ("Zo\xeb", "Zoe\u0308", "Zoe\u0308 2"),
        ("Kim", "KIM\ufe0f", "KIM\ufe0f 2"),
        ("Zoe", "Zo\xeb", "Zo\xeb"),
        ("Jo Ann", "Joann", "Joann"),
        ("Kim", "\u041a\u0438\u043c", "\u041a\u0438\u043c"),
    ],
)
def test_names_that_look_the_same_are_told_apart(first, second, seated):
    assert names(lobby("Ada").join("one", first).join("two", second))[2] == seated


def test_a_pack_is_not_logged_again_when_other_options_change():
    pack = {"drunk": [{"title": f"Card {n}", "text": "x" * 300} for n in range(100)]}
    first = night = Night.open(
        find_game("beer-run"), "ada", [Place("Ada", "ada")], options={"pack": pack}
    )
    whole = msgspec.json.decode(msgspec.json.encode(night.state.options))
    assert send(night, "ada", "set_options", options={}) is night
    night = send(night, "ada", "set_options", options=whole | {"rounds": 3})
    assert len(msgspec.json.encode(night.records[-1])) < 300
    night = send(send(night, "ada", "start"), "ada", "set_options", options={"drinks": "soft"})
    assert (night.view().options.rounds, len(night.state.options.pack.drunk)) == (3, 100)
    assert night.state.table.options == night.state.options
    verify(night)
    with refused("too_many_changes"):
        for number in range(100):
            first = send(
                first, "ada", "set_options", options={"pack": pack | {"name": f"{number}"}}
            )
