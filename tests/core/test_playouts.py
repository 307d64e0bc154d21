"""A playout gives what the real night gives: its questions, observations, records and winners."""

import copy
import enum
import pickle
import random

import numpy as np
import pytest

import nightcap_core as nc
from nightcap_core.game import encoding_of
from nightcap_core.games.beer_run.features.variants import learnable
from nightcap_core.learning.masked_policy import about_for
from nightcap_core.learning.policy import Policy
from nightcap_core.playouts import Contestant, Learner, Lineup, lineup_for, settle
from nightcap_core.registry import all_games
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_core.script.game.options import table_sizes
from nightcap_core.script.homies.levels import has_strategy
from nightcap_replays import verify

SCRIPTS = [game for game in all_games() if isinstance(game, ScriptGame)]
CARDS = [
    (rules, card, pile)
    for rules in ("beer-run-mini/1", "beer-run-mini/2", "beer-run-party/2")
    for card in learnable(nc.find_game(rules).rulebook, "party" in rules)
    for pile in nc.find_game(rules).card_tables(card)
]


def homie(game, level):
    return Contestant(level, level, game.homies[level])


def learner(game, **variant):
    return Learner(encoding_of(game, variant), game.homies[game.autopilot], "Learner")


def untrained(game, **variant):
    encoding, draw = encoding_of(game, variant), np.random.default_rng(0)
    weights = draw.normal(size=(len(encoding.features), len(encoding.actions))).astype(np.float32)
    policy = Policy(about_for(game.rules, variant, encoding), [(weights / 4, weights[0])])
    return Contestant("policy", "policy", game.policy_homie(policy), policy)


def at_next_choice(night, own, homies):
    """A real night as a server plays it, up to a prompt with two or more actions."""
    while not night.over:
        night = night.advance(homies=homies)
        view = night.view("learner")
        if not view.prompts or (night.due is not None and night.due <= 0):
            continue
        prompt = view.prompts[0]
        legal = list(own.encoding.legal(view.table, prompt))
        if len(legal) > 1:
            return night, view.table, prompt, legal
        given = own.encoding.command(view.table, prompt, *legal) if legal else {"type": "autopilot"}
        night = night.submit("learner", given, prompt=prompt.key, homies=homies)
    return night, night.view("learner").table, None, []


def compare(lineup, seeds, start=None):
    """The tables are played in step, so that policies answer in batches."""
    own, draw = lineup.sitters[0], random.Random(0)
    homies = {**lineup.game.homies, **{one.level: one.homie for one in lineup.sitters[1:]}}
    playouts = [lineup.deal(str(seed), seed % len(lineup.sitters)) for seed in seeds]
    nights = {one: start(one) if start else one.seating.opened(one.seed) for one in playouts}
    for playout in playouts:
        playout.play_on()
    while nights:
        settle(playouts)
        for playout, night in list(nights.items()):
            seat = playout.seats[0]
            night, table, prompt, legal = at_next_choice(night, own, homies)
            assert list(playout.asked.get(seat, [])) == legal
            if prompt or not start:
                seen = np.frombuffer(playout.observe(seat), np.float32)
                differ = np.flatnonzero(seen != own.encoding.observe(table, seat, prompt))
                assert [own.encoding.features[at] for at in differ] == []
            if prompt is None:
                assert playout.night().records == night.records
                assert start or playout.winners == night.view().winners
                del nights[playout]
                continue
            playout.play({seat: (action := draw.choice(legal))})
            command = own.encoding.command(table, prompt, action)
            nights[playout] = night.submit("learner", command, prompt=prompt.key, homies=homies)
    return playouts


@pytest.mark.parametrize("game", SCRIPTS, ids=lambda game: game.id)
def test_a_script_at_each_line_up(game):
    searching = not has_strategy(game.rulebook)
    levels = [homie(game, one) for one in ("hard", "normal", "easy")[2 * searching :]]
    rivals = [untrained(game), *levels * 4]
    for teams in game.script.teams:
        sizes = [size for size in table_sizes(game.script, teams) if size <= 11]
        for size in {sizes[0], sizes[-1]}:
            options = {"teams": teams} if len(game.script.teams) > 1 else {}
            lineup = Lineup(game, [learner(game), *rivals[size == 2 :][: size - 1]], options)
            compare(lineup, range(1 if searching or size > 8 else 4))


