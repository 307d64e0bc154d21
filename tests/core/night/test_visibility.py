"""Who sees what, when seats change hands and when a night is looked back on."""

import msgspec
import pytest

from nightcap_core import Night, Place, find_game
from nightcap_replays import verify
from tests.core.beer_run.tables import HOST, Table
from tests.core.nights import lobby, names, order, played_out, refused, send, started


def only(card, people, **options):
    removed = [one for one in find_game("beer-run-mini").rulebook.cards if one != card]
    return Table("beer-run-mini", people, piles=["free-for-all"], removed=removed, **options)


def secrets(view):
    return view.table.minigame.scene.yours


def test_a_latecomer_gets_a_homies_seat_without_its_hand_or_its_answer():
    table = only("unconditional-war", 1).on_phones()
    (homies,) = secrets(table.night.seat_view(1))
    assert homies.answer is not None
    key = table.night.records[-3].prompt
    night = table.night = table.night.join("late", "Late")
    view = night.view("late")
    assert (view.yours, view.veiled, view.prompts, secrets(view)) == ((1,), (1,), (), ())
    for step in range(1, night.seq + 1):
        for seat in None, 1:
            assert night.replay("late", step, seat).table == night.replay(None, step, None).table
    for guess in range(6):
        with refused("already_answered", "Late has"):
            send(night, "late", "pick", prompt=key, option=guess)

    while not table.view.last:
        assert table.night.view("late").table == table.view
        table.answer("autopilot")
    assert table.night.view().veiled == ()
    table.on_phones()
    assert [part.seat for part in secrets(table.night.view("late"))] == [1]
    verify(table.night)


def test_a_host_whose_seat_is_veiled_still_makes_the_hosts_decisions():
    table = only("unconditional-war", 1).on_phones()
    night = send(table.night.join("late", "Late"), HOST, "hand_over", seat=1)
    night = send(night, "late", "last_call")
    (confirm,) = night.view("late").prompts
    assert (night.view().veiled, confirm.kind) == ((1,), "confirm")
    night = send(night, "late", "confirm", prompt=confirm.key)
    assert night.over
    assert send(night, "late", "confirm", prompt=confirm.key) is night
    verify(night)


def test_between_minigames_a_latecomer_plays_at_once():
    night = only("unconditional-war", 1).night.join("late", "Late")
    assert (night.view().veiled, len(night.view("late").prompts)) == ((), 1)


@pytest.mark.parametrize("removed_first", [False, True])
def test_whoever_the_host_lets_into_a_seat_does_not_see_its_sealed_order(removed_first):
    night = order(started("Ada", "Bo", "Cy"), "cy", beer=3)
    night = send(night, "ada", "remove_guest", seat=2) if removed_first else night
    night = night.move_in("tab", 2, invited=False)
    # Nor does a pass of their own lift the veil.
    night = night.move_in("other-tab", 2)
    assert night.view("other-tab").table == night.view().table
    night = order(order(night, "ada"), "bo")
    assert [prompt.key for prompt in night.view("other-tab").prompts] == ["order-2-2"]
    verify(night)


def test_a_seat_that_a_homie_always_orders_for_at_once_can_still_be_given_back():
    night = send(started("Ada", "Bo"), "ada", "remove_guest", seat=1)
    night = order(night.move_in("bo", 1, invited=False), "ada")
    view = night.view("bo")
    assert (view.veiled, view.waiting, view.table.tip_holder) == ((), (0, 1), 1)
    assert view.table.tip is not None


def test_a_veiled_seat_cannot_answer_while_the_night_is_paused_or_after():
    night = send(started("Ada", "Bo"), "ada", "hand_over", seat=1)
    night = send(night, "bo", "pause").move_in("tab", 0, invited=False)
    with refused("seat_veiled"):
        order(night, "tab", prompt="order-1-0")
    night = send(night, "bo", "resume")
    assert (night.records[-1].by, night.view().waiting) == ("autopilot", (1,))
    assert send(night, "bo", "end").view("tab").table.tip is not None


def test_a_hidden_answer_is_on_no_step_of_the_replay():
    table = only("guess-who", 4, rounds=1).on_phones()
    for seat, text in enumerate(["Something rude", "Fine", "Good", "Nice"]):
        table.answer("say", seat, text=text)
    before = table.night
    assert table.command("hide", text="Something rude").night.seq == before.seq + 1
    assert table.command("hide", text="Something rude").night.seq == before.seq + 1
    night = table.play_to(lambda now: now.night.over).night

    def shown(night, guest, seats):
        steps = range(1, night.seq + 1)
        return msgspec.json.encode([night.replay(guest, n, s) for n in steps for s in seats])

    assert b"Something rude" in shown(before, HOST, [None])
    everything = shown(night, HOST, [None, "all", 0, 1])
    assert (b"Something rude" in everything, b"Fine" in everything) == (False, True)


def test_a_locked_door_hides_the_code_on_every_step():
    night = lobby("Ada", "Bo", code="BCDFGH")
    assert night.replay(None, 1, None).code == "BCDFGH"
    night = send(night, "ada", "set_door", locked=True)
    assert b"BCDFGH" not in msgspec.json.encode(night.replay(None, 1, None))


def test_only_the_present_host_is_told_who_was_removed():
    night = send(lobby("Ada", "Bo", "Cy"), "ada", "remove_guest", seat=2)
    night = played_out(send(send(night, "ada", "hand_over", seat=1), "bo", "start"))
    for guest, told in ("bo", ("Cy",)), ("ada", ()), (None, ()):
        for seat in None, 0, 1, "all":
            assert {night.replay(guest, step, seat).kept_out for step in (2, None)} == {told}


def test_a_homie_who_played_on_for_a_guest_has_its_own_name_in_the_rematch():
    places = [Place("Ada", "ada"), Place("Bo", "bo", face="fox")]
    night = send(Night.open(find_game("drink-exchange"), "ada", places), "ada", "start")
    again = played_out(send(night, "ada", "remove_guest", seat=1)).rematch("ada")
    assert (len(names(again)), again.view().faces) == (2, ())
    assert b'"Bo"' not in msgspec.json.encode(again.records)
