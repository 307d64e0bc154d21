from itertools import count

import pytest

import nightcap_core as nc
from nightcap_core.playouts import Lineup, settle
from nightcap_gym.exact import NotExact, building, limits, measuring, response, solve
from nightcap_replays.agents.contestants import contestants
from tests.gym.exact import games
from tests.gym.exact.games import erratic, figure, game_of
from tests.test_manual import blocks


@pytest.fixture(autouse=True)
def no_graph_kept(monkeypatch):
    monkeypatch.setattr(building, "_latest", [])


@pytest.mark.parametrize(
    ("level", "focus"), [("hard", 1), ("normal", 180 / 256), ("easy", 39 / 256)]
)
def test_a_homie_that_favours_heads(level, focus):
    assert figure(games.Pennies, level).shares == pytest.approx([0.5 + focus / 4] * 2)


@pytest.mark.parametrize("script", [games.Remembered, games.Declared])
def test_positions_that_only_look_the_same_are_kept_apart(script):
    assert figure(script, "hard").shares == pytest.approx([0.75, 1])


def test_a_script_that_says_what_it_goes_by_has_fewer_positions():
    assert figure(games.Declared, "hard").positions < figure(games.Remembered, "hard").positions


@pytest.mark.parametrize(("script", "share"), [(games.Guess, 0.5), (games.Blurted, 1)])
def test_a_response_knows_what_it_is_told_and_no_more(script, share):
    assert figure(script, "hard").shares[1] == pytest.approx(share)


def test_moves_whose_luck_only_begins_alike_share_no_fan(monkeypatch):
    monkeypatch.setattr(building, "SHARING_FROM", 0)
    assert figure(games.Aim, "hard").shares == pytest.approx([3 / 4, 3 / 4 * 1 / 4 + 1 / 4 * 2 / 4])


def test_the_shortcuts_for_large_games_change_nothing(monkeypatch):
    policy, numbers = erratic("flip-a-war"), "cards:1 2 3 4"
    monkeypatch.setattr(building, "_MOST_STEPS_WALKED", 1000)
    monkeypatch.setattr(building, "SHARING_FROM", 10**9)
    plain = figure("flip-a-war", policy, numbers=numbers)
    building._latest.clear()
    monkeypatch.setattr(building, "SHARING_FROM", 0)
    monkeypatch.setattr(building, "_RUNS_A_PART", 1000)
    monkeypatch.setattr(response, "_OUTCOMES_AT_ONCE", 500)
    monkeypatch.setattr(measuring, "_SIDE_BY_SIDE_FROM", 0)
    assert figure("flip-a-war", policy, numbers=numbers).shares == pytest.approx(plain.shares)


def test_secrets_over_several_rounds():
    """The figure is OpenSpiel's, which takes it ten seconds."""
    assert figure("fingers", erratic("fingers"), numbers="rounds:1").figure == pytest.approx(
        0.459853, abs=1e-5
    )


def test_a_side_of_several_answers_as_one():
    found = figure("point-n-look", "easy", 3, numbers="rounds:1")
    # Two who look different ways cannot both be caught.
    assert (found.sides, found.shares[1]) == (((0,), (1, 2)), pytest.approx(1))


def test_kuhns_poker_has_its_known_value():
    shares = solve(game_of(games.Kuhn), 2).exact.shares
    assert shares == pytest.approx([0.5 - 1 / 180, 0.5 + 1 / 180], abs=2e-4)


def test_a_solution_that_leans_takes_more_from_hard_in_real_games():
    game, taken = game_of(games.Pennies), []
    for lean in 0, 0.9:
        solution = solve(game, 2, lean=lean)
        lineup = Lineup(game, contestants(game, [solution.policy, "hard"], game.homies))
        nights = [lineup.deal(str(seed)) for seed in range(1000)]
        for night in nights:
            night.play_on()
        settle(nights)
        taken += solution.exact.figure, sum(night.share(0) for night in nights) / 1000
    assert taken == pytest.approx([0, 0.5, 0.5, 0.75], abs=0.04)


class Fickle(games.Duel):
    runs = count()

    async def play(self, table):
        await table.players[0].agrees("Yes?")
        return [next(self.runs) % 3, 1]


@pytest.mark.parametrize(
    ("game", "subject", "players", "why"),
    [
        ("drink-exchange", "hard", 4, "no script"),
        ("mia", "hard", 2, "search"),
        ("21-bump-street", "hard", 2, "compares random bytes"),
        ("flip-a-war", lambda table, prompt, rng: None, 2, "agent"),
        ("pub-quiz", erratic("pub-quiz"), 2, "questions from a list"),
        ("flip-a-war", "hard", 5, "runs of the script, and the limit is 6,000,000"),
        ("unconditional-war", "hard", 2, "luck to fall, and the limit is 50,000"),
        (games.Endless, "hard", 2, "steps in one game, and the limit is 200"),
        (games.Rerolled, "hard", 2, "draws in one step, and the limit is 500"),
        ("medusa", "hard", 99, "too large"),
        (games.Racing, "hard", 2, "race"),
        (Fickle, "hard", 2, "goes differently"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_why_there_is_no_exact_figure(game, subject, players, why):
    with pytest.raises(NotExact, match=why):
        figure(game, subject, players)


class Whispers(games.Duel):
    seats, teams = (3,), ("one-against-all",)

    async def play(self, table):
        die = table.roll(2, seen_by=table.players[1])
        right = await table.players[2].pick("Which?", (1, 2)) == die.value
        return [not right, right]


def test_partners_do_not_pool_their_secrets():
    with pytest.raises(NotExact, match="Partners know different things"):
        figure(Whispers, "hard", 3)


def test_the_limit_on_what_the_players_remember(monkeypatch):
    monkeypatch.setattr(limits, "MOST_EDGES", 10)
    with pytest.raises(NotExact, match="the limit is 10"):
        figure(games.Kuhn, erratic(games.Kuhn))


def test_bad_numbers_are_bad_input():
    with pytest.raises(nc.Illegal, match="must be one of 'cards'") as raised:
        figure("flip-a-war", "hard", numbers="size:3")
    assert not isinstance(raised.value, NotExact)


def test_the_solving_pages_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": __name__}
    for block in blocks("docs/researchers/solving.md", "python"):
        exec(block, names)
    figure(names["Haggle"], erratic(names["Haggle"]))
    assert not building._latest[0].method.merging
