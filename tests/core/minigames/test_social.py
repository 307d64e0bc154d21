"""The games for people: from three of them, with any Homies sitting out."""

import random
from collections import Counter

import pytest

import nightcap_core as nc
from nightcap_core.playouts import Contestant, Learner, Lineup, settle
from nightcap_core.script.kit.content import as_whole
from nightcap_core.testing import check_game
from nightcap_replays import verify
from tests.core.minigames.rigged import FOUR, LONE, PAIRS, Rigged
from tests.core.script.tables import NAMES, SHIPPED, Table, text

FOR_PEOPLE = [game.id for game in SHIPPED if game.people_only]
HOMIE = nc.Place("Gus", homie="hard")


def opened(game, *places, **options):
    seated = [nc.Place(one, guest=one) if isinstance(one, str) else one for one in places]
    return nc.Night.open(nc.find_game(game), "Ada", seated, seed="social", options=options)


def played_out(night):
    """Also gives how often each seat was asked."""
    rng, asked = random.Random(0), Counter()
    while not night.over:
        prompt = night.state.prompts[0]
        asked[seat := prompt.seats[0]] += 1
        typed = {"type": "say", "text": f"thing {rng.randrange(9)}"}
        answer = rng.choice(prompt.choices) if prompt.choices else typed
        answer = answer if prompt.choices or prompt.kind == "say" else {"type": "autopilot"}
        night = night.submit(night.state.seats[seat].guest, answer, prompt=prompt.key)
    return night, asked


@pytest.mark.parametrize("game", [*FOR_PEOPLE, "tall-tales", "pub-quiz"])
def test_three_people_and_no_homie_finish_a_game_of_some_length(game):
    night, asked = played_out(opened(game, "Ada", "Bo", "Cy").submit("Ada", {"type": "start"}))
    verify(night)
    assert night.view().winners
    assert len(night.state.seats) == 3
    assert min(asked.values()) >= 5


@pytest.mark.parametrize("game", FOR_PEOPLE)
def test_homies_sit_out_are_placed_last_and_stay_for_the_next_game(game):
    night = opened(game, HOMIE, "Ada", "Bo", nc.Place("Hal", homie="easy"), "Cy")
    assert night.view().warnings == ()
    night, _ = played_out(night.submit("Ada", {"type": "start"}))
    verify(night)
    table = night.view().table
    assert (table.sides, table.sitting_out) == (((1,), (2,), (4,)), (0, 3))
    assert {record.seat for record in night.records if record.prompt} == {1, 2, 4}
    assert table.places[0] == table.places[3] == 4
    assert {*night.view().winners} == {seat for seat in (1, 2, 4) if table.places[seat] == 1}
    assert night.seat_view(0).table.scene.yours == ()
    assert [seat.player.homie for seat in night.state.seats] == ["hard", None, None, "easy", None]


@pytest.mark.parametrize("homies", [[], [HOMIE]])
def test_two_people_are_told_that_it_takes_three(homies):
    night = opened("guess-who", "Ada", "Bo", *homies)
    why = "Guess Who needs at least 3 people, and has 2."
    why += " Homies sit this game out." * len(homies)
    assert night.view().warnings == (why,) * len(homies)
    with pytest.raises(nc.Untimely) as refusal:
        night.submit("Ada", {"type": "start"})
    assert refusal.value.detail == why


def test_a_line_up_counts_only_people():
    night = opened("back-to-back", "Ada", HOMIE, "Bo", "Cy", "Di")
    assert night.submit("Ada", {"type": "start"}).view().table.sides == ((0, 2), (3, 4))
    night = opened("back-to-back", "Ada", HOMIE, "Bo", "Cy", teams="pairs")
    assert night.view().warnings == ("Back-to-Back as “pairs” takes 4, 6 or 8 players, and not 3.",)


@pytest.mark.parametrize("game", ["guess-who", "back-to-back", "drunkagories", "the-truth-lies"])
@pytest.mark.parametrize("going", [{"type": "leave"}, {"type": "set_autopilot", "on": True}])
def test_the_others_finish_without_someone_who_has_gone_and_who_scores_no_more(game, going):
    night = opened(game, "Ada", "Bo", "Cy", "Di", **{"teams": "alone"} if "back" in game else {})
    night = night.submit("Ada", {"type": "start"}).submit("Di", {**going, "seat": 3})
    night, asked = played_out(night)
    verify(night)
    assert 3 not in asked
    given = [one.events[0].answer for one in night.records if one.prompt and one.seat == 3]
    assert {*given} == {None}
    assert 3 not in night.view().winners


