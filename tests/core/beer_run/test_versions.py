"""How Full ends, and the rounds of Mini and of a large party."""

import pytest

from nightcap_core import Refusal
from nightcap_core.games.beer_run.model import events as e
from tests.core.beer_run.tables import HOST, Table, board


def closed(
    beers=(0, 0, 0, 0), coins=(0, 0, 0, 0), wins=(0, 0, 0, 0), distance=(0, 0, 0, 0), **options
):
    table = Table(**options).given(
        beers=list(beers), coins=list(coins), wins=list(wins), distance=list(distance)
    )
    return table.command("last_call").answer("confirm")


def test_most_beers_wins_then_most_coins_then_a_shared_win():
    assert closed(beers=(1, 2, 0, 0), coins=(50, 0, 0, 0)).night.view().winners == (1,)
    assert closed(beers=(2, 2, 0, 0), coins=(5, 4, 9, 0)).night.view().winners == (0,)
    assert closed(beers=(0, 2, 2, 0), people=6).night.view().winners == (1, 2, 5)


def test_bonus_beers_go_to_all_who_tie_and_to_nobody_for_zero():
    assert closed(wins=(3, 3, 1, 0), distance=(9, 5, 5, 8)).each("beers") == [2, 1, 0, 0]
    assert closed(distance=(0, 0, 1, 0)).each("beers") == [0, 0, 1, 0]
    assert closed(wins=(3, 0, 0, 0), bonus_beers=False).each("beers") == [0] * 4


def test_the_night_is_not_over_until_the_host_confirms():
    table = board(rounds=1).roll(1).roll(1).roll(1).roll(1).won_by([2])
    assert (table.view.closing, table.night.over, table.night.view().waiting) == (True, False, (0,))
    assert [team.place for team in table.view.teams] == [2, 2, 1, 2]
    with pytest.raises(Refusal, match="someone else"):
        table.command("confirm", "guest-1", table.prompt.key)
    assert table.answer("confirm").night.view().winners == (2,)


def test_homies_fill_missing_teams():
    assert [seat.homie for seat in Table(people=2).night.view().seats] == [
        None,
        None,
        "normal",
        "normal",
    ]


def test_either_partner_acts_and_they_take_turns_at_minigames():
    assert Table(people=6).answer("roll", seat=4).each("distance")[0] > 0
    table = Table("beer-run-mini", people=6, piles=["free-for-all"])
    assert table.view.minigame.players == ((0,), (1,), (2,), (3,))
    assert table.won_by([0]).view.minigame.players == ((4,), (5,), (2,), (3,))
    with pytest.raises(Refusal, match="Only that team"):
        table.command("switch", "guest-2", team=1)
    assert table.command("switch", "guest-5", team=1).view.minigame.players == (
        (4,),
        (1,),
        (2,),
        (3,),
    )
    assert table.won_by([0]).view.minigame.players == ((0,), (5,), (2,), (3,))


def test_mini_rotates_its_piles_and_plays_ten_rounds():
    table, piles = Table("beer-run-mini"), []
    while not table.view.closing:
        piles.append(table.view.minigame.pile)
        table.won_by(table.view.minigame.sides[0])
    assert piles == (["free-for-all", "two-vs-two", "one-vs-three"] * 4)[:10]
    assert (sum(table.each("wins")), table.each("coins")) == (4 + 3 * 2 + 3, [0] * 4)


def test_mini_to_a_number_of_wins_can_be_shared():
    table = Table("beer-run-mini", piles=["two-vs-two"], to_wins=5, rounds=1).given(wins=[4] * 4)
    side = table.view.minigame.sides[1]
    assert table.won_by(side).answer("confirm").night.view().winners == side


def test_a_tie_on_phones_is_broken_by_a_die():
    table = Table("beer-run-mini", rounds=25, piles=["free-for-all", "two-vs-two"], remote=True)
    results = [
        event
        for record in table.play_to(lambda now: now.view.closing).night.records
        for event in record.events
        if isinstance(event, e.Decided) and event.tie_break
    ]
    assert results
    for result in results:
        assert max(result.tie_break, key=lambda roll: roll[1])[0] == result.places[0][0]


