"""The coach of any game, in games whose best play can be worked out by hand."""

import pytest
from msgspec.structs import replace

import nightcap_core as nc
from liars_dice import LiarsDice
from nightcap_core.reviews.coaching import coach as coaching
from nightcap_core.reviews.coaching.coach import Answer
from nightcap_core.reviews.coaching.text import sections
from nightcap_replays.arena.matches import homies_night
from tests.core.nights import played_out, refused, send, started


class Stick(nc.Script):
    """The first keeps a die or rolls again, and wins by beating the second's hidden die."""

    id, title, seats = "stick", "Stick", (2,)

    async def play(self, table):
        first, second = table.players
        own, hidden = table.roll(6).reveal(), table.roll(6, seen_by=second)
        options = {False: "Keep it", True: "Roll again"}
        if await first.pick("You rolled {own}, against {rival}.", options, own=own, rival=second):
            own = table.roll(6).reveal()
        first.score(own)
        second.score(hidden.reveal())


class Guess(nc.Script):
    """Whoever names the hidden die wins."""

    id, title, seats = "guess", "Guess", (2,)
    peeks: bool = False

    async def play(self, table):
        first, second = table.players
        die = table.roll(6, seen_by=first if self.peeks else second)
        said = await first.pick("Which is it?", range(1, 7))
        (first if said == die.reveal() else second).score(1)


class Peek(Guess):
    """The same, for one who has seen it."""

    id = "peek"
    peeks: bool = True


def one_pick(script, seed, option):
    places = [nc.Place("Ada", "ada"), nc.Place("Bo", "bo")]
    night = send(nc.Night.open(nc.game_of(script)(), "ada", places, seed=f"{seed}"), "ada", "start")
    return send(night, "ada", "pick", prompt=night.view("ada").prompts[0].key, option=option)


def test_the_chances_are_the_true_odds_and_the_dice_that_fell_change_nothing():
    by_roll, winners = {}, set()
    for seed in range(24):
        night = one_pick(Stick, seed, 0)
        (advice,) = nc.coach(night, 0).advice
        assert by_roll.setdefault(advice.question, advice) == advice
        winners.add((advice.question, night.view().winners))
    assert len(by_roll) == 6 < len(winners)
    for own in range(1, 7):
        advice = by_roll[f"You rolled {own}, against Bo."]
        assert (advice.step, advice.taken, advice.other) == (3, "Keep it", "Roll again")
        # A tie is half a win, and a fresh die wins half the time.
        assert advice.gain == pytest.approx(0.5 - (own - 0.5) / 6, abs=3 * advice.error)
        assert advice.fault == (own < 3) or own == 3


def test_a_wrong_guess_is_a_fault_only_for_one_who_knew():
    for option in range(6):
        assert not nc.coach(one_pick(Guess, 0, option), 0).advice[0].fault
        night = one_pick(Peek, 0, option)
        (advice,) = nc.coach(night, 0).advice
        lost = night.view().winners == (1,)
        assert (advice.fault, advice.gain) == ((True, 1) if lost else (False, -1))


def answers_of(game, levels, **options):
    night = homies_night(game, levels, "coach", options=options)
    return [one for one in coaching._answers(night, 0) if one.is_a_pick()]


@pytest.mark.parametrize(
    ("game", "seats", "options", "kinds"),
    [
        (nc.find_game("mia"), 2, {"lives": 1}, {"pick"}),
        (nc.find_game("flip-a-war"), 2, {}, {"pick"}),
        (nc.find_game("beer-run"), 4, {"rounds": 10}, {"pick", "beer"}),
        (LiarsDice(), 2, {}, {"turn"}),
    ],
    ids=["search", "strategy", "board", "decider"],
)
def test_what_the_seat_could_not_know_changes_no_advice(game, seats, options, kinds):
    answers = answers_of(game, ["normal"] * seats, **options)
    by_kind = {one.prompt.kind: one for one in answers[:-1] or answers}
    for answer in map(by_kind.get, kinds):
        real = answer.before
        world = game.resample(real.table, 0, nc.Luck("elsewhere"))
        other = replace(real, table=world, opened=replace(real.opened, seed="another"))
        assert world != real.table
        said, work = answer.in_worlds(40, coaching.WORK)
        assert said is not None
        assert Answer(other, *answer[1:4]).in_worlds(40, coaching.WORK) == (said, work)


def test_a_long_night_gets_no_more_work_and_says_what_was_left(monkeypatch):
    spent, in_worlds = [], Answer.in_worlds

    def counted(*arguments):
        said, work = in_worlds(*arguments)
        spent.append(work)
        return said, work

    monkeypatch.setattr(coaching, "WORK", 30_000)
    monkeypatch.setattr(Answer, "in_worlds", counted)
    found = nc.coach(homies_night(nc.find_game("beer-run"), ["easy"] * 4, "long"), 0)
    assert 25_000 < sum(spent) < 30_500
    assert 0 < len(found.advice) < found.choices
    assert f"that it could judge, out of {found.choices}" in found.verdict


@pytest.mark.parametrize("game", ["pub-quiz", "tall-tales", "napkin-art", "back-to-back"])
def test_what_people_know_or_make_up_is_not_judged(game):
    found = nc.coach(homies_night(nc.find_game(game), ["easy"] * 4, "coach"), 0)
    assert (found.choices, found.advice, found.basis) == (0, (), "")
    assert found.verdict.startswith("Nothing to judge")


def test_it_says_when_there_was_no_choice_and_when_a_game_has_no_worlds():
    assert nc.coach(one_pick(Stick, 0, 0), 1).verdict == "This seat never had a choice to make."

    class Opaque(LiarsDice):
        resample = nc.Game.resample

    found = nc.coach(homies_night(Opaque(), ["normal"] * 2, "coach"), 0)
    assert (found.advice, found.verdict[:33]) == ((), "There is no coach for Liar's Dice")


def test_a_party_for_fun_is_not_called_lost():
    options = {"style": "fun", "rounds": 2}
    night = homies_night(nc.find_game("beer-run-party"), ["easy"] * 4, "coach", options=options)
    found = nc.coach(night, 0)
    assert (found.advice, found.verdict[:24]) == ((), "Nobody plays to win here")


def test_drink_exchange_brings_its_own_coach():
    night = played_out(started("Ada", homies=["hard"]))
    rounds = nc.review(night, effort=0.05).rounds
    own = [(one.round, one.seats[0].coach.chance_gain, one.seats[0].coach.fault) for one in rounds]
    assert [(one.round, one.gain, one.fault) for one in nc.coach(night, 0).advice] == own


def test_it_waits_for_the_end_and_needs_a_seat_of_the_night():
    with refused("not_over"):
        nc.coach(started("Ada", "Bo"), 0)
    for seat in -1, 2:
        with refused("no_such_seat"):
            nc.coach(one_pick(Stick, 0, 0), seat)


def test_as_text():
    night = next(n for pick in range(6) if (n := one_pick(Peek, 0, pick)).view().winners == (1,))
    (advice,) = nc.coach(night, 0).advice
    says, fault = sections(night, 0)
    assert says[1].endswith("by 100 points of the chance to win.")
    assert fault == [
        "Step 3, round 1: Which is it?",
        f"  Played       0%  {advice.taken}",
        f"  Better     100%  {advice.other}, by 100 points",
    ]
