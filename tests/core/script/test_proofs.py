"""Mia, Tall Tales and the quiz, by their rules."""

import msgspec
import pytest

import nightcap_core as nc
from nightcap_core.games import mia, pub_quiz, tall_tales
from nightcap_replays import BadLog, read_log, verify, write_log
from tests.core.script.tables import NAMES, Table, text

TALE = {
    "text": "A ____ was tried.",
    "answer": "pig",
    "also": ["sow"],
    "decoys": ["hen", "ox", "elk"],
}
QUESTION = {"text": "Which {street}?", "answer": "Mill", "wrong": ["High", "Low"]}


def roll_of(table, name):
    return table.ask(name).about["roll"]


def mia_with(wanted, **options):
    """A table of two whose first roll is among `wanted`, with its roller and judge."""
    for seed in range(200):
        table = Table("mia", 2, f"{seed}", **options)
        if table.asked == ["Ada"] and roll_of(table, "Ada") in wanted:
            return table
    raise AssertionError("No seed gives that roll.")


def test_mias_rolls_rank_as_in_the_pub():
    assert mia.ROLLS[:4] == (31, 32, 41, 42)
    assert mia.ROLLS[-9:] == (64, 65, 11, 22, 33, 44, 55, 66, 21)


@pytest.mark.parametrize(
    ("rolled", "claim", "answer", "lives"),
    [
        ((53, 54), 61, "Lift the cup", [2, 3]),
        ((53, 54), 53, "Lift the cup", [3, 2]),
        ((11, 22), 65, "Lift the cup", [3, 2]),
        ((21,), 21, "Lift the cup", [3, 1]),
        ((53, 54), 21, "Lift the cup", [2, 3]),
        ((53, 54), 21, "Give up", [3, 2]),
    ],
)
def test_who_loses_a_life_in_mia(rolled, claim, answer, lives):
    table = mia_with(rolled).answer("Ada", claim).answer("Bo", answer)
    assert table.points == lives
    assert table.asked == [NAMES[lives.index(min(lives))]]
    assert len(table.options(table.asked[0])) == 21


def test_whoever_believes_must_claim_more_and_never_sees_the_old_dice():
    table = mia_with((53,)).answer("Ada", 65)
    assert table.scene("Bo").yours[0].hand == ()
    table.answer("Bo", "Roll to beat it")
    assert table.options("Bo") == ["11", "22", "33", "44", "55", "66", "21"]
    assert table.scene().shown == ("To beat: 65",)
    assert "53" not in " ".join(table.news)


def test_mia_places_players_by_how_long_they_lasted():
    table, out = Table("mia", 4, lives=1), []
    while table.asked:
        table.answer(table.asked[0], 21)
        out.append(NAMES.index(table.asked[0]))
        table.answer(table.asked[0], "Give up")
    assert [table.night.view().table.places[seat] for seat in out] == [4, 3, 2]


def tales(*lies):
    table = Table("tall-tales", len(lies), rounds=1, pack={"question": [TALE]})
    for name, lie in zip(NAMES, lies, strict=False):
        table.answer(name, lie)
    return table


def test_tall_tales_pays_for_the_truth_and_for_each_player_fooled():
    table = tales("Goat", "the goats!", "priest", "A Sow")
    (goat,) = [one for one in table.options("Cy") if "GOAT" in one]
    assert sorted(table.options("Di")) == sorted([goat, "HEN", "PIG", "PRIEST"])
    assert goat not in table.options("Ada") + table.options("Bo")
    table.answer("Ada", "PIG").answer("Bo", "PRIEST").answer("Cy", goat).answer("Di", "PIG")
    assert table.points == [3, 1, 1, 4]
    assert "The truth: A PIG was tried." in table.news


def test_no_view_says_which_tale_is_true_or_whose_a_lie_is():
    one, other = tales("goat", "bell", "priest"), tales("goat", "priest", "bell")
    for name in "Ada", None:
        assert one.night.view(name).table == other.night.view(name).table
    assert b"pig" not in msgspec.json.encode(one.night.view("Ada"))


def test_a_hidden_lie_is_on_no_screen_and_scores_as_before():
    table = tales("rude", "bell", "priest")
    before = table.night.seq
    with pytest.raises(nc.Refusal, match="host"):
        table.night.submit("Bo", {"type": "hide", "text": "RUDE"})
    table.night = table.night.submit("Ada", {"type": "hide", "text": "RUDE"})
    table.answer("Ada", "PIG").answer("Bo", "(hidden)").answer("Cy", "PIG")
    assert table.points == [3, 0, 2]
    for step in range(before - 3, table.night.seq + 1):
        shown = msgspec.json.encode(table.night.replay("Bo", step, "all"))
        assert b"rude" not in shown.lower()


def test_trying_to_hide_an_option_does_not_tell_the_host_whether_it_is_true():
    table = tales("goat", "bell", "priest")
    for shown in "pig", "BELL":
        table.night = table.night.submit("Ada", {"type": "hide", "text": shown})
    assert table.options("Ada") == ["(hidden)", "(hidden)", "PRIEST"]
    with pytest.raises(nc.Refusal, match="Nobody typed"):
        table.night.submit("Ada", {"type": "hide", "text": "cow"})
    verify(table.night)


