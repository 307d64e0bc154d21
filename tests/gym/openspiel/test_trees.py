import pickle
import random
import re
import subprocess
import sys
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import best_response, exploitability, ismcts, mcts

from nightcap_core import Night, Place, find_game
from nightcap_core.playouts import Learner, lineup_for
from nightcap_core.script.kit.hidden import Dealer
from nightcap_gym.minigames import playable
from nightcap_gym.openspiel import HardPolicy

RULES = find_game("beer-run-mini").rulebook
every_pair = pytest.mark.parametrize(("card", "pile"), playable())


def minigame(card, pile="", numbers="", version=2):
    params = {"card": card, "pile": pile, "numbers": numbers, "version": version}
    return pyspiel.load_game("nightcap_minigame", params)


def exchange(**params):
    return pyspiel.load_game("nightcap_drink_exchange", params)


def decisions(game, seed):
    """Plays at random, and yields the state at each player's move."""
    rng, state = random.Random(seed), game.new_initial_state()
    while not state.is_terminal():
        if not state.is_chance_node():
            yield state
        state.apply_action(rng.choice(state.legal_actions()))


def sampler(seed):
    return pyspiel.UniformProbabilitySampler(seed, 0.0, 1.0)


@every_pair
def test_openspiels_checker_passes_a_minigame(card, pile):
    pyspiel.random_sim_test(minigame(card, pile), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("params", [{}, {"players": 2, "actions": "switches"}])
def test_openspiels_checker_passes_drink_exchange(params):
    pyspiel.random_sim_test(exchange(**params), num_sims=1, serialize=True, verbose=False)


@every_pair
def test_the_same_luck_and_picks_give_the_environments_game(card, pile, monkeypatch):
    draws, drawn = [], Dealer.places

    def noted(dealer, size, count):
        places = drawn(dealer, size, count)
        if type(dealer) is Dealer and dealer._secret:
            draws.extend(places[: size - 1])
        return places

    def past_luck_and_forced_moves():
        while state.is_chance_node() or len(state.legal_actions()) == 1:
            # Back-to-Back's only luck is its topics, which a night deals, and which decide nothing.
            draw = state.is_chance_node() and card != "back-to-back"
            state.apply_action(draws.pop(0) if draw else state.legal_actions()[0])

    game, state = find_game("beer-run-mini/2"), minigame(card, pile).new_initial_state()
    learner = Learner(game.encoding(card=card, hints=False), game.homies["hard"])
    lineup, rng = (
        lineup_for(game, [learner] * state.num_players(), None, card, pile),
        random.Random(1),
    )
    # The first deal also sets up its table, with draws of its own.
    lineup.deal("1")
    monkeypatch.setattr(Dealer, "places", noted)
    monkeypatch.setattr(Dealer, "direct", property(lambda _: False, lambda *_: None), False)
    playout = lineup.deal("1")
    playout.play_on()
    while playout.winners is None:
        picks = {}
        for _ in playout.asked:
            past_luck_and_forced_moves()
            seat = playout.seats[state.current_player()]
            assert state.legal_actions() == [*playout.asked[seat]]
            assert np.frombuffer(playout.observe(seat), "f").tolist() == state.observation_tensor()
            picks[seat] = rng.choice(state.legal_actions())
            state.apply_action(picks[seat])
        playout.play(picks)
    past_luck_and_forced_moves()
    par = 0.5 if pile == "one-vs-one" else 0
    assert state.returns() == [playout.share(seat) - par for seat in playout.seats]


def test_the_same_cards_dice_and_orders_give_a_real_night():
    game, seats = find_game("drink-exchange"), ["ada", "bo", "cy"]
    night = Night.open(game, "ada", [Place(one, one) for one in seats], seed="7")
    night, encoding, rng = night.submit("ada", {"type": "start"}), game.encoding(), random.Random(0)
    moves = []
    while not night.over:
        for guest in seats:
            view, action = night.view(guest), rng.randrange(len(encoding.actions))
            (prompt,) = view.prompts
            moves.append((action, encoding.observe(view.table, prompt.seat, prompt).tolist()))
            order = encoding.command(view.table, prompt, action)
            night = night.submit(guest, order, prompt=prompt.key)
    history, state = night.view().table.history, exchange(players=3).new_initial_state()
    events = [past.event for past in history]
    luck = events[:2]
    for number, past in enumerate(history):
        luck += [f"{roll.drink} {roll.direction} {roll.amount}" for roll in past.rolls]
        luck += events[number + 2 : number + 3]
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(state.string_to_action(luck.pop(0)))
        else:
            action, seen = moves.pop(0)
            assert state.observation_tensor() == seen
            state.apply_action(action)
    assert luck == moves == []
    assert [seat for seat, share in enumerate(state.returns()) if share] == [*night.view().winners]


def test_drink_exchanges_chance_has_the_odds_of_the_box():
    state, counts = exchange(players=2).new_initial_state(), []
    assert "market_crash" not in map(state.action_to_string, state.legal_actions())
    while len(counts) < 5:
        counts += [len(state.chance_outcomes())] if state.is_chance_node() else []
        state.apply_action(state.legal_actions()[0])
    assert counts == [13, 13, 6 * 3 * 3, 6 * 3 * 3, 12]


@pytest.mark.parametrize("pair", [*playable(), None], ids=str)
def test_a_resampled_state_looks_the_same_to_its_player(pair):
    game = minigame(*pair) if pair else exchange(players=3)
    for number, state in enumerate(decisions(game, 2)):
        if number % 3 == 1:
            player = number % game.num_players()
            other = state.resample_from_infostate(player, sampler(number))
            assert other.current_player() == state.current_player()
            assert other.information_state_string(player) == state.information_state_string(player)
            assert other.information_state_tensor(player) == state.information_state_tensor(player)


def twin(state, rng):
    """The state with one draw or pick changed, if its player cannot tell. Two cards may swap."""
    history, other = state.history(), state.get_game().new_initial_state()
    at = rng.randrange(len(history))
    for number, action in enumerate(history):
        legal = other.legal_actions()
        if not legal:
            return None
        other.apply_action(rng.choice(legal) if number == at or action not in legal else action)
    player = state.current_player()
    alike = other.information_state_string(player) == state.information_state_string(player)
    return other if alike and other.current_player() == player else None


def future(state):
    """How a resampled state plays on, with the same luck and picks each time."""
    rng, state = random.Random(0), state.resample_from_infostate(state.current_player(), sampler(0))
    asks = []
    while not state.is_terminal():
        if not state.is_chance_node():
            asks.append(state.node.stops[-1].ask(state.current_player()))
        state.apply_action(rng.choice(state.legal_actions()))
    return asks, state.returns()


@pytest.mark.parametrize(
    "game",
    [*playable(), *((card, "", "", 1) for card in ("around-the-world", "claps", "fingers"))],
    ids=str,
)
def test_states_that_a_player_cannot_tell_apart_resample_alike(game):
    rng = random.Random(0)
    states = [one.clone() for one in decisions(minigame(*game), 0)]
    for state in states[-1:0:-6]:
        for other in filter(None, [twin(state, rng) for _ in range(6)]):
            assert future(other) == future(state)


def information_sets(state, chance=1.0, found=None):
    """By information state, each history and its chance if everyone moves at random."""
    found = defaultdict(list) if found is None else found
    if not (state.is_terminal() or state.is_chance_node()):
        found[state.information_state_string()].append((state, chance))
    for action in (actions := state.legal_actions()):
        information_sets(state.child(action), chance / len(actions), found)
    return found


@pytest.mark.parametrize(
    ("card", "pile", "numbers"),
    [
        ("flip-a-war", "", "cards:1 2 3"),
        ("last-orders", "one-vs-one", "tabs:1;orders:2;die:2;limit:5;sizes:0 1 2"),
    ],
)
def test_resampling_has_the_odds_of_the_whole_tree(card, pile, numbers):
    def course(state):
        """The two dice of one's own tab are known only by their sum."""
        history, own = state.history(), 2 * state.current_player()
        if card == "last-orders":
            history[own : own + 2] = [sum(history[own : own + 2])]
        return tuple(history)

    sets = information_sets(minigame(card, pile, numbers).new_initial_state())
    members = max(sets.values(), key=lambda members: len({course(one) for one, _ in members}))
    state, draws, odds = members[0][0], sampler(0), Counter()
    for one, chance in members:
        odds[course(one)] += chance / sum(chance for _, chance in members)
    player = state.current_player()
    drawn = Counter(course(state.resample_from_infostate(player, draws)) for _ in range(400))
    assert len(odds) > 5
    assert set(drawn) == set(odds)
    assert max(abs(drawn[one] / 400 - odds[one]) for one in odds) < 0.06


def test_drink_exchange_resamples_the_tip_and_the_open_orders():
    def opened(tip, order):
        state = exchange(players=2).new_initial_state()
        for action in (0, tip, order):
            state.apply_action(action)
        return state

    def worlds(state, player):
        return [state.resample_from_infostate(player, sampler(n)).history() for n in range(120)]

    assert worlds(opened(1, 0), 1) == worlds(opened(13, 5), 1)
    assert {tip for _, tip, _ in worlds(opened(1, 0), 1)} == set(range(1, 14))
    assert set(map(tuple, worlds(opened(1, 0), 0))) == {(0, 1, 0)}


@pytest.mark.parametrize("name", ["nightcap_drink_exchange(players=2)", "nightcap_minigame"])
def test_ismcts_searches_unchanged(name):
    game, rng = pyspiel.load_game(name), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 1.0, 12, random_state=rng)
    state = [one.clone() for one in decisions(game, 0)][-3]
    assert bot.step(state) in state.legal_actions()