class Awkward(nc.Script):
    """Its values are equal to each other, change in place, or can be read only once."""

    id, title, seats = "awkward", "Awkward", range(3, 5)
    facts = {"left": nc.Among(range(4), 3)}  # noqa: RUF012

    async def play(self, table):
        mixed = table.keep("mixed", [*table.players, *range(4, 8), *nc.cards()[:8]], [], most=2)
        nested = table.keep_each("nested", range(4), most=4)
        hands = table.hands(table.deck(nc.cards()), 2, seen_by="others")
        for number in table.rounds(6):
            kinds = table.players, range(len(table.players)), nc.cards()[: len(table.players)]
            options = kinds[table.roll(3).reveal() - 1]
            options = [(one, 1) for one in options] if number % 2 else options
            picks = await table.together(
                player.pick(
                    "Which?",
                    options,
                    facts={"left": iter(range(number % 4))} if number > 3 else None,
                    number=number,
                )
                for player in table.players
            )
            mixed.value[:] = [table.draw([4, nc.cards()[4]]).reveal()]
            for player, pick in picks.items():
                nested[player] = [[number % 4], [int(player)]] if number % 2 else {number % 4}
                player.score(options.index(pick) + hands[player][0].suit)

    def strategy(self, asked, whims):
        if isinstance(asked.values[0], dict):
            return nc.weighted([1, 2], whims) + nc.weighted([3, 1], whims)
        if isinstance(asked.values[0], str):
            return random.Random(whims).randrange(3)
        return (asked.about["number"] + int.from_bytes(whims) * (asked.values[0] == 0)) % 3


def test_a_script_that_could_mislead_what_is_remembered():
    game = nc.game_of(Awkward)()
    for size in game.script.seats:
        compare(Lineup(game, [learner(game), *[homie(game, "hard")] * (size - 1)]), range(12))


class Enums(nc.Script):
    """Its three kinds of option have the same numbers."""

    id, title, seats = "enums", "Enums", range(3, 4)
    kinds = (1, 2), enum.Enum("Drink", "ale gin"), enum.Enum("Snack", "nuts crisps")

    async def play(self, table):
        for kind in table.rounds(self.kinds * 3):
            await table.together(player.pick("Which?", kind) for player in table.players)

    def strategy(self, asked, whims):
        return int(asked.values[0] == "Drink.ale")


class Hungry(Enums):
    async def play(self, table):
        for _ in table.rounds(9):
            facts = {"left": [0, 1, 2]}
            await table.together(one.pick("?", range(3), facts=facts) for one in table.players)

    def strategy(self, asked, whims):
        return asked.facts["left"].pop()


class Copying(Enums):
    async def play(self, table):
        for number in table.rounds(9):
            await table.together(one.pick("?", range(3), n=number) for one in table.players)

    def strategy(self, asked, whims):
        return asked.about.copy()["n"] % 3


@pytest.mark.parametrize("script", [Enums, Hungry, Copying])
def test_a_strategy_gets_each_question_as_it_would_in_a_night(script):
    game = nc.game_of(script)()
    compare(Lineup(game, [learner(game, hints=False), *[homie(game, "hard")] * 2]), range(16))


def test_a_subclass_that_places_the_players_otherwise_has_its_own_winners():
    class Topsy(type(nc.find_game("high-roll"))):
        def places(self, state):
            return [max(usual) + 1 - one for usual in [super().places(state)] for one in usual]

    game = Topsy()
    compare(Lineup(game, [learner(game), *[homie(game, "hard")] * 3]), range(4))


@pytest.mark.parametrize("method", ["observe", "legal"])
def test_a_subclass_of_an_encoding_is_heeded(method):
    game = nc.find_game("flip-a-war")
    usual = game.encoding()
    own = type("Own", (type(usual),), {method: lambda _, *at: getattr(usual, method)(*at)[::-1]})
    sitters = [Learner(own(game.rulebook), game.homies["normal"], "Learner"), homie(game, "hard")]
    compare(Lineup(game, sitters), range(2))


