"""The suite against scripts that leak or misbehave, and against sound ones that look like them."""

import random
import time
from typing import Annotated

import pytest

import nightcap_core as nc
from nightcap_core.script.pictures import Picture, Spot
from nightcap_core.testing import check_game
from nightcap_core.testing.conformance import all_tables, examined
from tests.core.script.scripts import Bluff, Court

MISTAKES, SOUND, KEPT = {}, {}, []


def script(play, **settings):
    members = {"id": "planted", "title": "Planted", "seats": range(3, 6), "play": play}
    return type(nc.Script)("Planted", (nc.Script,), members | settings)


def mistake(complaint, **settings):
    return lambda play: (
        MISTAKES.update({play.__name__: (script(play, **settings), complaint)}) or play
    )


def sound(**settings):
    return lambda play: SOUND.update({play.__name__: script(play, **settings)})


async def a_lap(table):
    for player in table.turns(laps=1):
        player.score(await player.pick("How many?", range(3)))


TOLD = r"is told a secret .* in the script's step \d+, .*\n  scene\."


@mistake(rf"{TOLD}(news|told)")
async def says_a_die(self, table):
    for roller in table.turns(laps=1):
        die = table.roll(6, seen_by=roller)
        table.say("{roller} rolls {die}.", roller=roller, die=die.value)
        await a_lap(table)
        die.reveal()


@mistake(f"{TOLD}news")
async def says_a_die_in_an_f_string(self, table):
    table.say(f"The die shows {table.roll().value}.")
    await a_lap(table)


@mistake(f"{TOLD}news")
async def says_a_coin(self, table):
    for _ in table.rounds(2):
        table.say("It will be {side}.", side=table.draw(["heads", "tails"]).value)
        await a_lap(table)


@mistake(f"{TOLD}drawing")
async def displays_a_secret_drawing(self, table):
    for artist in table.turns(laps=1):
        table.display((await artist.sketch("Draw.", secret=True)).value)
        await a_lap(table)


@mistake(f"{TOLD}(news|told)", content=[f"thing{n}" for n in range(50)])
async def says_a_secret_question(self, table):
    table.say("It is {word}.", word=table.question(seen_by=table.players[0]).value)
    await a_lap(table)


@mistake(TOLD)
async def names_the_spy(self, table):
    table.say("Watch {spy}.", spy=table.draw(table.players).value)
    await a_lap(table)


@mistake(TOLD)
async def says_two_dice_as_one_number(self, table):
    for roller in table.turns(laps=1):
        cup = table.dice(2, seen_by=roller)
        table.say("{roller} rolls {roll}.", roller=roller, roll=10 * max(cup) + min(cup))
        await roller.agrees("Happy?")


@mistake(r"resampled for seat \d .* looks otherwise to it:\n  table.scene.picture", own_scene=True)
async def draws_what_follows_from_a_secret_and_does_not_say_it(self, table):
    highs = tuple(Spot("High" if die > 3 else "Low") for die in table.dice(9))
    table.picture = Picture("answers", highs)
    await a_lap(table)


@mistake(TOLD)
async def says_all_hands(self, table):
    for player, hand in table.hands(table.deck(nc.cards()), 3).items():
        table.say("{player} holds {hand}.", player=player, hand=hand)
    await a_lap(table)


@mistake(TOLD)
async def keeps_all_hands_in_the_open(self, table):
    cards = table.keep_each("card", range(1, 11))
    for player in table.players:
        cards[player] = table.roll(10, seen_by=player).value
    await a_lap(table)


@mistake("Everyone is shown every `hand`")
async def reveals_all_hands(self, table):
    for hand in table.hands(table.deck(nc.cards()), 3).values():
        hand.reveal()
    await a_lap(table)


@mistake(f"{TOLD}yours")
async def offers_a_rivals_cards(self, table):
    hands = table.hands(table.deck(nc.cards()), 3)
    await table.together([one.pick("Which do you fear?", hands[one.next]) for one in table.players])


