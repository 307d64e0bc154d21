import pytest

from nightcap_core import Night, Place, find_game
from nightcap_replays import verify
from tests.core.nights import lobby, played_out, refused, send


def opened(night, at=1000):
    return send(night, "ada", "start", opening=True, at=at)


NIGHT = opened(lobby("Ada", "Bo", "Cy", homies=["easy"]))


def test_the_timer_starts_when_the_opening_ends():
    assert (NIGHT.view().opening.ends, NIGHT.view().deadline) == (21_000, 61_000)
    assert NIGHT.records[-1].command.opening == 20


def test_a_plain_start_has_none():
    night = send(lobby("Ada", "Bo"), "ada", "start", at=1000)
    assert (night.view().opening, night.view().deadline) == (None, 41_000)


@pytest.mark.parametrize("pace", [0, 1])
def test_homies_wait_for_it(pace):
    places = [Place("Ada", "ada"), Place("Gus", homie="easy")]
    night = opened(Night.open(find_game("high-roll"), "ada", places).paced(pace))
    assert night.view().waiting == (0, 1)
    assert 11_000 <= night.due < 13_000
    assert night.advance(10_999) is night
    assert night.advance(13_000).view().waiting == (0,)


def test_it_ends_when_the_last_person_has_skipped_it():
    night = send(send(NIGHT, "bo", "skip_opening", at=2000), "ada", "skip_opening", at=3000)
    assert (night.view().opening.skipped, night.view().deadline) == ((1, 0), 61_000)
    assert send(night, "bo", "skip_opening", at=3500) is night
    night = send(night, "cy", "skip_opening", at=4000)
    assert (night.view().opening.ends, night.view().deadline) == (4000, 44_000)
    verify(played_out(night, at=5000))


def test_only_the_host_skips_it_for_all():
    with refused("not_host"):
        send(NIGHT, "bo", "skip_opening", for_all=True, at=2000)
    assert send(NIGHT, "ada", "skip_opening", for_all=True, at=2000).view().deadline == 42_000


def test_a_late_skip_does_not_start_the_timer_again():
    night = NIGHT.advance(21_000)
    assert send(night, "ada", "skip_opening", for_all=True, at=30_000) is night


def test_the_hosts_speed_scales_it():
    night = opened(send(lobby("Ada", "Bo"), "ada", "set_speed", speed="relaxed"))
    assert night.view().opening.ends == 31_000


def test_later_in_the_evening_a_big_game_has_none_and_a_script_only_its_sentence():
    night, seen = NIGHT, []
    for game in "mia", "drink-exchange", "mia":
        night = send(night, "ada", "end").rematch("ada", game=find_game(game))
        opening = (night := opened(night)).view().opening
        seen.append(opening and (opening.ends, opening.brief))
    assert seen == [(11_000, False), None, (5000, True)]
