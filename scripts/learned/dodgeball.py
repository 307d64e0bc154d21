"""Puts a book for two pairs on a Dodgeball policy.

The script would have to be run some 40 million times for this graph, so a model of its rules
builds it, and is then held to real games. Only the lead counts in it, and not the two scores.
"""

from itertools import product

import click
import numpy as np

from nightcap_core import find_game
from nightcap_core.script.features.layout import is_an_answer
from nightcap_core.script.homies.levels import LEVELS
from nightcap_core.script.kit.script import sides_of
from nightcap_gym.exact.arrays import as_met, edges_of
from nightcap_gym.exact.graph import Form, Graph, Layer
from nightcap_gym.exact.replay import Method, Replay, moves_of
from nightcap_gym.exact.solvers.induction import Induction
from nightcap_gym.exact.solvers.solving import with_book
from nightcap_gym.exact.subjects import ByStrategy, OnFeatures

GAME = find_game("dodgeball/1")
SETTING = GAME.setting(sides_of("pairs", 4))
RUN, GUARD, THROW = range(3)
"""A throw at the second rival is one more."""
KINDS = [*product(range(4), repeat=4)]
"""For each seat, 1 if it is tired, plus 2 if it has a ball."""
AIMS = [[RUN, *[GUARD] * (not kind & 1), *[THROW, THROW + 1] * (kind >> 1)] for kind in range(4)]
SHAPE = (*[SETTING.script.rounds + 2] * 4, *[2] * 4, 257)
"""Of a state: the balls, who is tired, and twice the lead, or ±1 for a tie's winner."""
EVEN = 128
LEAN = 0.1
UNREAD = ".score", ".score.log", "last=run", "last=throw"


def after(states, kinds, last):
    """By state and move."""
    rules, aims = SETTING.script, np.array([*product(*[AIMS[kind] for kind in kinds])])
    gain = np.zeros(len(aims), int)
    for seat, aim in enumerate(aims.T):
        target = 2 * (seat < 2) + np.maximum(aim - THROW, 0)
        caught = aims[np.arange(len(aims)), target] == GUARD
        own = rules.lap * (aim == RUN) + np.where(caught, -rules.catch, rules.hit) * (aim >= THROW)
        gain += own if seat < 2 else -own
    parts = [part[:, None] for part in np.unravel_index(states, SHAPE)]
    before = parts[-1] - EVEN
    lead = 2 * (np.trunc(before / 2).astype(int) + gain)
    lead = np.where(lead, lead, np.where(gain, np.sign(gain), before))
    if last:
        return np.sign(lead) + EVEN
    balls = [own + np.array([1, 0, -1, -1])[aim] for own, aim in zip(parts, aims.T, strict=False)]
    return np.ravel_multi_index([*balls, *(aims.T == GUARD), lead + EVEN], SHAPE)


def add_layer(graph, forms, counts, reached):
    """Gives the next layer's states. There is no luck, so a fan is one position."""
    firsts, fan = as_met(reached)
    every, moves, nothing = np.arange(len(firsts)), edges_of(counts), np.zeros(0, int)
    fans = np.arange(len(firsts) + 1), every, np.ones(len(every)), every * 0
    graph.layers.append(Layer(forms, moves, fan, *fans, nothing, nothing, nothing))
    graph.arrivals.append(np.stack([moves.searchsorted(firsts, "right") - 1, firsts, every], 1))
    return reached[firsts]


def modelled():
    graph = Graph(Method(SETTING), tapes=[()])
    for kinds in KINDS:
        legal = {seat: range(len(AIMS[kind])) for seat, kind in enumerate(kinds) if kind != 1}
        graph.forms.append(Form(legal, moves_of(legal), {}))
    graph.forms += [Form({}, [], {}, (share, 1 - share)) for share in (0, 0.5, 1)]
    sizes, rounds = np.array([len(form.moves) for form in graph.forms]), SETTING.script.rounds
    first = np.ravel_multi_index([1, 1, 1, 1, 0, 0, 0, 0, EVEN], SHAPE)
    states = add_layer(graph, np.zeros(1, int), sizes[:1], np.array([first]))
    for number in range(1, rounds + 1):
        parts = np.unravel_index(states, SHAPE)
        kinds = [parts[4 + seat] + 2 * (parts[seat] > 0) for seat in range(4)]
        forms = 1 + np.ravel_multi_index(kinds, [4] * 4)
        moves = edges_of(sizes[forms])
        reached = np.zeros(moves[-1], np.int32)
        for form in np.unique(forms):
            at = np.flatnonzero(forms == form)
            block = moves[at, None] + np.arange(sizes[form])
            reached[block] = after(states[at], KINDS[form - 1], number == rounds)
        states = add_layer(graph, forms, sizes[forms], reached)
    add_layer(graph, states - EVEN + len(KINDS) + 2, states * 0, states[:0])
    return graph


def check(graph):
    for path in graph.walks(30_000):
        run = Replay(graph.method, None)
        for step, edge in enumerate(path[1:], 1):
            # A round in which nobody has a choice is no step of the script.
            if move := graph.move(step, edge):
                run.advance(move, ())
            form = graph.forms[graph.layers[step + 1].form[edge.outcome]]
            found = run.legal() or tuple(run.shares())
            if (form.legal or form.shares) not in ((), found):
                raise click.ClickException("The model differs from the script.")


def with_pairs(policy):
    """Also gives what the best response takes from that book."""
    check(graph := modelled())
    observer = GAME.policy_encoding(policy).observer
    read = [not (is_an_answer(name) or name.endswith(UNREAD)) for name in observer.features]
    subject, hard = OnFeatures(SETTING, policy, observer), ByStrategy(SETTING, LEVELS["hard"])
    induction = Induction(graph, subject, np.array(read, np.uint8), hard, LEAN)
    book = induction.book(lambda _: None)
    told = {"players": 4, "method": "backward induction", "lean": LEAN}
    return with_book(policy, book, told), (1 - sum(induction.sure)) / 2