@mistake(TOLD)
async def says_a_secret_answer(self, table):
    for player in table.turns(laps=1):
        bid = await player.pick("Your bid?", range(5), secret=True)
        table.announce("The bid is {bid}.", bid=bid.value)


@mistake(TOLD)
async def says_who_wrote_what(self, table):
    lies = await table.collect(table.players, "A lie?")
    table.mix(lies.values())
    for player, lie in lies.items():
        table.say("{player}: {lie}", player=player, lie=lie.value.upper())
    await a_lap(table)


@sound()
async def tells_a_secret_by_its_words_alone(self, table):
    for _ in table.rounds(9):
        die = table.roll()
        table.say("High!" if die.value > 3 else "Low!")
    await a_lap(table)


@mistake(r"reads the clock with time.time\(\), in .*, line \d+\nIn the script's step 3")
async def uses_the_clock(self, table):
    await a_lap(table)
    table.players[0].score(time.time() > 0)


@mistake("luck that is not the night's")
async def uses_random(self, table):
    await random.choice(table.players).agrees("You?")


@mistake(r"step \d differs when it is run again.*\n  points\[0\]: \d+ or \d+")
async def keeps_a_count_in_the_module(self, table):
    KEPT.append(1)
    table.players[0].score(len(KEPT))
    await a_lap(table)


@mistake(r"step 0 differs when nobody watches.*\n  draws: 1 or 0")
async def draws_luck_for_a_picture(self, table):
    if table.watched:
        table.roll()
    await a_lap(table)


@mistake(r"'pot' holds [4-9], which is outside .* for range\(0, 4\).\nIn the script's step \d")
async def overfills_the_pot(self, table):
    pot = table.keep("pot", range(4), 0)
    for player in table.turns(laps=2):
        pot.value += await player.pick("How many?", (1, 2))


@mistake("The thing 'hand.*' holds .* made with `most=2`")
async def overfills_a_hand(self, table):
    table.hands(table.deck(nc.cards()), 3, most=2)
    await a_lap(table)


@mistake("The fact 'held' holds 7", facts={"held": nc.Among(range(4))})
async def gives_a_fact_out_of_bounds(self, table):
    await table.players[0].agrees("Go on?", facts={"held": 7})


@mistake("has 11 options, and `most_options` is 4", most_options=4)
async def offers_too_much(self, table):
    await table.players[0].pick("A number?", range(11))


@mistake("given no value named 'winner'")
async def gives_a_template_nothing(self, table):
    await a_lap(table)
    table.say("{winner} wins.")


@mistake("given no value named 'points'")
async def gives_a_template_too_little(self, table):
    table.players[1].tell("{player} has {points}.", player=table.players[0])
    await a_lap(table)


@mistake("still asks 'Again\\?' after 10,000 steps")
async def never_ends(self, table):
    for player in table.turns():
        await player.agrees("Again?")


@mistake("ends without asking anything")
async def never_asks(self, table):
    for player in table.turns(laps=1):
        player.pick("How many?", range(3))


@mistake("neither asks nor ends")
async def loops_without_asking(self, table):
    for player in table.turns():
        player.score(1)


@mistake(r"An `await` is missing near line \d+")
async def forgets_an_await(self, table):
    table.vote(table.players, "Which?", "AB")
    await a_lap(table)