def test_homies_lie_with_the_games_own_decoys():
    table = Table("tall-tales", 1, homies=("easy", "hard"))
    tale = tall_tales.TALES.find(table.ask("Ada").about["tale"])
    lies = [record.command.text for record in table.night.records if record.by == "homie"]
    assert len(lies) == 2
    assert {*lies} <= {*tale.decoys}


def test_a_quiz_team_shares_the_prize_and_the_last_question_counts_double():
    table = Table("pub-quiz", 5, rounds=1, teams="two-teams", pack={"question": [QUESTION]})
    assert text(table.scene().headline) == "Which {street}? (double points)"
    for name, pick in zip(NAMES, ["Mill", "Low", "Mill", "Mill", "Mill"], strict=False):
        table.answer(name, pick)
    assert table.points == [100, 100, 200, 200, 200]
    assert table.night.view().winners == (2, 3, 4)


def test_nobody_guesses_for_a_quiz_player_who_lets_the_time_run_out():
    for seed in "abcdef":
        table = Table("pub-quiz", 2, seed, rounds=1, pack={"question": [QUESTION]})
        assert table.answer("Ada", "Mill").time_out().points == [200, 0]


def test_the_next_quiz_of_an_evening_has_fresh_questions():
    table, heard = Table("pub-quiz", 2, rounds=30), []
    for _ in range(2):
        while table.asked:
            heard += [table.ask("Ada").about["text"]] * (table.asked[0] == "Ada")
            table.answer(table.asked[0], table.options(table.asked[0])[0])
        table.night = table.night.rematch("Ada").submit("Ada", {"type": "start"})
    assert len({*heard}) == len(heard) == 60


@pytest.mark.parametrize(
    ("game", "deck", "more"),
    [("pub-quiz", pub_quiz.QUESTIONS, QUESTION), ("tall-tales", tall_tales.TALES, TALE)],
)
def test_a_stored_night_verifies_once_a_question_is_added(game, deck, more, tmp_path, monkeypatch):
    table = Table(game, 1, homies=("hard", "easy"))
    while prompts := table.night.view("Ada").prompts:
        table.night = table.night.submit("Ada", {"type": "autopilot"}, prompt=prompts[0].key)
    write_log(table.night, tmp_path / "night.jsonl")
    monkeypatch.setattr(deck, "_all", [msgspec.convert(more, deck.kind), *deck])
    assert Table(game, 3).scene().headline != table.night.at_step(2).view().table.scene.headline
    night = read_log(tmp_path / "night.jsonl")
    verify(night)
    assert night.view().table == table.night.view().table


def test_a_night_does_not_verify_under_a_script_that_scores_otherwise(monkeypatch):
    table = mia_with((53,)).answer("Ada", 61).answer("Bo", "Lift the cup")
    monkeypatch.setattr(mia, "_roll", lambda dice: 66)
    with pytest.raises(BadLog, match=r"points\[0\] is 2, and should be 3"):
        verify(table.night)


def test_the_decks_hold_150_questions_that_can_be_told_apart():
    for deck in pub_quiz.QUESTIONS, tall_tales.TALES:
        assert len({one.text for one in deck}) == len(deck) >= 150
    for tale in tall_tales.TALES:
        assert tale.text.count("____") == 1
        truths = {*map(nc.gist, (tale.answer, *tale.also))}
        assert len({*map(nc.gist, tale.decoys)} - truths) == len(tale.decoys) >= 3


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ('answer = "A"\nwrong = ["A"]', "line 1.*must all differ"),
        ('wrong = ["B"]', "line 1.*It has no `answer`"),
        ('answer = "A\\u001b"\nwrong = ["B"]', "number 1 holds a control character"),
    ],
)
def test_a_bad_question_in_a_pack_is_refused_with_its_cause(question, cause):
    with pytest.raises(nc.Refusal, match=cause):
        nc.find_game("pub-quiz").read_pack(f'[[question]]\ntext = "Q?"\n{question}')


@pytest.mark.parametrize(
    ("tale", "cause"),
    [({"text": "No blank."}, "one blank"), ({"answer": "$"}, "a letter or a digit")],
)
def test_a_tale_that_cannot_be_played_is_refused(tale, cause):
    with pytest.raises(nc.Refusal, match=cause):
        Table("tall-tales", 3, pack={"question": [TALE | tale]})


def test_a_number_keeps_its_sign_and_its_point():
    assert len({*map(nc.gist, ["1.5", "15", "-15", "1.5."])}) == 3
    assert nc.gist("catch-22") == nc.gist("Catch 22")


def test_questions_of_a_pack_that_read_the_same_are_all_dealt():
    alike = [QUESTION | {"answer": f"{n}"} for n in range(3)]
    table = Table("pub-quiz", 2, rounds=3, pack={"question": alike})
    assert sorted(one.answer for one in table.night.state.table.match.questions) == ["0", "1", "2"]
    assert nc.resampled(table.night, 0, 1).view("Ada").table == table.night.view("Ada").table


def test_a_rematch_keeps_the_quizs_pack_beside_beer_runs():
    pack = {"question": [{"game": "guess-who", "text": "Why?"}]}
    night = Table("beer-run-mini", 2, pack=pack).night.submit("Ada", {"type": "end"})
    options = {"pack": {"question": [QUESTION]}}
    night = night.rematch("Ada", game=nc.find_game("pub-quiz"), options=options)
    night = night.submit("Ada", {"type": "start"}).submit("Ada", {"type": "end"}).rematch("Ada")
    assert [one.answer for one in night.state.options.pack.question] == ["Mill"]
