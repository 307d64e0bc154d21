import hashlib

import msgspec
import pytest

from nightcap_core import Night, Place, find_game
from nightcap_replays.log import logfile
from tests.core.nights import GAME, SEED, lobby, names, refused, send, started


def test_a_night_opens_as_a_lobby_with_its_seeds_hash():
    view = lobby("Ada", homies=["hard"], code="ABCD").view("ada")
    assert (view.phase, view.seq, view.table, view.code) == ("lobby", 1, None, "ABCD")
    assert (view.seed, view.seed_hash) == (None, hashlib.sha256(SEED.encode()).hexdigest())
    assert [(seat.name, seat.homie) for seat in view.seats] == [("Ada", None), ("Gus", "hard")]
    assert (view.yours, view.host, view.hosting) == ((0,), 0, True)


def test_a_chosen_seed_is_flagged_to_everyone():
    assert lobby("Ada").view().seed_chosen
    assert not lobby("Ada", seed=None).view().seed_chosen


def test_guests_take_seats_in_order_and_may_hold_several():
    night = lobby("Ada").join("bo", "Bo").join("ada", "  Ada's twin ")
    assert names(night) == ["Ada", "Bo", "Ada's twin"]
    assert [night.view(guest).yours for guest in ("ada", "bo", None)] == [(0, 2), (1,), ()]
    assert not night.view("bo").hosting


@pytest.mark.parametrize(
    ("night", "code"),
    [
        (lobby("Ada", homies=["easy"] * 7, code="ABCD"), "table_full"),
        (started("Ada", "Bo", code="ABCD"), "already_started"),
        (send(lobby("Ada", code="ABCD"), "ada", "end"), "night_over"),
    ],
)
def test_a_night_that_cannot_be_joined_says_why_and_hides_its_code(night, code):
    with refused(code):
        night.join("cy", "Cy")
    assert night.view("ada").code is None


def test_homies_get_names_that_nobody_has():
    night = send(lobby("Gus", "Vesper"), "gus", "add_homie", level="hard")
    assert names(night) == ["Gus", "Vesper", "Rye"]
    assert len({*names(lobby("Olive", homies=["normal"] * 7))}) == 8


@pytest.mark.parametrize(
    "name",
    [
        "李小龙",
        "Søren",
        "محمد",
        "דנה",
        "नमस्ते",
        "می\u200cشد",
        "👩\u200d👩\u200d👧",
        "<b>'\"\\",
        "x" * 64,
    ],
)
def test_a_name_in_any_script_survives_the_log(name):
    night = lobby("Ada").join("guest", name)
    data = logfile.dump(night.id, [msgspec.json.encode(record) for record in night.records])
    assert names(logfile.load(data).night) == ["Ada", name]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *[(blank, "visible") for blank in ["", "   ", "\u200b\u3164", "\u034f", "\U000e0041"]],
        ("x" * 65, "at most 64 characters; this one has 65"),
        ("A\0B", r"U\+0000"),
        ("A\nB", r"U\+000A"),
        ("\x1b[2J", r"U\+001B"),
        ("A\u2028B", r"U\+2028"),
        ("A\u202eB", r"U\+202E"),
        ("A\ud800", r"U\+D800"),
    ],
)
def test_a_bad_name_is_refused_however_it_arrives(name, cause):
    with refused("bad_name", cause):
        lobby("Ada").join("bo", name)
    with refused("bad_name", cause):
        send(lobby("Ada"), "ada", "add_homie", level="easy", name=name)
    with refused("bad_name", cause):
        Night.open(GAME, "ada", [Place(name, "ada")])


@pytest.mark.parametrize(
    ("opening", "code"),
    [
        *[({"seed": seed}, "bad_seed") for seed in ["", "a\ndeck", "x" * 257]],
        *[({"options": {"timer": timer}}, "bad_options") for timer in [9, 601, "40", 40.0, True]],
        *[({"at": at}, "bad_time") for at in [-1, 1.5, False, 10**18]],
        ({"options": {"rounds": 9}}, "bad_options"),
        ({"seed": 7}, "bad_opening"),
        ({"code": "AB/CD"}, "bad_code"),
        ({"code": "ABCD\n"}, "bad_code"),
        ({"homies": ["godlike"]}, "unknown_homie"),
    ],
)
def test_a_bad_opening_is_refused(opening, code):
    with refused(code):
        lobby("Ada", **opening)


@pytest.mark.parametrize("place", [Place("Ada"), Place("Ada", "ada", "hard")])
def test_a_seat_is_a_guests_or_a_homies(place):
    with refused("bad_seat"):
        Night.open(GAME, "ada", [place])


def test_an_unknown_game_is_refused_with_the_known_ones():
    with refused("unknown_game", "'darts'.*drink-exchange"):
        find_game("darts")


def test_leaving_the_lobby_closes_the_gap():
    night = lobby("Ada", "Bo", "Cy")
    with refused("not_your_seat"):
        send(night, "bo", "leave", seat=2)
    night = send(night, "bo", "leave", seat=1)
    assert (names(night), night.view("cy").yours) == (["Ada", "Cy"], (1,))


def test_a_seat_moves_to_another_browser_and_the_hosts_powers_move_along():
    night = started("Ada", "Bo")
    moved = night.move_in("phone", 0)
    assert moved.view("phone").table == night.view("ada").table
    assert (names(moved), moved.view("phone").hosting) == (["Ada", "Bo"], True)
    assert moved.view("ada") == moved.view()
    assert not night.move_in("phone", 1).view("phone").hosting


def test_a_ticket_follows_a_shuffle_and_ends_with_a_change_of_hands():
    night = lobby("Ada", "Bo", "Cy", "Di")
    ticket = night.state.seats[1].ticket
    night = send(night, "ada", "shuffle")
    seat = names(night).index("Bo")
    assert night.state.seat_with(ticket) == seat != 1
    assert night.move_in("phone", seat).state.seat_with(ticket) is None