@pytest.mark.parametrize("learners", [1, 3])
def test_beside_learners_the_homies_of_an_environment_play_on(learners):
    game = nc.find_game("back-to-back")
    homie = game.homies["normal"]
    rival = Contestant("normal", "normal", homie)
    playout = Lineup(game, [Learner(game.encoding(), homie)] * learners + [rival] * 2).deal("seed")
    playout.play_on()
    while playout.winners is None:
        playout.play({seat: legal[0] for seat, legal in playout.asked.items()})
        settle([playout])
    night = playout.night()
    assert (night.view().winners, night.view().table.sitting_out) == (playout.winners, ())


def test_the_conformance_suite_seats_homies_beside_enough_people():
    check_game(nc.find_game("back-to-back").script, seats=[(3, 2)])


@pytest.mark.parametrize("people", [3, 5, 7])
def test_in_back_to_back_an_odd_table_takes_equal_turns(people):
    table, turns = Table("back-to-back", people), Counter()
    while not table.night.over:
        turns.update(name for name in table.asked if len(table.options(name)) == 4)
        for name in table.asked:
            table.answer(name, table.options(name)[0])
    assert turns == dict.fromkeys(NAMES[:people], {3: 6, 5: 4, 7: 2}[people])
    assert len({*table.points}) == 1


def test_in_back_to_back_the_third_bets_on_the_pair():
    table = Table("back-to-back", 3)
    assert text(table.scene().headline).startswith("Ada and Bo: Which of you ")
    assert table.options("Cy") == ["Ada", "Bo", "They won't agree"]
    table.answer("Ada", "Bo, for sure").answer("Bo", "Bo").answer("Cy", "Bo")
    assert table.points == [3, 2, 2]
    table.answer("Bo", "Bo, for sure").answer("Cy", "Cy").answer("Ada", "They won't agree")
    assert table.points == [5, 1, 2]
    table.answer("Cy", "Cy").answer("Bo", "Cy").time_out()
    assert table.points == [5, 1, 2]


def test_in_the_truth_lies_all_write_at_once_and_each_has_a_turn():
    table = Table("the-truth-lies", 3, rounds=1)
    for kind in "true", "so", "lie":
        for name in "Ada", "Bo", "Cy":
            table.answer(name, "" if (name, kind) == ("Bo", "so") else f"{name} {kind}")
    assert (text(table.scene().headline), table.asked) == ("Which is Ada's lie?", ["Bo", "Cy"])
    table.answer("Bo", "“Ada lie”").answer("Cy", "“Ada so”")
    assert table.points == [1, 2, 0]
    assert "Bo has not written all three, and misses the turn." in table.news
    table.answer("Ada", "“Cy true”").answer("Bo", "“Cy so”")
    assert (table.points, table.night.over) == ([1, 2, 2], True)


def test_in_drunkagories_three_players_set_traps():
    table = Table("drunkagories", 3)
    table.answer("Ada", "Mars").answer("Bo", "Venus").answer("Cy", "Saturn")
    table.answer("Ada", "venus").answer("Bo", "Pluto").answer("Cy", "Saturn")
    for name in table.asked:
        table.answer(name, "They all count")
    assert table.points == [5, 0, 3]
    assert "Ada trapped Bo with “venus”." in table.news


def test_guess_who_shows_each_answer_with_everyones_guess():
    table = Table("guess-who", 3)
    question = text(table.scene().headline)
    wrote = {"Ada": "tea", "Bo": "gin", "Cy": "rum"}
    for name, answer in wrote.items():
        table.answer(name, answer)
    assert text(table.scene().headline) == f"Who wrote what? {question}"
    for name in wrote:
        author = next(one for one in wrote if wrote[one] in text(table.ask(name).question))
        wrong = next(one for one in table.options(name) if one != author)
        table.answer(name, author if name == "Ada" else wrong)
    (shown,) = table.scene().reveals
    assert {one.label: one.by for one in shown.spots} == {
        "“tea”": (0,),
        "“gin”": (1,),
        "“rum”": (2,),
    }
    gin = [(move.seat, move.mark) for move in shown.moves if shown.spots[move.at].by == (1,)]
    assert gin == [(0, "good"), (2, "bad")]
    assert table.points == [6, 1, 1]


@pytest.mark.parametrize(
    ("card", "sides", "framed"),
    [
        ("back-to-back", PAIRS, "Which of you cooks?"),
        ("drunkagories", FOUR, "Name cooks that nobody else will."),
        ("the-truth-lies", LONE, "Write something true about cooks."),
    ],
)
def test_a_fragment_is_framed_and_a_whole_sentence_is_not(card, sides, framed):
    def asked(question):
        return text(Rigged(card, sides, questions=[question]).asks[0].question)

    assert asked("cooks") == framed
    assert asked(as_whole("Wer kocht?")).removesuffix(" (a truth)") == "Wer kocht?"