@pytest.mark.parametrize("card", ["drunk-pyramid", "medusa", "back-to-back", "screw-the-dealer"])
def test_hards_policy_has_the_odds_of_the_homie(card):
    game, rng, strategy = minigame(card), random.Random(0), RULES.minigames[card].strategy
    for state in [one.clone() for one in decisions(game, 3)][3:6]:
        policy = HardPolicy(game).action_probabilities(state)
        asked = state.node.stops[-1].ask(state.current_player())
        picks = Counter(strategy(asked, rng.randbytes(8)) for _ in range(3000))
        for action, chance in policy.items():
            expected = 1 / len(policy) if None in picks else picks[action] / 3000
            assert chance == pytest.approx(expected, abs=0.03)
        assert sum(policy.values()) == pytest.approx(1)


def best_share_against_hard(cards):
    """Flip-a-War from its card's rules, with none of the project's code."""

    @cache
    def best(own, hards, prizes, pot, leads):
        if not prizes:
            # The points decide, and then who took the latest prize.
            lead = sum(leads) or next((one for one in reversed(leads) if one), 0)
            return Fraction((lead > 0) + (lead >= 0), 2)
        total = Fraction()
        for prize in prizes:
            later, stake = tuple(one for one in prizes if one != prize), pot + prize
            place = sum(one < stake for one in later)
            bids = [hards[min(place + more, len(hards) - 1)] for more in (0, 0, 1)]
            total += max(
                sum(
                    best(
                        tuple(one for one in own if one != bid),
                        tuple(one for one in hards if one != theirs),
                        later,
                        stake * (bid == theirs),
                        (*leads, stake * ((bid > theirs) - (bid < theirs))),
                    )
                    for theirs in bids
                )
                for bid in own
            )
        return total / (3 * len(prizes))

    return best(cards, cards, cards, 0, ())