def party(people=5, **options):
    return Table("beer-run-party", people=people, **options)


def test_a_tournament_gives_ties_the_better_place_and_the_absent_nothing():
    table = party(style="tournament").won_by([3], [0, 1], [2], rest="absent")
    assert table.each("points") == [3, 3, 1, 4, 0]
    assert [team.place for team in table.view.teams] == [2, 2, 4, 1, 5]
    assert table.won_by([4]).each("points") == [7, 7, 5, 8, 5]


def test_standard_goes_to_three_wins_or_to_its_cap():
    table = party().won_by([1]).won_by([1, 2]).won_by([1])
    assert table.answer("confirm").night.view().winners == (1,)
    assert party(rounds=2).won_by([1]).won_by([3]).answer("confirm").night.view().winners == (1, 3)


def test_just_for_fun_keeps_no_score():
    table = party(style="fun", rounds=1, forfeit="Sing").won_by([1])
    assert (table.each("wins"), table.each("points"), table.view.scores) == ([0] * 5, [0] * 5, ())
    view = table.answer("confirm").night.view()
    assert (view.winners, view.ended_early) == ((), False)


def test_custom_points_are_given_by_hand():
    table = party(style="custom", rounds=1, own_rules="Loudest\nwins").won_by([1])
    assert table.each("points") == [0] * 5
    assert table.command("adjust", team=3, points=7).answer("confirm").night.view().winners == (3,)


@pytest.mark.parametrize(
    ("places", "why"), [([[1], [1]], "someone twice"), ([[5]], "not at this party")]
)
def test_impossible_placings_are_refused(places, why):
    with pytest.raises(Refusal, match=why):
        party().won_by(*places)


def test_a_crowd_waits_once_for_someone_who_is_gone_and_then_not_at_all():
    table = party(style="tournament").on_phones()

    def all_but_seat_4():
        while others := [seat for seat in table.night.view().waiting if seat != 4]:
            if table.run.round > 1:
                return
            table.answer("autopilot", seat=others[0])

    all_but_seat_4()
    table.night = table.night.advance(table.night.due)
    all_but_seat_4()
    assert (table.run.round, table.each("presence")[4]) == (2, "quiet")
    assert (table.each("points")[4], max(table.each("points"))) == (0, 4)
    assert 4 not in table.on_phones().night.view().waiting
    table.command("set_presence", "guest-4", team=4, away=False).command("skip")
    assert 4 in table.on_phones().night.view().waiting


def test_the_host_moves_a_crowd_on():
    table = party(style="tournament").on_phones().move_on()
    assert (table.run.round, table.each("points")) == (2, [0] * 5)


def test_a_leavers_homie_does_not_score_for_them():
    table = party(style="tournament").command("leave", "guest-2", seat=2)
    assert table.won_by([0]).each("points") == [4, 3, 0, 3, 3]


@pytest.mark.parametrize("drinks", ["soft", "on"])
def test_sips_are_notices_that_change_nothing(drinks):
    def played(**options):
        table = board("blue", "red", sites=(1, 20, 22, 24, 26, 28), rounds=1, **options)
        table.given(coins=[20, 0, 0, 0]).roll(1).answer("buy_beer").roll(1).roll(1).roll(2)
        table.won_by([0, 1, 2]).answer("confirm").mark = 0
        return table

    sober, table = played(), played(drinks=drinks, sips={"red": 2})
    assert (sober.events(e.Sipped), sober.run.teams) == ([], table.run.teams)
    assert [(one.teams, one.sips, one.hand_out) for one in table.events(e.Sipped)] == [
        ((0,), None, False),
        *(((team,), 3, True) for team in range(3)),
        ((3,), 2, False),
        ((3,), 3, False),
        ((1, 2, 3), None, False),
    ]


def test_a_crowds_loser_has_three_sips_at_most():
    table = party(20, drinks="on").won_by(*([seat] for seat in range(20)))
    assert table.events(e.Sipped) == [e.Sipped((19,), 3, hand_out=False)]
    assert table.night.view(HOST).prompts[0].kind == "intro"
