"""The board's kernel against the core. It runs as plain Python here, which spares compiling."""

import random
from functools import cache

import numpy as np
import pytest
import torch

from nightcap_core import Actor, Begin, Luck, Player, find_game
from nightcap_core.games.beer_run.features.position import ITEMS, PROMPTS, position_of
from nightcap_core.games.beer_run.homies.hinted import ACTIONS
from nightcap_core.games.beer_run.model import events as e
from nightcap_core.games.beer_run.rules.view import overview
from nightcap_core.learning.policy import Policy
from nightcap_core.messages import to_seat
from nightcap_gym.beer_run.board import hard, kernel, measures, rules, training
from nightcap_gym.beer_run.board import tables as t
from nightcap_gym.beer_run.board.critic import Critic
from nightcap_gym.beer_run.board.nights import shares_of
from nightcap_gym.beer_run.board.training import Settings, Trainer

GAME = find_game("beer-run")
PLAYERS = tuple(Player(name, "easy") for name in "ABCD")


@cache
def ground(board):
    return t.Ground(GAME, board)


@pytest.fixture(autouse=True)
def _uncompiled(monkeypatch):
    for name in "play_on", "afterstates", "fill_prospects":
        monkeypatch.setattr(kernel, name, getattr(kernel, name).py_func)


def real_night(board, seed):
    """Random moves on the board: each choice, each event with its state, and the end."""
    encoding, luck, whim = ground(board).encoding, Luck(seed), random.Random(seed)
    run = GAME.setup(GAME.options_type(board=board), PLAYERS)
    actor, command, asked, story = Actor("host", players=PLAYERS), Begin(), [], []
    while run.winners is None:
        for event in GAME.decide(run, actor, command, luck):
            story.append((run, event))
            run = GAME.evolve(run, event)
        for prompt in GAME.prompts(run)[:1]:
            own = to_seat(prompt, seat := prompt.seats[0])
            actor = Actor("homie", seat, prompt.key, PLAYERS)
            if prompt.kind in PROMPTS and (len(own.choices) > 1 or prompt.kind == "discard"):
                action = whim.choice(encoding.legal(table := overview(run), own))
                # Hoarding leads to discards.
                action = 0 if prompt.kind == "turn" and whim.random() < 0.4 else action
                asked.append((table, own, action))
                command = encoding.command(table, own, action)
            else:
                command = GAME.homies["normal"].answer(GAME.view(run, (seat,)), own, bytes(32))
    return asked, story, run


def draws_of(story):
    """What the kernel must draw, to have the same luck."""
    restocked = []
    for (_, before), (run, event) in zip([(None, None), *story], story, strict=False):
        deck, task = list(run.rules.items), run.task
        match event:
            case e.BoardUnpacked():
                restocked += event.deck[:3]
            case e.ItemBought():
                restocked.append(run.deck[3])
            case e.TurnBegan():
                yield from map(deck.index, restocked)
                restocked = []
            case e.BeerPlaced():
                yield [site for site in range(1, 7) if site not in run.beers].index(event.rolls[-1])
            case e.Rolled() if getattr(before, "item", None) != "loaded_die":
                yield from (face - 1 for face in event.dice)
            case e.ItemDrawn():
                yield deck.index(event.item)
            case e.ItemLost() if getattr(task, "kind", None) != "discard":
                yield sorted(run.teams[event.team].items, key=ITEMS.index).index(event.item)
            case e.DrunkCardDrawn():
                yield [card for card in run.rules.drunk_cards if not card.dare].index(event.card)
            case e.Gambled():
                yield event.won
            case e.Decided() if task.purpose == "coin":
                yield from (event.gains[0].coins - 2, 0)
            case e.Decided() if task.purpose == "battle":
                (first,), (second,), *_ = event.places
                yield from (run.rules.stakes.index(task.stake), first, (second - first - 1) % 4)
            case e.Decided():
                won = event.places[0]
                yield won == task.sides[0] if len(task.sides) == 2 else won[0]