def test_the_best_response_to_hard_is_that_of_a_separate_calculation():
    game = minigame("flip-a-war", numbers="cards:1 2 3")
    response = best_response.BestResponsePolicy(game, 0, HardPolicy(game))
    expected = best_share_against_hard((1, 2, 3))
    assert response.value(game.new_initial_state()) == pytest.approx(expected - 0.5, abs=1e-8)
    assert exploitability.exploitability(game, HardPolicy(game)) == pytest.approx(expected - 0.5)


@pytest.mark.parametrize("card", ["21-bump-street", "around-the-world"])
def test_odds_that_cannot_be_counted_are_refused(card):
    game = minigame(card, version=1)
    with pytest.raises(ValueError, match="compares random bytes"):
        HardPolicy(game).action_probabilities(next(decisions(game, 0)))


def test_a_game_and_a_state_survive_pickling():
    game = minigame("flip-a-war", numbers="cards:1 2 3")
    state = next(decisions(game, 0))
    assert str(pickle.loads(pickle.dumps(game))) == str(game)
    assert str(pickle.loads(pickle.dumps(state)).child(1)) == str(state.child(1))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("nightcap_drink_exchange(players=9)", "players must be a whole number from 2 to 8"),
        ("nightcap_drink_exchange(actions=exact)", "actions must be one of"),
        ("nightcap_minigame(card=guess-who)", "typed answers"),
        ("nightcap_minigame(numbers=size:3)", "must be one of 'cards'"),
        ("nightcap_minigame(numbers=cards:1 7)", "cards must be 1 to 6 whole numbers from 1 to 6"),
        ("nightcap_minigame(card=drunken-pyramid,numbers=worths:1)", "cannot be played with"),
    ],
)
def test_a_bad_parameter_is_named(name, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        pyspiel.load_game(name)


def test_an_illegal_action_is_refused():
    with pytest.raises(ValueError, match="legal actions are"):
        next(decisions(minigame("flip-a-war"), 0)).apply_action(6)


def test_a_missing_openspiel_names_the_extra():
    code = "import sys; sys.modules['pyspiel'] = None; import nightcap_gym.openspiel"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert 'pip install ".[openspiel]"' in run.stderr
