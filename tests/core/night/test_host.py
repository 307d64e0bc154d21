import pytest

from nightcap_core.records.commands import HOST_COMMANDS
from tests.core.nights import SEED, lobby, names, order, played_out, refused, send, started

FIELDS = {
    "let_back": {"index": 0},
    "set_door": {"locked": True},
    "set_reactions": {"on": False},
    "set_speed": {"speed": "brisk"},
    "arrange": {"order": [0, 1, 2]},
    "add_homie": {"level": "easy"},
    "remove_homie": {"seat": 2},
    "remove_guest": {"seat": 1},
    "set_options": {"options": {}},
    "hand_over": {"seat": 1},
}
KINDS = [command.__struct_config__.tag for command in HOST_COMMANDS]
LOBBY = lobby("Ada", "Bo", homies=["easy"])
PLAYING = send(LOBBY, "ada", "start")
OVER = played_out(PLAYING)


@pytest.mark.parametrize("kind", KINDS)
def test_only_the_host_hosts_and_only_until_the_end(kind):
    for night, guest, code in [
        (LOBBY, "bo", "not_host"),
        (LOBBY, "stranger", "not_seated"),
        (OVER, "ada", "night_over"),
    ]:
        with refused(code):
            send(night, guest, kind, **FIELDS.get(kind, {}))


@pytest.mark.parametrize("kind", ["start", "add_homie", "remove_homie", "shuffle"])
def test_the_seating_is_fixed_once_play_begins(kind):
    with refused("already_started"):
        send(PLAYING, "ada", kind, **FIELDS.get(kind, {}))


@pytest.mark.parametrize(
    ("kind", "fields", "code"),
    [
        ("remove_homie", {"seat": 1}, "not_a_homie"),
        ("remove_homie", {"seat": 3}, "no_such_seat"),
        ("remove_guest", {"seat": 2}, "not_a_guest"),
        ("remove_guest", {"seat": -1}, "no_such_seat"),
        ("hand_over", {"seat": 2}, "not_a_guest"),
        ("hand_over", {"seat": 10**30}, "no_such_seat"),
        ("add_homie", {"level": "godlike"}, "unknown_homie"),
        ("set_options", {"options": {"timer": 5}}, "bad_options"),
        ("pause", {}, "not_started"),
        ("resume", {}, "not_paused"),
        ("rematch", {}, "new_night"),
    ],
)
def test_a_host_command_that_makes_no_sense_is_refused(kind, fields, code):
    with refused(code):
        send(LOBBY, "ada", kind, **fields)


def test_starting_asks_the_people_and_the_homies_answer_at_once():
    assert (PLAYING.view().phase, PLAYING.view().waiting) == ("playing", (0, 1))
    assert [(record.by, record.seat) for record in PLAYING.records[1:]] == [
        ("host", 0),
        ("homie", 2),
    ]


def test_the_host_adds_and_removes_homies():
    night = send(LOBBY, "ada", "add_homie", level="hard", name="Robo")
    night = send(night, "ada", "remove_homie", seat=2)
    assert [(seat.name, seat.homie) for seat in night.view().seats[2:]] == [("Robo", "hard")]


def test_a_removed_guest_loses_the_seat_in_the_lobby():
    night = send(LOBBY, "ada", "remove_guest", seat=1)
    assert (names(night), night.view("bo").yours) == (["Ada", "Fizz"], ())


@pytest.mark.parametrize(("guest", "kind"), [("ada", "remove_guest"), ("bo", "leave")])
def test_a_homie_plays_on_for_a_guest_who_has_gone(guest, kind):
    night = send(PLAYING, guest, kind, seat=1)
    view = night.view("bo")
    assert (view.seats[1].name, view.seats[1].homie, view.waiting) == ("Bo", "normal", (0,))
    assert view == night.view()


def test_each_shuffle_draws_a_new_order_and_guests_keep_their_own_seats():
    night, orders = lobby("Ada", "Bo", "Cy", "Di", "Ed", "Flo"), []
    for _ in range(3):
        night = send(night, "ada", "shuffle")
        orders.append(night.records[-1].events[0].order)
        assert sorted(names(night)) == ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
        assert night.view("cy").yours == (names(night).index("Cy"),)
        assert night.view().host == names(night).index("Ada")
    assert len({*orders}) == 3


def test_handing_over_gives_the_powers_away():
    night = send(LOBBY, "ada", "hand_over", seat=1)
    assert send(night, "bo", "start").view().host == 1
    with refused("not_host"):
        send(night, "ada", "start")


def test_a_guest_takes_over_a_night_that_has_stood_still_for_two_minutes():
    night = order(PLAYING, "bo", at=5000)
    with refused("host_present", "120 seconds"):
        send(night, "bo", "take_over", at=124_999)
    with refused("not_seated"):
        send(night, "stranger", "take_over", at=125_000)
    assert send(night, "bo", "take_over", at=125_000).view("bo").hosting


@pytest.mark.parametrize("night", [LOBBY, PLAYING, send(PLAYING, "ada", "pause")])
def test_ending_early_has_no_winners_and_shows_the_seed(night):
    ended = send(night, "ada", "end")
    view = ended.view("bo")
    assert (view.phase, view.winners, view.ended_early, view.seed) == ("over", (), True, SEED)
    assert (view.prompts, view.paused, ended.due) == ((), False, None)


def test_a_rematch_is_a_new_lobby_with_the_seats_rotated():
    over = played_out(started("Ada", "Bo", homies=["easy"], options={"timer": 15}))
    view = over.rematch("ada").view("ada")
    assert [(seat.name, seat.homie) for seat in view.seats] == [
        ("Bo", None),
        ("Fizz", "easy"),
        ("Ada", None),
    ]
    assert (view.phase, view.yours, view.hosting, view.options.timer) == ("lobby", (2,), True, 15)
    assert (view.rematch_of, view.seed_chosen) == (over.id, False)
    assert view.night != over.id
    assert view.seed_hash != over.view().seed_hash


def test_a_rematch_takes_the_host_and_a_finished_night():
    with refused("not_host"):
        OVER.rematch("bo")
    with refused("not_over"):
        PLAYING.rematch("ada")
