import pytest

from nightcap_core import Night, Place, Refusal, find_game

GAME = find_game("drink-exchange-table")


def started(seed="one"):
    night = Night.open(GAME, "ada", [Place("Ada", "ada"), Place("Bo", "ada")], seed=seed)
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
    with pytest.raises(Refusal, match="<= 6"):
        played(started(), "rain", first=(1, 1, 7))