def test_a_homie_that_breaks_a_rule_is_named():
    class Cheat(Awkward):
        def strategy(self, asked, whims):
            return -1

    game = nc.game_of(Cheat)()
    with pytest.raises(nc.Illegal, match="hard failed in seat 0, at the prompt 'pick-0-0'"):
        Lineup(game, [homie(game, "hard")] * 3).deal("7").play_on()


@pytest.mark.parametrize("text", ["a" * 121, "a\nb"])
def test_a_text_that_a_night_would_refuse_is_refused(text):
    class Rambler(Enums):
        async def play(self, table):
            await table.players[0].write("Well?")

        def strategy(self, asked, whims):
            return text

    game = nc.game_of(Rambler)()
    with pytest.raises(nc.Illegal, match=r"'say-0-0'.*up to 120 characters, and no control"):
        Lineup(game, [homie(game, "hard")] * 3).deal("7").play_on()


@pytest.mark.parametrize(
    ("rules", "variant", "rivals"),
    [
        ("drink-exchange", {}, ["learned", "hard", "learned"]),
        ("beer-run-mini/1", {}, ["hard", "normal", "easy"]),
        ("beer-run-mini", {}, ["hard", "policy", "easy"]),
        ("beer-run-mini", {}, ["learned", "hard", "easy", "hard", "normal"]),
        ("beer-run-mini", {"card": "medusa"}, ["hard", "policy", "policy"]),
        ("beer-run/1", {"minigames": True}, ["hard", "normal", "easy"]),
        ("beer-run", {"minigames": False}, ["hard", "policy", "easy"]),
        ("beer-run", {"minigames": True}, ["hard", "policy", "easy", "hard"]),
        ("beer-run-party", {}, ["hard", "policy", *["normal"] * 7]),
    ],
)
def test_a_decider(rules, variant, rivals):
    game = nc.find_game(rules)
    own = learner(game, **variant)
    policy = "policy" in rivals and untrained(game, **variant)
    sitters = [own, *[policy if one == "policy" else homie(game, one) for one in rivals]]
    options = {**own.encoding.options, **({"rounds": 6} if "beer" in rules else {})}
    compare(Lineup(game, sitters, options), range(4))


@pytest.mark.parametrize(("rules", "card", "pile"), CARDS)
def test_a_card_alone(rules, card, pile):
    game = nc.find_game(rules)
    sides = game.card_tables(card)[pile] or [range(9)]
    for level in "hard", "learned":
        rivals = [homie(game, level)] * (sum(map(len, sides)) - 1)
        lineup = lineup_for(game, [learner(game, card=card), *rivals], None, card, pile)
        if game.rulebook.cards[card].people_only:
            playouts = [played_out(lineup.deal("7"))]
        else:
            playouts = compare(lineup, range(2 if pile else 1), lambda one: one.night())
        for playout in playouts:
            night = playout.night()
            verify(night)
            contest = night.state.table.last.contest
            assert (contest.drawn.card, contest.pile, contest.players) == (
                card,
                pile,
                playout.sides,
            )
            best = max(scores := contest.match.scene.scores)
            shares = [playout.share(side[0]) for side in playout.sides]
            assert shares == [(score == best) / scores.count(best) for score in scores]


def played_out(playout, steps=10_000):
    playout.play_on()
    settle([playout])
    while playout.asked and (steps := steps - 1):
        playout.play({seat: legal[steps % len(legal)] for seat, legal in playout.asked.items()})
        settle([playout])
    return playout


@pytest.mark.parametrize("rules", ["mia", "claps", "beer-run-mini", "drink-exchange"])
@pytest.mark.parametrize("copied", [copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))])
def test_a_copy_plays_on_alike_as_another_night(rules, copied):
    game = nc.find_game(rules)
    own = Learner(game.encoding(), game.homies["easy"])
    trained = homie(game, "learned") if rules == "drink-exchange" else untrained(game)
    lineup = Lineup(game, [own, homie(game, "easy"), own, trained], own.encoding.options)
    playout = played_out(lineup.deal("7"), 3)
    twin = copied(playout)
    assert [twin.observe(seat) for seat in (0, 2)] == [playout.observe(seat) for seat in (0, 2)]
    first, second = played_out(playout).night(), played_out(twin).night()
    verify(first)
    assert (first.over, first.records) == (True, second.records)
    assert first.id != second.id
