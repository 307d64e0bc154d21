"""Corrections, latecomers and people who are away."""

import random

import pytest

from nightcap_core import Refusal
from nightcap_core.games.beer_run.model import events as e
from nightcap_replays import verify
from tests.core.beer_run.tables import HOST, Table, board


def after_a_round(**options):
    return board(**options).roll(1).roll(1).roll(1).roll(1).won_by([1])


def test_a_result_is_taken_back_without_undoing_the_dice_since():
    table = after_a_round().answer("roll")
    spaces, waiting = table.each("space"), table.prompt.seats
    table.command("take_back")
    assert (table.each("coins")[1], table.each("wins"), table.prompt.kind) == (
        13,
        [0] * 4,
        "report",
    )
    table.answer("report", places=[[2]])
    assert (table.each("coins")[1:3], table.each("wins")) == ([13, 23], [0, 0, 1, 0])
    assert (table.each("space"), table.prompt.seats, table.run.round) == (spaces, waiting, 2)
    assert [type(event) for event in table.view.feed[-2:]] == [e.TakenBack, e.Decided]


def test_taking_back_stops_at_no_coins():
    assert after_a_round().given(coins=[0, 4, 0, 0]).command("take_back").each("coins") == [0] * 4


def test_taking_back_the_deciding_win_reopens_the_night():
    table = Table("beer-run-mini", to_wins=2, piles=["free-for-all"]).won_by([0]).won_by([0])
    assert table.view.closing
    table.command("take_back").answer("report", places=[[1]])
    assert (table.view.closing, table.run.round, table.each("wins")) == (False, 3, [1, 1, 0, 0])


def test_no_correction_changes_the_dice_to_come():
    plain, corrected = after_a_round(), after_a_round()
    corrected.command("take_back").command("skip").command("adjust", team=0, coins=1)
    for _ in range(4):
        assert plain.answer("roll").events(e.Rolled) == corrected.answer("roll").events(e.Rolled)


def test_skipping_pays_nothing_and_uses_up_a_round_only_on_the_board():
    full = board().roll(1).roll(1).roll(1).roll(1).command("skip")
    assert (full.run.round, full.each("coins"), full.each("wins")) == (2, [13] * 4, [0] * 4)
    mini = Table("beer-run-mini").on_phones().command("skip")
    assert (mini.run.round, mini.prompt.kind) == (1, "intro")
    assert board("battle").roll(1).command("skip").each("coins") == [10] * 4


def test_players_redraw_three_times_and_the_host_at_will():
    table = Table("beer-run-mini").answer("redraw", seat=2).answer("redraw").answer("redraw")
    with pytest.raises(Refusal, match="not one of"):
        table.answer("redraw")
    assert table.on_phones().command("redraw").prompt.kind == "intro"


def test_adjusting_can_take_a_beer_out_of_reach():
    table = board(sites=(1, 20, 22, 24, 26, 28)).given(coins=[20] * 4).roll(1)
    table.command("adjust", team=0, coins=-1, beers=2, wins=1)
    with pytest.raises(Refusal, match="not one of"):
        table.answer("buy_beer")
    assert table.answer("pass").each("beers")[0] == 2


def test_rounds_can_be_added_at_closing_time_and_a_stale_confirmation_fails():
    table = after_a_round(rounds=1)
    stale = table.prompt.key
    table.command("adjust", team=3, beers=1)
    with pytest.raises(Refusal, match="not open"):
        table.command("confirm", prompt=stale)
    table.command("add_rounds", rounds=2)
    assert (table.view.round, table.view.rounds, table.prompt.kind) == (2, 3, "turn")


@pytest.mark.parametrize(
    ("by", "kind", "fields", "code"),
    [
        ("guest-1", "take_back", {}, "not_host"),
        ("guest-1", "adjust", {"team": 1, "beers": 9}, "not_host"),
        ("guest-1", "set_autopilot", {"seat": 2, "on": True}, "not_host"),
        (HOST, "take_back", {}, "no_result"),
        (HOST, "skip", {}, "no_minigame"),
        (HOST, "roll", {}, "prompt_needed"),
        (HOST, "adjust", {"team": 4, "coins": 1}, "no_such_team"),
        (HOST, "adjust", {"team": 0, "coins": -11}, "below_zero"),
        (HOST, "adjust", {"team": 0, "points": 1}, "no_such_score"),
        (HOST, "set_options", {"options": {"rounds": 3}}, "already_started"),
        (HOST, "arrange", {"order": [1, 0, 2, 3]}, "already_started"),
    ],
)
def test_refusals(by, kind, fields, code):
    with pytest.raises(Refusal) as refused:
        Table().command(kind, by, **fields)
    assert refused.value.code == code


