"""Races, defaults and the moment that Homies take, in a game that has all three."""

from collections import Counter

import pytest
from msgspec.structs import replace

from nightcap_core import Night, Place
from nightcap_core.night.homies import with_homies
from nightcap_replays import verify
from nightcap_replays.arena.matches import homies_night
from tests.core.nights import refused, send
from tests.voting import CHARGES, Abstain, LetItGo, Object, Scapegoat, Silence

GAME = Scapegoat()
SEEDS = [f"seed-{number}" for number in range(60)]
OBJECT, LET_IT_GO = {"type": "object"}, {"type": "let_it_go"}


def started(*names, homies=(), seed="1", pace=0, game=GAME):
    """Ada is to name the first charge."""
    places = with_homies([Place(name, name.lower()) for name in names], homies, GAME.homies)
    return send(Night.open(game, "ada", places, seed=seed).paced(pace), "ada", "start")


def racing(*names, at=1000, **table):
    night = started(*names, **table)
    return send(night, "ada", "accuse", prompt="charge-0", charge=CHARGES[0], at=at)


def order_of(night):
    return next(one for one in night.records if one.prompt == "charge-0").events[0].order


def answers(night, kind):
    return [one for one in night.records if (one.prompt or "").startswith(kind)]


def with_order(order, *names, **table):
    nights = (racing(*names, seed=seed, **table) for seed in SEEDS)
    return next(night for night in nights if order_of(night) == order)


def test_when_the_time_runs_out_nobody_objects_for_you():
    night = racing("Ada", "Bo", "Cy").advance(9000)
    assert [(one.by, one.command) for one in answers(night, "race")] == [
        ("autopilot", Silence())
    ] * 2
    night = night.advance(night.due)
    assert [one.command for one in answers(night, "vote")] == [Abstain()] * 3
    verify(night)


def test_without_a_default_the_autopilot_answers():
    assert started("Ada", "Bo", "Cy").advance(30_000).view().table.charge in CHARGES


@pytest.mark.parametrize(
    ("guest", "kind", "fields"),
    [
        ("bo", "autopilot", {"prompt": "race-0-1"}),
        ("ada", "autopilot", {"seat": 1}),
        ("bo", "set_autopilot", {"seat": 1, "on": True}),
    ],
)
def test_whoever_asks_for_a_homie_gets_its_answer_and_not_the_default(guest, kind, fields):
    night = send(with_order((1, 2), "Ada", "Bo", "Cy"), guest, kind, at=2000, **fields)
    assert [(one.seat, one.command) for one in answers(night, "race")] == [(1, Object())]
    verify(night)


def test_whoever_is_too_late_is_told_so():
    night = racing("Ada", "Bo", "Cy").submit("cy", OBJECT, prompt="race-0-2")
    for known in night, Night.rebuild(night.id, night.records, GAME):
        with refused("too_late", "Too late: someone else was quicker."):
            known.submit("bo", OBJECT, prompt="race-0-1")
    assert night.submit("cy", OBJECT, prompt="race-0-2") is night
    with refused("no_such_prompt"):
        night.submit("bo", OBJECT, prompt="race-1-1")


def test_one_person_among_homies_races_against_the_clock_too():
    night = started("Ada", homies=["calm", "calm"])
    assert night.due is None
    while (prompt := night.view("ada").prompts[0]).kind != "objection":
        night = send(night, "ada", "autopilot", prompt=prompt.key, at=1000)
    assert prompt.deadline == night.due == 9000
    assert night.advance(9000).view("ada").prompts[0].deadline is None


def test_without_a_clock_a_homie_waits_for_a_person_who_is_before_it():
    night = with_order((2, 1, 3), "Ada", "Bo", homies=["calm", "eager"])
    assert [one.seat for one in answers(night, "race")] == [2]
    assert night.advance(2000) is night
    night = night.submit("bo", LET_IT_GO, prompt="race-0-1")
    assert [(one.seat, one.command) for one in answers(night, "race")[1:]] == [
        (1, LetItGo()),
        (3, Object()),
    ]


