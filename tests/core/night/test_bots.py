from nightcap_replays.log.verifying import verified
from nightcap_replays.store.rows import Write
from tests.core.nights import lobby, order, refused, send


def with_bot(*people):
    night = send(lobby(*people, "Bot"), "bot", "declare_bot")
    return send(night, people[0].lower(), "start")


def test_a_bot_is_marked_for_all_and_in_the_log():
    night = with_bot("Ada")
    assert night.view().bots == night.view("ada").bots == (1,)
    assert send(night, "bot", "declare_bot") is night
    assert verified(night.id, Write.between(None, night).bodies).view().bots == (1,)


def test_one_person_among_bots_has_no_timer_and_the_bots_have_one():
    night = with_bot("Ada")
    assert night.view("ada").prompts[0].deadline is None
    assert night.view("bot").prompts[0].deadline == 40_000
    assert order(night, "ada").advance(40_000).view().table.round == 2


def test_two_people_and_a_bot_all_have_a_timer():
    assert with_bot("Ada", "Bo").view("ada").prompts[0].deadline == 40_000


def test_the_mark_stays_with_the_guest_and_not_with_the_seat():
    assert with_bot("Ada").move_in("cy", 1).view().bots == ()
    with refused("not_seated"):
        send(lobby("Ada"), "bot", "declare_bot")


def test_a_rematch_keeps_the_mark():
    again = send(with_bot("Ada"), "ada", "end").rematch("ada")
    assert [again.view().seats[seat].name for seat in again.view().bots] == ["Bot"]
    assert verified(again.id, Write.between(None, again).bodies).view().bots == (0,)
