"""Two games that differ only in what a seat cannot know are the same game to that seat."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

import nightcap_core as nc
from nightcap_core.script.kit.hidden import Dealer
from nightcap_core.script.run.runner import Runner
from tests.core.script import scripts
from tests.core.script.tables import EVERY, TEXTS, Table, any_strokes, line_ups, random_game

LUCK = nc.Luck("a world")
TOLD_MORE = {
    "tall-tales": "all lies as they were typed, where screens merge those that are the same",
    "napkin-art": "all titles as they were typed, and which are decoys",
    "alphabet-scramble": "which of two anagrams the letters were made from",
    "drunkagories": "the answers that are on no ballot, and afterwards who voted how",
    "guess-who": "the wrong guesses, once the authors are known",
    "the-truth-lies": "what a player who misses the turn did write",
    "court": "a card that comes into a hand and leaves it within one step",
}
"""What these scripts let a seat know, though no screen shows it. Worlds may keep that as it was."""
every_game = pytest.mark.parametrize("game", EVERY, ids=lambda game: game.id)


def moments(game, each):
    """Seeded pairs of a running game and a seat, at each of its kinds of table."""
    rng = random.Random(game.id)
    for players, options in line_ups(game):
        states = random_game(game, players, players, **options)[:-1]
        for _ in range(each):
            yield rng.choice(states), rng.randrange(players)


def all_of(game, state, seat):
    """What the seat is shown, what a learner in it observes, and what a Homie in it would do."""
    table = game.view(state, (seat,))
    own = [
        nc.SeatPrompt(prompt.key, seat, prompt.kind, None, prompt.choices)
        for prompt in game.prompts(state)
        if seat in prompt.seats
    ]
    observed = game.encoding().observe(table, seat, own[0] if own else None).tolist()
    return table, own, observed, [game.homies["easy"].answer(table, one, bytes(16)) for one in own]


@every_game
def test_a_world_looks_the_same_and_resamples_alike(game):
    for state, seat in moments(game, 4):
        world = game.resample(state, seat, nc.Luck("another"))
        assert world.match.secret != state.match.secret
        assert all_of(game, world, seat) == all_of(game, state, seat)
        assert game.resample(world, seat, LUCK) == game.resample(state, seat, LUCK)


class Taping(Dealer):
    def __init__(self, match):
        super().__init__(match.secret, (), match.questions)
        self.tape, self.sizes = [], []

    def places(self, size, count):
        self.sizes.append(size)
        self.tape.append(list(super().places(size, count)))
        return self.tape[-1]


def changed(match, seat, rng):
    """The match with one card, die or rival's answer changed, if it has any."""
    dealer = Taping(match)
    run, asked = Runner(match.setting, dealer), []
    for step in match.steps:
        asked.append(run.asks)
        run.answer(dict(step))
    answers = [(n, who) for n, asks in enumerate(asked) for who in asks if who != seat]
    steps, tape = [dict(step) for step in match.steps], dealer.tape
    if tape and (not answers or rng.random() < 0.6):
        draw = rng.randrange(len(tape))
        old, new = rng.choice(tape[draw]), rng.randrange(dealer.sizes[draw])
        tape[draw] = [{old: new, new: old}.get(place, place) for place in tape[draw]]
    elif answers:
        number, who = rng.choice(answers)
        asking = asked[number][who]
        free = [any_strokes(rng)] if asking.kind == "sketch" else TEXTS
        steps[number][who] = rng.choice(asking.legal or free)
    steps = tuple([tuple(step.items()) for step in steps])
    return replace(match, secret="other luck to come", draws=tuple(tape), steps=steps)


def screens(match, seat):
    """All that the seat's screen has shown, with none of the kit's own record of who saw what."""
    now = replace(match, steps=(), open_answers=())
    for step in match.steps:
        yield now.view((seat,))
        for who, answer in step:
            if now.scene.race and answer is None:
                continue
            now = now.answered(who, answer)
            if not now.open_answers:
                break
    yield now.view((seat,))


def look_the_same(one, other, seat):
    try:
        return all(a == b for a, b in zip(screens(one, seat), screens(other, seat), strict=True))
    except (LookupError, ValueError):
        return False  # The later answers do not fit the changed game.