@pytest.mark.parametrize(("board", "nights"), [("crawl", 4), ("loop", 2)])
def test_with_the_same_luck_it_has_the_cores_positions_hints_and_winners(
    board, nights, monkeypatch
):
    tables, encoding = ground(board).rules, ground(board).encoding
    spare, values = t.records(np.zeros(2, t.NIGHT)), np.zeros((1, len(ACTIONS)))
    for seed in range(nights):
        asked, story, end = real_night(board, f"{board}{seed}")
        draws = draws_of(story)
        monkeypatch.setattr(rules, "draw", lambda *_, draws=draws: int(next(draws)))
        batch = np.zeros(1, t.NIGHT)
        at = t.records(batch)[0]
        at.turns = end.rounds - 1
        rules.begin(tables, at)
        for table, prompt, action in asked:
            while at.stage >= t.TO_ROLL:
                rules.carry_on(tables, at)
            real = position_of(table, prompt.seat, prompt.kind)
            for name in real.dtype.names:
                # The kernel restocks the shop only when the turn has ended.
                if name != "shop" or prompt.kind != "discard":
                    assert np.array_equal(batch[name], real[name]), name
            hard.fill_values(tables, at, values[0], spare)
            seen = encoding.observe(table, prompt.seat, prompt)
            assert np.abs(seen).max() <= 1
            hints = encoding.observations(real, values)[0]
            np.testing.assert_allclose(hints, seen, atol=1e-5)
            rules.act(tables, at, action)
        while at.stage != t.OVER:
            rules.carry_on(tables, at)
        assert next(draws, None) is None
        assert at.coins.tolist() == [team.coins for team in end.teams]
        assert tuple(np.flatnonzero(shares_of(batch))) == end.winners


def test_an_action_is_judged_by_the_mean_of_its_outcomes_and_the_best_of_its_ways(monkeypatch):
    crawl, night = ground("crawl"), np.zeros(1, t.NIGHT)
    at, layout = t.records(night)[0], crawl.encoding.rules.board
    at.luck, at.turns = 1, 5
    rules.begin(crawl.rules, at)
    at.stage, at.coins[:] = t.TURN, (4, 30, 0, 0)
    at.held[0, [t.SHOWDOWN, t.LOADED_DIE]] = 1
    critic = Critic(crawl)
    monkeypatch.setattr(critic, "chances", lambda found: found["coins"] + 100.0 * found["space"])
    judged = dict(zip(ACTIONS, critic.judged(night)[0], strict=True))
    assert (judged["roll"], judged["use_showdown_1"], judged["use_showdown_2"]) == (4, 7, 2)
    assert len(ends := {walk[-1] for walk in layout.walks(0, 6)}) > 1
    assert judged["use_loaded_die_6"] == 4 + 100 * max(ends)
    assert judged["use_taxi"] == 0


def test_training_gives_a_policy_file_that_its_seed_reproduces(monkeypatch):
    for module in training, measures:
        monkeypatch.setattr(module, "ROUNDS", 2)
    monkeypatch.setattr(training, "_OTHER_ROUNDS", (2, 3))

    def trained():
        trainer = Trainer(
            ground("crawl"), Settings(nights=2, rollout=2, actor=(8, 8), actor_from=0)
        )
        list(trainer.train())
        return trainer

    trainer = trained()
    policy = Policy.from_bytes(trainer.policy().to_bytes())
    assert policy.to_bytes() == trained().policy().to_bytes()
    assert find_game("beer-run/2").policy_homie(policy)
    seen = np.random.default_rng(0).random((5, policy.inputs), np.float32)
    logits = trainer.actor(torch.from_numpy(seen)).detach() * trainer.settings.sharpness
    np.testing.assert_allclose(policy.logits(seen), logits, atol=1e-3)
    assert 0 <= measures.response(trainer, policy, nights=2).mean <= 1