@pytest.mark.parametrize(("planted", "complaint"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_named_in_a_few_lines(planted, complaint):
    with pytest.raises(AssertionError, match=complaint) as caught:
        check_game(planted)
    assert len(str(caught.value)) < 600


@sound()
async def rolls_in_the_open(self, table):
    for player in table.turns(laps=2):
        table.say("{player} rolls {die}.", player=player, die=table.roll().reveal())
        await player.agrees("Happy?")


@sound(open_hands=True)
async def deals_face_up(self, table):
    for hand in table.hands(table.deck(nc.cards()), 3).values():
        hand.reveal()
    await a_lap(table)


@sound()
async def tells_what_follows_from_a_secret(self, table):
    die = table.roll()
    for player in table.turns(laps=1):
        guess = await player.pick("Your guess?", range(1, 7))
        table.say("{guess} is {off} off.", guess=guess, off=min(abs(guess - die.value), 2))


@sound()
async def tells_the_highest_of_secret_bids(self, table):
    for _ in table.rounds(3):
        bids = await table.together([p.pick("Bid?", range(4), secret=True) for p in table.players])
        table.say("The highest is {top}.", top=max(bid.value for bid in bids.values()))


@sound()
async def names_the_seat_that_has_a_secret_number(self, table):
    for _ in table.rounds(3):
        table.say("{player} is thirsty.", player=table.players[table.draw(range(3)).value])
        await table.players[0].agrees("A drink?")


@sound()
async def tells_the_sum_of_secret_dice(self, table):
    for _ in table.rounds(3):
        table.say("Together {total}.", total=sum(table.dice(2)))
        await table.players[0].agrees("Happy?")


@sound()
async def counts_secret_votes(self, table):
    for _ in table.rounds(3):
        votes = await table.together([p.pick("Fail?", (0, 1), secret=True) for p in table.players])
        fails = sum(vote.value for vote in votes.values())
        table.say("{fails} {failed:Won|Lost}.", fails=fails, failed=fails > 0)


@sound()
async def shuffles_a_hand_and_shows_a_card(self, table):
    hands = table.hands(table.deck(range(20)), 3)
    for player in table.turns(laps=1):
        await player.agrees("Ready?")
        hands[player].shuffle()
        table.say("{player} loses {card}.", player=player, card=hands[player].turn())


@pytest.mark.parametrize("game", [*SOUND.values(), Bluff, Court], ids=[*SOUND, "bluff", "court"])
def test_a_sound_script_passes_the_thorough_check(game):
    game = nc.game_of(game)()
    assert examined(game, all_tables(game, {})[:2], "", thorough=True).nights[-1].over


def test_secrets_that_are_slow_to_resample_are_advice():
    async def play(self, table):
        await a_lap(table)
        await table.players[0].agrees("Ready?")
        table.say("Together {total}.", total=sum(n * 6**at for at, n in enumerate(table.dice(9))))
        for _ in table.rounds(9):
            await a_lap(table)

    [advice] = check_game(script(play), seats=[(3, 0)])
    assert "learns after question 4, 'Ready?'. They are slow to resample" in advice


def test_many_options_are_advice_until_a_learner_meets_them():
    game = nc.game_of(script(offers_too_much))()
    [advice] = check_game(type(game), seats=[(3, 0)])
    assert "most_options" in advice
    view = (
        nc.Night.open(game, "ada", [nc.Place("Ada", "ada")])
        .submit("ada", {"type": "start"})
        .view("ada")
    )
    with pytest.raises(nc.Refusal, match="`most_options` to 11"):
        game.encoding().legal(view.table, view.prompts[0])


def test_two_questions_that_a_learner_cannot_tell_apart_are_advice():
    async def play(self, table):
        for _ in range(9):
            for question in "Take one?", "Give one?":
                await table.players[0].agrees(question)

    [advice] = check_game(script(play), seats=[(3, 0)])
    assert "look the same to a learner" in advice


def test_a_time_out_that_the_script_does_not_expect_is_named():
    async def play(self, table):
        for _ in table.rounds(9):
            await a_lap(table)

    with pytest.raises(TypeError, match=r"on which seat \d let the time run out"):
        check_game(script(play, crowd_from=5))


def test_house_rules_are_tried_at_their_bounds():
    class Short(nc.Script):
        id, title, seats = "short", "Short", (2,)
        rounds: Annotated[int, nc.house_rule("Rounds", 1, 9)] = 2

        async def play(self, table):
            deck = table.deck(range(8))
            for _ in table.rounds(self.rounds):
                await table.players[0].agrees("Turn {card}?", card=deck.turn())

    game = nc.game_of(Short)()
    with pytest.raises(IndexError, match="'rounds': 9"):
        examined(game, all_tables(game, {}), "")
