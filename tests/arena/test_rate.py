from dataclasses import dataclass

import pytest

from nightcap_core import Illegal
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


def test_in_beer_run_the_autopilot_may_answer_and_an_error_names_the_tables_round():
    def agent(table, prompt, rng):
        return {"type": "autopilot" if table["round"] < 3 else "end"}

    with pytest.raises(Illegal, match="agent failed in round 3 of"):
        rate("beer-run", [agent, "easy", "easy", "easy"], nights=1)
