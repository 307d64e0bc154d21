from msgspec.structs import replace

from nightcap_core import review
from nightcap_core.games.drink_exchange.review.coach import Coach
from nightcap_core.games.drink_exchange.review.verdicts import verdict
from nightcap_core.games.drink_exchange.rules.constants import EVENTS
from tests.core.drink_exchange.positions import at_table
from tests.core.nights import order, played_out, send, started

NOTHING = [0] * 5


def lost_by(at, given, instead):
    coach = Coach(at)
    return coach.judge(at, given).chance_gain - coach.judge(at, instead).chance_gain


def test_a_leader_should_keep_its_coins_and_a_laggard_not_copy_its_order():
    at = at_table([900, 600], [NOTHING] * 2, event="wine_tasting", round=8)
    assert lost_by(at, [0, 0, 0, 90, 0], instead=NOTHING) > 0.01
    close = at_table([900, 800], [NOTHING] * 2, event="wine_tasting", round=8)
    leaders = Coach(close).judge(close, NOTHING).order
    behind = close._replace(seat=1)
    assert Coach(behind).judge(behind, [count * 8 // 9 for count in leaders]).fault


def test_buying_into_bad_news_is_faulted():
    at = at_table([100] * 4, [NOTHING] * 4, event="wine_tasting")
    judged = Coach(at).judge(at, [0, 10, 0, 0, 0])
    assert judged.fault
    assert judged.chance_gain > 0.05


def test_the_coachs_own_orders_are_never_faulted():
    for event in EVENTS[:-1]:
        at = at_table([100] * 4, [NOTHING] * 4, event=event)
        coach = Coach(at)
        advice = coach.judge(at, NOTHING)
        assert coach.judge(at, advice.order).chance_gain == 0
        assert not any(coach.judge(at, one).fault for one in (advice.order, *advice.as_good))


def test_a_tip_is_used_for_its_holder_alone():
    at = at_table([100] * 4, [NOTHING] * 4, event="rain")
    tipped = at._replace(tip=EVENTS.index("influencer"))
    rival, cocktails = at._replace(seat=1), [0, 0, 10, 0, 0]
    assert Coach(tipped).judge(rival, cocktails) == Coach(at).judge(rival, cocktails)
    assert lost_by(tipped, NOTHING, cocktails) > lost_by(at, NOTHING, cocktails) + 0.03


def test_the_judgement_ignores_the_rivals_orders_and_the_coins_do_not():
    advice = []
    for rivals_order in {"wine": 10}, {"beer": 3, "cocktails": 3, "shots": 2, "soda": 2}:
        night = order(order(started("Ada", "Bo"), "ada", beer=10), "bo", **rivals_order)
        advice.append(review(send(night, "ada", "end")).rounds[0].seats[0].coach)
    one, other = advice
    assert (one.order, one.chance_gain, one.fault) == (other.order, other.chance_gain, other.fault)
    assert one.gain != other.gain


def test_finding_no_fault_in_a_lost_night_is_no_praise():
    night = played_out(started("Ada", homies=["hard"]))
    own = [one.seats[0] for one in review(night, effort=0.05).rounds]
    own = [replace(one, coach=replace(one.coach, fault=False, gain=10)) for one in own]
    by_chance = [replace(one, win_chance_before=0.5 * (n < 6)) for n, one in enumerate(own)]
    assert verdict(by_chance[:6], 1, 2).endswith("no fault with any.")
    assert verdict(by_chance, 1, 2).endswith(
        "as by 2 a.m. the night was as good as lost: "
        "from there its orders would have made 20 coins more."
    )
