"""Beer Run's `learned` plays each card by that script's policy, and the lobby says where not."""

import pytest
from msgspec.structs import replace

from nightcap_core import Homie, Night, Place, find_game
from nightcap_core.games.beer_run.homies import practice
from nightcap_core.games.beer_run.rulebooks.v3 import V3
from nightcap_core.learning.masked_policy import PolicyAnswer
from nightcap_core.playouts import Learner, Lineup, lineup_for, settle
from nightcap_core.script.game.learned import named_file
from nightcap_replays.arena import rate
from nightcap_replays.arena.matches import homies_night
from tests.core.test_playouts import compare, homie, learner
from tests.policies import save_policy_for

UNTRAINED = ["alphabet-scramble", "last-one-standing"]
CHOOSING = {card: type(one) for card, one in V3.minigames.items() if named_file(type(one))}
PILES = {"piles": ["free-for-all", "two-vs-two", "one-vs-one"]}


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """Just those cards have a policy, an untrained one. It gives a game that knows no others."""

    def ship(rules, *cards, **members):
        for card, script in CHOOSING.items():
            monkeypatch.setattr(script, "learned", tmp_path / card)
        for card in cards:
            save_policy_for(CHOOSING[card], tmp_path / card)
        game = type(find_game(rules))
        return type("Variant", (game,), {"id": "variant", **members})() if members else game()

    return ship


@pytest.fixture
def listed(ship, tmp_path, monkeypatch):
    """The same with empty files, which are enough for a lobby."""

    def listed(rules, lacking=(), boards=(), **members):
        for card in CHOOSING.keys() - {*lacking}:
            (tmp_path / card).touch()
        monkeypatch.setattr(practice, "knows_board", lambda _, board: board in boards)
        return ship(rules, **members)

    return listed


def only(*cards):
    return {"rounds": 4, "removed": [card for card in V3.cards if card not in cards], **PILES}


def longer_medusa():
    longer = replace(V3.minigames["medusa"], rounds=9)
    return replace(V3, minigames={**V3.minigames, "medusa": longer})


@pytest.mark.parametrize(
    ("rules", "members", "expected"),
    [
        ("beer-run-mini/3", {}, {"medusa", "claps", "high-roll"}),
        ("beer-run-mini/2", {}, {"medusa", "claps", "high-roll"}),
        ("beer-run-mini/1", {}, {"medusa"}),
        (
            "beer-run-mini/3",
            {"rulebook": replace(V3, beer_price=15)},
            {"medusa", "claps", "high-roll"},
        ),
        ("beer-run-mini/3", {"rulebook": longer_medusa()}, {"claps", "high-roll"}),
    ],
)
def test_it_is_hard_wherever_no_policy_fits(ship, rules, members, expected):
    game, departures = ship(rules, "medusa", "claps", "high-roll", **members), set()

    def compared(table, prompt, whims):
        own, hards = (game.homies[one].answer(table, prompt, whims) for one in ("learned", "hard"))
        if own != hards:
            departures.add(table.minigame.card.id)
        return own

    options = only("medusa", "claps", "dodgeball") | {"rounds": 9}
    options["removed"] = [card for card in options["removed"] if card in game.rulebook.cards]
    assert homies_night(game, ["own"] * 4, "1", {"own": Homie(compared)}, options=options).over
    assert departures == expected


@pytest.mark.parametrize(
    ("rules", "variant", "options"),
    [
        ("beer-run-mini", {}, only("medusa", "claps", "flip-a-war")),
        (
            "beer-run",
            {"minigames": False},
            {"rounds": 3, "removed": only("medusa", "claps")["removed"]},
        ),
    ],
)
@pytest.mark.parametrize("stand_in", ["hard", "learned"])
def test_a_playout_gives_the_real_night(ship, rules, variant, options, stand_in):
    game = ship(rules, "medusa", "claps", "high-roll", "coin-toss")
    own = Learner(game.encoding(**variant), game.homies[stand_in], "Learner")
    sitters = [own, *[homie(game, one) for one in ("learned", "easy", "learned", "learned")]]
    lineup = Lineup(game, sitters, options)
    # A real night's stand-in is its autopilot.
    game.autopilot = stand_in
    compare(lineup, range(2))


