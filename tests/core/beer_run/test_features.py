"""Two positions that differ in one thing that a seat knows give it different observations."""

import pytest
from msgspec.structs import replace

from nightcap_core import find_game
from nightcap_core.games.beer_run.model.components import DrunkCard
from nightcap_core.games.beer_run.model.state import Dare, Turn, Walk
from nightcap_core.script.game.encoding import observer_of
from nightcap_replays.arena.matches import homies_night
from tests.core.beer_run.tables import Table


def seen(table, seat=0):
    game, view = table.night.state.game, table.night.seat_view(seat)
    encoding = game.encoding()
    values = encoding.observe(view.table, seat, next(iter(view.prompts), None))
    assert abs(values).max() <= 1
    return dict(zip(encoding.features, values.tolist(), strict=True))


def all_differ(make, changes):
    return len({tuple(seen(make().given(**one)).values()) for one in changes}) == len(changes)


def full():
    return Table("beer-run/3", remote=True).given(beers=(1, 2, 3))


def gambles(**parts):
    return {"tasks": (Dare(0, DrunkCard("", "", **{"gamble": 5} | parts)),)}


def of_each_team(score, value, usual=0, teams=4):
    return [{score: [value if n == team else usual for n in range(teams)]} for team in range(teams)]


ON_THE_BOARD = {
    "spaces": [one for space in range(1, 42) for one in of_each_team("space", space)],
    "scores": [
        one for score in ("coins", "beers", "wins", "distance") for one in of_each_team(score, 1)
    ],
    "items": [
        one
        for item in find_game("beer-run/3").rulebook.crawl.items
        for one in of_each_team("items", (item,), ())
    ],
    "beers": [{"beers": (a, b, c)} for a in range(1, 7) for b in range(1, a) for c in range(1, b)],
    "spills": [{"spills": ((space, team),)} for space in range(42) for team in range(4)],
    "more spills": [{"spills": tuple((space, 1) for space in range(1, n))} for n in range(1, 8)],
    "colours": [{"colours": colours} for colours in ((), ("red",), ("blue",), ("red", "green"))],
    "rounds": [{"round": 1}, {"round": 2}, {"extra_rounds": 1}, {"discount": 5}],
    "walks": [{"tasks": (Walk(0, steps), Turn(0))} for steps in range(13)],
    "drunk cards": [
        gambles(),
        *[gambles(**{part: 1}) for part in ("coins", "each", "steps", "items", "gamble", "rival")],
    ],
}


@pytest.mark.parametrize("thing", ON_THE_BOARD)
def test_the_board(thing):
    assert all_differ(full, ON_THE_BOARD[thing])


def test_pints_come_nearest_first_and_teams_count_from_the_left():
    table = full().given(space=[0, 3, 0, 0], spills=((1, 0), (5, 1), (4, 2)))
    features = seen(table, 1)
    assert [features[f"spill{n}.steps"] * 42 for n in (1, 2, 4)] == pytest.approx([1, 2, 0])
    assert [features[f"spill{n}.team"] for n in (1, 2, 3)] == pytest.approx([1 / 3, -1, 1])
    assert (features["own.space"], features["rival3.space"]) == pytest.approx((4 / 42, 1 / 42))


def in_a_minigame(rules, **changes):
    table = Table(rules, remote=True).play_to(lambda now: now.prompt.kind == "intro")
    return table.given(tasks=(*table.run.tasks[:-1], replace(table.run.task, **changes)))


def test_a_minigames_purpose_and_stake():
    changes = [{"purpose": one} for one in ("round", "battle", "showdown", "coin")]
    changes += [{"purpose": "battle", "stake": stake} for stake in (5, 10)]
    tables = [in_a_minigame("beer-run/3", **{"stake": 0} | one) for one in changes]
    assert len({tuple(seen(table).values()) for table in tables}) == len(changes)


