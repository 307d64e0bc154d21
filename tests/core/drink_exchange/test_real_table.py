import random

import pytest

from nightcap_core import Night, Place, Refusal, find_game
from nightcap_replays import verify

GAME = find_game("drink-exchange-table")


def started(seed="one", **options):
    places = [Place("Ada", "ada"), Place("Bo", "ada")]
    night = Night.open(GAME, "ada", places, seed=seed, options=options)
    return night.submit("ada", {"type": "start"})


def answer(night, kind, **fields):
    return night.submit("ada", {"type": kind, **fields}, prompt=night.view("ada").prompts[0].key)


def played(night, event, first=(6, 5, 1), second=(6, 5, 1)):
    night = answer(night, "card", event=event)
    night = answer(answer(night, "order", units={}), "order", units={})
    return answer(night, "dice", first=first, second=second)


@pytest.mark.parametrize(
    ("pips", "roll"),
    [
        ((1, 1, 1), ("beer", "up", 1)),
        ((2, 2, 2), ("wine", "up", 1)),
        ((3, 3, 3), ("cocktails", "down", 2)),
        ((4, 4, 4), ("shots", "down", 2)),
        ((5, 5, 5), ("soda", "pour_out", 3)),
        ((6, 6, 1), ("all", "pour_out", 1)),
    ],
)
def test_ordinary_dice_mean_what_the_rules_say(pips, roll):
    rolled = played(started(), "rain", first=pips).view().table.history[0].rolls[0]
    assert (rolled.drink, rolled.direction, rolled.amount) == roll


def test_the_seed_deals_nothing():
    one, other = (played(started(seed), "rain").view("ada").table for seed in ("one", "other"))
    assert one == other
    assert (one.round, one.step, one.event, one.tip_holder, one.tip) == (2, "card", None, 1, None)


def test_cards_that_no_pile_could_hold_are_refused():
    with pytest.raises(Refusal, match="never comes first"):
        answer(started(), "card", event="market_crash")
    night = played(started(), "rain")
    with pytest.raises(Refusal, match="turned up already"):
        answer(night, "card", event="rain")
    assert answer(night, "card", event="market_crash").view().table.event == "market_crash"


def test_an_answer_must_fit_its_prompt():
    with pytest.raises(Refusal, match="asks for `card`"):
        answer(started(), "order", units={})
    with pytest.raises(Refusal, match="to 6"):
        played(started(), "rain", first=(1, 1, 7))


def rub_out(night, number, what, guest="ada"):
    return night.submit(guest, {"type": "rub_out", "round": number, "what": what})


@pytest.mark.parametrize("seed", range(6))
def test_rubbing_out_any_entry_gives_the_books_as_they_stood_before_it(seed):
    rng, night, stood, rubbed = random.Random(seed), started(f"{seed}", confirm=True), {}, 0
    while not night.over:
        table = night.view("ada").table
        if rubbed < 8 and stood and (rng.random() < 0.15 or table.step == "over"):
            entry = rng.choice(list(stood))
            night, rubbed = rub_out(night, *entry), rubbed + 1
            assert night.view("ada").table == stood[entry]
            stood = dict(list(stood.items())[: list(stood).index(entry)])
            continue
        if table.step != "over":
            stood.setdefault((table.round, table.step), table)
        night = answer(night, "autopilot")
    assert rubbed == 8
    verify(night)


def test_only_the_host_rubs_out_and_only_what_is_booked():
    night = played(started(), "rain")
    with pytest.raises(Refusal, match="no `card` in round 2"):
        rub_out(night, 2, "card")
    with pytest.raises(Refusal, match="Only the host"):
        rub_out(night.move_in("bo", 1), 1, "dice", "bo")


def test_an_answer_from_before_a_rubbing_out_is_not_booked_again():
    night = rub_out(answer(started(), "card", event="rain"), 1, "card")
    again = night.submit("ada", {"type": "card", "event": "rain"}, prompt="card-1")
    assert again.view().table.event is None


def test_dice_that_nobody_rolled_are_marked():
    night = answer(started(), "card", event="rain")
    night = answer(answer(answer(night, "order", units={}), "autopilot"), "autopilot")
    assert [(mark.round, mark.what) for mark in night.view().table.made_up] == [(1, "dice")]