def test_at_a_party_it_plays_the_crowds_form(ship):
    game = ship("beer-run-party", "medusa")
    sitters = [learner(game, card="medusa"), *[homie(game, "learned")] * 4]
    compare(lineup_for(game, sitters, None, "medusa"), range(2), lambda one: one.night())


def test_a_playout_asks_a_cards_policy_once_for_all_its_seats(ship, monkeypatch):
    game, sizes, actions = ship("beer-run-mini", "medusa"), [], PolicyAnswer.actions
    monkeypatch.setattr(
        PolicyAnswer, "actions", lambda self, rows: sizes.append(len(rows)) or actions(self, rows)
    )
    monkeypatch.delattr(PolicyAnswer, "answers")
    options = only("medusa") | {"rounds": 1, "piles": ["free-for-all"]}
    lineup = Lineup(game, [homie(game, "learned")] * 4, options)
    for playout in (playouts := [lineup.deal(str(seed)) for seed in range(8)]):
        playout.play_on()
    settle(playouts)
    assert sizes[0] == 8 * 4


@pytest.mark.parametrize(
    ("rules", "setup", "practised", "left"),
    [
        ("beer-run-mini", {}, "the minigames", "Alphabet Scramble, Fingers and Last One Standing"),
        (
            "beer-run-party",
            {"lacking": ["medusa", "claps"]},
            "some minigames",
            "Alphabet Scramble, Fingers and Medusa",
        ),
        (
            "beer-run",
            {},
            "the minigames",
            "Alphabet Scramble, Fingers, Last One Standing and the board",
        ),
        (
            "beer-run",
            {"boards": ["crawl"]},
            "the minigames and the crawl",
            "Coin Toss, Alphabet Scramble, Fingers, Last One Standing and the loop",
        ),
        ("beer-run-mini", {"lacking": [*CHOOSING][1:]}, "some minigames", "19 of the 20 minigames"),
        (
            "beer-run-mini/1",
            {},
            "the minigames",
            "7 of the 20 minigames",
        ),
    ],
)
def test_its_character_follows_from_the_files(listed, rules, setup, practised, left):
    said = f"Self-taught: has practised {practised}. Plays {left} like a hard Homie."
    assert listed(rules, **setup).homies["learned"].character == said


@pytest.mark.parametrize(
    ("rules", "setup", "options", "left"),
    [
        ("beer-run-mini", {}, {"removed": UNTRAINED}, None),
        ("beer-run-mini", {"lacking": CHOOSING}, {}, "this"),
        ("beer-run-mini", {"lacking": ["high-roll"]}, only("medusa", "claps"), "High Roll"),
        ("beer-run-mini", {"rulebook": longer_medusa()}, only("medusa", "claps"), "Medusa"),
        (
            "beer-run",
            {"boards": ["crawl"]},
            {"board": "loop"},
            "Alphabet Scramble, Last One Standing and the board",
        ),
        ("beer-run", {"boards": ["crawl"]}, {"removed": UNTRAINED}, "Coin Toss"),
    ],
)
def test_the_lobby_names_what_it_plays_as_hard_tonight(listed, rules, setup, options, left):
    game = listed(rules, **setup)

    def warnings(level):
        return {
            *Night.open(game, "ada", [Place("Gus", homie=level)], options=options).view().warnings
        }

    said = {f"A learned Homie plays {left} as a hard one does."} if left else set()
    assert warnings("learned") - warnings("hard") == said


@pytest.mark.parametrize(
    ("card", "seats", "nights", "least"),
    [(None, 4, 200, 0.28), ("flip-a-war", 2, 400, 0.53), ("21-bump-street", 4, 400, 0.3)],
)
def test_the_shipped_one_holds_its_own_against_hard(card, seats, nights, least):
    """Each bound is above `hard`'s own share, and three standard errors under the measured one."""
    levels = ["learned", *["hard"] * (seats - 1)]
    rated = rate("beer-run-mini", levels, nights=nights, variant=card and {"card": card})
    assert rated[0].win_share > least