@pytest.mark.parametrize("rules", ["beer-run/3", "beer-run-mini/3"])
@pytest.mark.parametrize(
    ("sides", "signs"),
    [
        (((0, 1), (2, 3)), [1, -1, -1, 1]),
        (((0, 2), (1, 3)), [1, -1, 1, -1]),
        (((2,), (0, 1, 3)), [1, -1, 1, 1]),
        (((1,), (3,)), [1, 0, -1, 0]),
        (((0,), (3,)), [0, 0, -1, -1]),
    ],
)
def test_who_plays_with_whom(rules, sides, signs):
    features = seen(in_a_minigame(rules, sides=sides, players=sides), 1)
    assert [features[f"{team}.side"] for team in ("own", "rival1", "rival2", "rival3")] == signs


def test_which_teams_are_out_of_a_minigame():
    removed = [*{*find_game("beer-run-mini").rulebook.cards} - {"21-bump-street"}]
    table = Table(
        "beer-run-mini", piles=["free-for-all"], complex=True, removed=removed
    ).on_phones()
    (out,) = table.play_to(lambda now: now.view.minigame.scene.out).view.minigame.scene.out
    features = seen(table, (out - 1) % 4)
    assert features["rival1.out"] == 1
    assert sum(one for name, one in features.items() if name.endswith(".out")) == 1


def test_minis_wins():
    assert all_differ(lambda: Table("beer-run-mini/3"), [{}, *of_each_team("wins", 1)])


@pytest.mark.parametrize(("style", "score"), [("standard", "wins"), ("tournament", "points")])
def test_a_partys_standings(style, score):
    scores = [2, 0, 0, 0], [2, 1, 0, 0], [2, 2, 0, 0], [2, 2, 2, 0], [2, 3, 0, 0], [2, 4, 0, 0]
    changes = [{score: one} for one in (*scores, [1, 0, 0, 0])]
    assert all_differ(lambda: Table("beer-run-party/3", style=style), changes)


def test_what_decides_a_party():
    options = {"to_wins": 2}, {"to_wins": 3}, {"style": "tournament"}, {"style": "fun"}
    assert len({tuple(seen(Table("beer-run-party/3", **one)).values()) for one in options}) == 4


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize(("game", "chairs"), [("beer-run-mini", 4), ("beer-run-party", 8)])
def test_a_night_has_room_for_every_cards_name_and_features(game, chairs, version):
    game = find_game(f"{game}/{version}")
    encoding, rules = game.encoding(), game.rulebook
    names, absent = {*encoding.features}, ("crowd", *[f"chair{n}." for n in range(chairs, 8)])
    for card in {*rules.minigames} & {*(rules.party if chairs == 8 else rules.cards)}:
        assert f"card.{card}" in names
        assert f"script.own{max(len(encoding.own_features(card)) - 1, 0)}" in names
        if rules.cards[card].people_only:
            continue
        own = observer_of(rules.minigames[card], True).features
        lost = [one for one in own if f"script.{one}" not in names and not one.startswith(absent)]
        assert lost == encoding.own_features(card)


def test_a_night_widens_for_a_card_that_needs_more_room():
    rules = find_game("beer-run-mini").rulebook
    wide = replace(rules.minigames["flip-a-war"], cards=tuple(range(1, 61)))

    class Wide(type(find_game("beer-run-mini"))):
        rulebook = replace(rules, minigames={**rules.minigames, "flip-a-war": wide})

    encoding = Wide().encoding()
    count = len(encoding.own_features("flip-a-war"))
    assert count > 270
    assert encoding.features[-1] == f"script.own{count - 1}"


@pytest.mark.parametrize(
    ("rules", "variant"),
    [
        ("beer-run/3", {}),
        ("beer-run-mini/1", {}),
        ("beer-run-mini/3", {}),
        ("beer-run-mini/3", {"card": "medusa"}),
        ("beer-run-party/3", {}),
    ],
)
def test_what_an_encoding_leaves_out_of_a_view_changes_no_observation(rules, variant):
    game, seats = find_game(rules), range(5)
    encoding = game.encoding(**variant)
    night = homies_night(game, ["easy"] * 5, "1", options={**encoding.options, "rounds": 5})
    for step in range(3, night.seq, 3):
        state = night.at_step(step).state.table
        tables = [encoding.seen(game.view, state, seat) for seat in seats]
        for seat, table in zip(seats, tables, strict=True):
            whole = encoding.observe(game.view(state, (seat,)), seat, None)
            assert (encoding.observe(table, seat, None) == whole).all()