@every_game
def test_what_no_screen_has_shown_a_seat_is_not_in_its_worlds(game):
    rng = random.Random(0)
    for state, seat in moments(game, 3):
        state = replace(state, match=replace(state.match, open_answers=()))
        if state.match.setting.crowd:
            continue  # A crowd's answers count as known, although screens only sum them up.
        for _ in range(6):
            twin = replace(state, match=changed(state.match, seat, rng))
            if look_the_same(state.match, twin.match, seat):
                assert all_of(game, twin, seat)[1:3] == all_of(game, state, seat)[1:3]
                if game.id not in TOLD_MORE:
                    assert all_of(game, twin, seat) == all_of(game, state, seat)
                    assert game.resample(twin, seat, LUCK) == game.resample(state, seat, LUCK)


def worlds(table, seat, count):
    return [nc.resampled(table.night, seat, seed) for seed in range(count)]


def test_a_rivals_dice_are_drawn_afresh_with_their_true_odds_and_ones_own_stay():
    table = Table("mia", 2)
    roller = table.night.view().waiting[0]

    def dice(night):
        return tuple(night.seat_view(roller).table.scene.yours[0].known["dice"])

    assert {dice(world) for world in worlds(table, roller, 5)} == {dice(table.night)}
    rolls = Counter(dice(world) for world in worlds(table, 1 - roller, 720))
    assert len(rolls) == 36
    assert sum((count - 20) ** 2 / 20 for count in rolls.values()) < 66  # p = 0.001


def test_a_player_who_did_not_follow_suit_has_no_card_of_it_in_any_world():
    checked = 0
    for seed in range(12):
        table = Table(scripts.Tricks, 3, f"{seed}")
        led = table.options("Ada")[0]
        reply = table.answer("Ada", led).options("Bo")[0]
        if reply[-1] != led[-1]:
            table.answer("Bo", reply)
            hands = [w.seat_view(1).table.scene.yours[0].hand for w in worlds(table, 2, 15)]
            assert not [card for hand in hands for card in hand if card[-1] == led[-1]]
            assert len({*hands}) > 10
            checked += 1
    assert checked


def test_a_long_game_of_partial_hints_is_resampled_within_the_last_hint():
    game = nc.game_of(scripts.Hints)()
    state = random_game(game, 2, 1)[-2]
    guess, high = state.match.steps[-1][0][1] + 1, game.view(state, ()).scene.told[-1]["high"]
    numbers = {1 + game.resample(state, 1, nc.Luck(f"{n}")).match.draws[-1][0] for n in range(12)}
    assert len(numbers) > 1
    assert {guess > number for number in numbers} == {high}


def test_questions_to_come_are_drawn_afresh():
    table = Table("pub-quiz", 2)
    real, world = table.night.state.table.match, worlds(table, 0, 1)[0].state.table.match
    assert world.questions[0] == real.questions[0]
    assert world.questions[1:4] != real.questions[1:4]


def played_by_the_autopilot(night):
    """The night after each answer."""
    while waiting := night.view().waiting:
        night = night.submit("Ada", {"type": "autopilot", "seat": waiting[0]})
        yield night


@pytest.mark.parametrize("game", ["unconditional-war", "drunk-pyramid", scripts.Court])
def test_whoever_takes_over_a_seat_never_sees_the_cards_that_it_held(game):
    night = Table(game, 3).night.move_in("Eve", 1, invited=False)
    assert night.view().veiled == (1,)
    for later in played_by_the_autopilot(night):
        parts = later.view("Eve").table.scene.yours
        assert later.over or not [part for part in parts if part.known.get("hand")]


def test_a_peek_or_a_lie_of_ones_own_is_a_secret_until_it_is_out():
    table = Table(scripts.Memory, 2).answer("Ada", "Place 1").answer("Ada", "Yes")
    assert table.answer("Ada", "OK").night.move_in("Eve", 0, invited=False).view().veiled == (0,)
    night = Table("tall-tales", 3).answer("Bo", "goat").night.move_in("Eve", 1, invited=False)
    veils = {
        (later.view().table.step, later.view().veiled) for later in played_by_the_autopilot(night)
    }
    assert {veiled for step, veiled in veils if step < 2} == {(1,)}
    assert (3, ()) in veils


def test_a_seat_in_mia_is_veiled_only_until_its_cup_is_passed():
    table = Table("mia", 3)
    seat = table.night.view().waiting[0]
    night = table.night.move_in("Eve", seat, invited=False).advance()
    assert night.view().veiled == (seat,)
    judge = night.view().waiting[0]
    host = night.state.host
    assert night.submit(host, {"type": "autopilot", "seat": judge}).view().veiled == ()
