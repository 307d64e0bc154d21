"""Many nights at once: playing on, and finding the afterstates of every legal action."""

from typing import Any

from nightcap_core.games.beer_run.homies.outlook import HORIZON
from nightcap_core.games.beer_run.model.components import TEAMS
from nightcap_gym.beer_run.board import hard
from nightcap_gym.beer_run.board import tables as t
from nightcap_gym.beer_run.board.rules import act, begin, carry_on, is_legal
from nightcap_gym.beer_run.board.tables import Night, Tables, compilable, compiled

HARD, POLICY, JUDGE = range(3)
"""Who plays a team. A judge takes the action whose afterstates a critic likes best."""


@compiled
def play_on(
    rules: Tables, nights: Any, actions: Any, values: Any, trail: Any, lengths: Any, spare: Any
) -> None:
    """Takes each night's action, or begins it at -1, and plays until more than `hard` is needed.

    It leaves `hard`'s `values` of that prompt, and adds the afterstates on the way to the `trail`.
    """
    for number in range(len(nights)):
        at, action = nights[number], actions[number]
        if action < 0:
            begin(rules, at)
        passed = t.OVER
        while at.stage != t.OVER:
            if at.stage >= t.TO_ROLL:
                # The end of a turn is only ever judged after a choice.
                if (at.stage, passed) != (t.TO_END, t.TO_LAND) and lengths[number] < trail.shape[1]:
                    trail[number, lengths[number]] = at
                    lengths[number] += 1
                passed = at.stage
                carry_on(rules, at)
                continue
            if action < 0:
                hard.fill_values(rules, at, values[number], spare)
                if at.player[at.me] != HARD:
                    break
                action = 0
                for other in range(values.shape[1]):
                    action = other if values[number, other] > values[number, action] else action
            act(rules, at, action)
            action, passed = -1, t.OVER


@compiled
def afterstates(rules: Tables, nights: Any, found: Any, tags: Any) -> int:
    """Fills `found`, and says with how many. A tag is a night, an action, and a draw's outcome.

    Those with one tag follow each other, and differ in later choices, as at the next fork.
    """
    count = 0
    for number in range(len(nights)):
        for action in range(len(rules.actions)):
            outcome, outcomes = 0, int(is_legal(rules, nights[number], action))
            while outcome < outcomes:
                first = count
                count = _tried(rules, found, count, nights[number], action, outcome)
                for place in range(first, len(found)):
                    if place == count:
                        break
                    while found[place].stage < t.TO_ROLL:
                        at, before = found[place], count
                        for choice in range(len(rules.actions)):
                            if is_legal(rules, at, choice):
                                count = _tried(rules, found, count, at, choice, outcome)
                        count = max(count - 1, before)
                        found[place] = found[count]
                    outcomes = max(outcomes, found[place].outcomes)
                    tags[place, 0], tags[place, 1], tags[place, 2] = number, action, outcome
                outcome += 1
    return count


@compilable
def _tried(rules: Tables, found: Any, count: int, at: Night, action: int, outcome: int) -> int:
    if count == len(found):
        raise IndexError("There is no room for more afterstates.")
    found[count] = at
    found[count].rigged = outcome
    act(rules, found[count], action)
    return count + 1


@compiled
def fill_prospects(rules: Tables, nights: Any, beers: Any) -> None:
    """By afterstate and team, the beers that `hard` expects it to buy from here on."""
    for number in range(len(nights)):
        at = nights[number]
        for team in range(TEAMS):
            dice = at.dice if team == at.me else int(team > at.me)
            turns, space, total = at.turns, at.space[team], 0.0
            if dice:
                spills = hard.spills_for(at, team)
                for steps in range(dice, 6 * dice + 1):
                    best = hard.best_walk(rules, at, team, turns, steps, hard.ANY_WAY, spills)
                    total += hard.odds_of(steps, dice) * best
            else:
                pay = rules.pay[space] if team == at.me and at.stage == t.TO_LAND else 0
                coins, away = max(at.coins[team] + pay, 0), rules.to_beer[at.sites, space]
                total = hard.worth(rules.after_roll, min(turns, HORIZON), coins, away)
            beers[number, team] = total
