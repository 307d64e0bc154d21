from dataclasses import dataclass

import pytest

from nightcap_core import Illegal, Night, Place, find_game
from nightcap_replays.arena import rate


def test_a_class_has_one_instance_for_each_seat_and_night():
    rounds = []

    class Counter:
        def __init__(self):
            rounds.append(seen := [])
            self.seen = seen

        def __call__(self, table, prompt, rng):
            self.seen.append(table["round"])
            return {"type": "autopilot"}

    standings = rate("drink-exchange", [Counter, Counter, "easy"], nights=3)
    assert rounds == [[1, 2, 3, 4, 5, 6, 7, 8]] * 6
    assert [one.homie for one in standings] == ["Counter", "Counter", "easy"]
    assert sum(one.win_share for one in standings) == pytest.approx(1)


def test_any_callable_object_is_an_agent():
    @dataclass
    class Says:
        kind: str

        def __call__(self, table, prompt, rng):
            return {"type": self.kind}

    own = rate("drink-exchange", [Says("autopilot"), "easy"], nights=4)
    level = rate("drink-exchange", ["normal", "easy"], nights=4)
    assert own[0].win_share == level[0].win_share


@pytest.mark.parametrize(("entrants", "nights"), [(["hard"], 1), ("hard", 1), (["hard"] * 2, 0)])
def test_an_impossible_arena_is_refused(entrants, nights):
    with pytest.raises(Illegal, match=r"entrants|nights"):
        rate("drink-exchange", entrants, nights)


def test_in_beer_run_the_autopilot_may_answer_and_an_error_names_the_night():
    def agent(table, prompt, rng):
        return {"type": "autopilot" if table["round"] < 3 else "end"}

    with pytest.raises(Illegal, match=r"agent failed in seat 0, .* 'arena/1/0'"):
        rate("beer-run", [agent, "easy", "easy", "easy"], nights=1)


@pytest.mark.parametrize(
    ("game", "levels", "options"),
    [
        ("drink-exchange", ["learned", "hard", "easy"], None),
        ("beer-run-mini", ["learned", "learned", "hard", "easy"], {"rounds": 3}),
        ("medusa", ["hard", "normal", "easy", "easy"], None),
    ],
)
def test_nights_in_step_end_as_real_nights_do(game, levels, options):
    wins, seats = [0] * len(levels), len(levels)
    for number in range(2 * seats):
        order = [(seat + number) % seats for seat in range(seats)]
        places = [Place(f"Seat {seat}", homie=levels[one]) for seat, one in enumerate(order)]
        seed = f"arena/s/{number // seats}"
        night = Night.open(find_game(game), "host", places, seed=seed, options=options)
        night = night.submit("host", {"type": "start"})
        while not night.over:
            night = night.advance()
        for seat in (winners := night.view().winners):
            wins[order[seat]] += 1 / len(winners) / (2 * seats)
    rated = rate(game, levels, 2 * seats, "s", options)
    assert [one.win_share for one in rated] == pytest.approx(wins)


def test_an_agent_plays_one_night_at_a_time_beside_a_policy():
    rounds = []

    def agent(table, prompt, rng):
        rounds.append(table["round"])
        return {"type": "autopilot"}

    rate("drink-exchange", [agent, "learned"], nights=3)
    assert rounds == [*range(1, 9)] * 3