def test_latecomers_replace_a_homie_and_then_make_pairs():
    table = Table(people=3)
    for number in range(3, 8):
        table.night = table.night.join(f"guest-{number}", "Late")
        assert table.night.view(f"guest-{number}").yours == (number,)
    assert [team.seats for team in table.view.teams] == [(0, 4), (1, 5), (2, 6), (3, 7)]
    with pytest.raises(Refusal, match="table is full"):
        table.night.join("guest-8", "Too late")


@pytest.mark.parametrize(("game", "seat"), [("beer-run/1", 4), ("beer-run", 2)])
def test_a_latecomer_takes_an_empty_team_before_joining_a_pair(game, seat):
    night = Table(game).command("remove_guest", seat=2).night.join("late", "Late")
    assert night.view("late").yours == (seat,)


def test_someone_who_comes_at_closing_time_watches():
    with pytest.raises(Refusal, match=r"closing time\. You can still watch"):
        Table(people=2).command("last_call").night.join("late", "Late")


def test_a_latecomer_enters_the_tournament():
    table = Table("beer-run-party", style="tournament").won_by([0])
    table.night = table.night.join("guest-4", "Late")
    assert table.won_by([4]).each("points") == [8, 7, 7, 7, 5]


def test_the_autopilot_plays_a_seat_until_its_guest_is_back():
    table = board().command("set_autopilot", seat=1, on=True).roll(1)
    assert (table.night.records[-1].by, table.prompt.seats) == ("autopilot", (2,))
    assert table.roll(1).roll(1).view.minigame.forms == ("phone",)
    table.command("set_autopilot", "guest-1", seat=1, on=False).command("skip").roll(1)
    assert (table.night.view().on_autopilot, table.prompt.seats) == ((), (1,))


@pytest.mark.parametrize("game", ["beer-run", "beer-run-mini", "beer-run-party"])
@pytest.mark.parametrize("seed", range(4))
def test_a_meddling_host_never_stalls_a_night_or_breaks_its_log(game, seed):
    rng, table = random.Random(seed), Table(game, people=5, seed=f"{seed}", rounds=4, drinks="on")
    keys = set()
    while not table.night.over:
        assert table.night.seq < 3000
        assert min(min(table.each(score)) for score in ("coins", "beers", "wins", "points")) >= 0
        view, seat, team = table.night.view(), rng.randrange(1, 5), rng.randrange(4)
        kind, fields = rng.choice(
            [
                *((kind, {}) for kind in ("take_back", "skip", "redraw")),
                ("move_on", {"question": view.table.question}),
                ("adjust", {"team": team, rng.choice(["coins", "wins"]): rng.randint(-3, 1)}),
                ("switch", {"team": team}),
                ("set_presence", {"team": seat, "away": rng.random() < 0.5}),
                ("set_autopilot", {"seat": seat, "on": rng.random() < 0.4}),
                ("set_options", {"options": {"remote": rng.random() < 0.5}}),
                ("add_rounds", {"rounds": 1}) if view.table.closing else ("last_call", {}),
            ]
        )
        if rng.random() < (0.03 if kind == "last_call" else 0.3):
            try:
                table.command(kind, **fields)
            except Refusal:
                table.night = (
                    table.night.join(f"late-{view.seq}", "Late")
                    if len(view.seats) < 8 and not view.table.closing
                    else table.night
                )
        elif table.night.due == 0:
            table.night = table.night.advance()
        else:
            assert table.prompt.key not in keys
            keys.add(table.prompt.key)
            choices = table.prompt.choices
            guests = [table.night.state.seats[one].guest for one in table.prompt.seats]
            answer = rng.choice(choices) if choices else {"type": "autopilot"}
            table.night = table.night.submit(guests[0], answer, prompt=table.prompt.key)
    verify(table.night)


@pytest.mark.parametrize(("people", "first"), [(4, 1), (6, 0), (8, 1)])
def test_a_rematch_keeps_pairs_together(people, first):
    rematch = Table(people=people).command("end").night.rematch(HOST)
    names = [seat.name for seat in rematch.view().seats]
    assert names == [f"Guest {(first + seat) % people}" for seat in range(people)]