def test_time_outs_keep_the_order_of_the_race():
    night = with_order((1, 3, 2), "Ada", "Bo", "Cy", homies=["eager"]).advance(9000)
    assert [(one.seat, one.command) for one in answers(night, "race")] == [
        (1, Silence()),
        (3, Object()),
    ]


def test_no_seat_is_always_first():
    nights = [homies_night(GAME, ["eager"] * 4, seed) for seed in SEEDS]
    firsts = Counter(answers(night, "race")[0].seat for night in nights)
    assert min(firsts[seat] for seat in (1, 2, 3)) >= 10


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_the_loop_of_the_docs_is_never_left_waiting(seed):
    night = started("Ada", homies=["calm", "eager", "calm"], seed=seed)
    while prompts := night.view("ada").prompts:
        night = night.submit("ada", prompts[0].choices[-1], prompt=prompts[0].key)
    assert night.over
    verify(night)


def paced(seed="1", homies=("eager", "eager")):
    return racing("Ada", "Bo", homies=homies, seed=seed, pace=1)


def test_a_person_can_beat_homies_who_answer_before_the_time_is_up():
    nights = [paced(seed, ["eager"]) for seed in SEEDS]
    delays = [night.due - 1000 for night in nights]
    assert 1500 <= min(delays) < 2500
    assert 4000 < max(delays) <= 5000
    for night in nights:
        assert night.advance(night.due - 1) is night
        assert answers(night.submit("bo", OBJECT, prompt="race-0-1", at=2400), "race")[0].seat == 1
        assert [one.seat for one in answers(night.advance(night.due), "race")] == [2]


def test_homies_delays_run_side_by_side_whatever_people_do_meanwhile():
    night = paced(homies=["calm"] * 6).submit("bo", OBJECT, prompt="race-0-1", at=2000)
    night = send(night, "bo", "abstain", prompt="vote-0-1", at=2400)
    assert len(night.view().waiting) == 7
    assert night.advance(3000).view().waiting == (0,)


def test_each_homies_turn_is_seen_before_the_next():
    night = paced(homies=["calm"] * 2)
    night = send(send(night, "bo", "leave", seat=1), "ada", "set_autopilot", seat=0, on=True)
    while not night.over:
        night = night.advance(night.due)
    last_vote, charge = answers(night, "vote-0")[-1], answers(night, "charge-1")[0]
    assert 500 <= charge.at - last_vote.at <= 1000
    verify(night)


class Told(Scapegoat):
    def prompts(self, state):
        return [replace(one, lead_in=6) for one in super().prompts(state)]


def test_homies_have_answered_by_the_time_that_a_person_has_been_told_and_answers():
    night = racing("Ada", "Bo", homies=["calm"] * 2, pace=1, game=Told())
    night = night.submit("bo", OBJECT, prompt="race-0-1", at=2000)
    assert len(night.view().waiting) == 4
    assert night.advance(3000).view().waiting == (0, 1)


def test_the_timer_and_the_homies_wait_while_screens_tell_what_led_to_a_prompt():
    night, told = paced(), racing("Ada", "Bo", homies=["eager"] * 2, pace=1, game=Told())
    assert told.due - night.due == told.view().deadline - night.view().deadline == 6000


def test_after_a_pause_there_is_time_to_react_again():
    night = paced()
    resumed = send(send(night, "ada", "pause", at=2000), "ada", "resume", at=60_000)
    assert resumed.due - 60_000 == night.due - 1000


def test_a_pause_does_not_push_a_homie_past_the_deadline():
    night = send(send(paced(), "ada", "pause", at=8000), "ada", "resume", at=60_000)
    assert night.due < night.view().deadline == 61_000


def test_a_night_that_is_loaded_again_has_the_same_delays():
    night = paced()
    loaded = Night.rebuild(night.id, night.records, GAME).paced(1)
    assert loaded.due == night.due
    assert loaded.advance(night.due).records == night.advance(night.due).records


def test_bots_and_homies_alone_are_not_slowed():
    night = send(started("Ada", homies=["eager"] * 2, pace=1), "ada", "declare_bot")
    night = send(night, "ada", "accuse", prompt="charge-0", charge=CHARGES[0])
    assert night.view().waiting == (0,)
