"""The best response in a game with hidden information.

The responder recalls all that it has seen. Two of its histories are one *belief* if they leave
the same odds on the same states, since all that follows is then the same.
"""

from collections.abc import Mapping

import numpy as np

from nightcap_gym.exact import limits
from nightcap_gym.exact.arrays import Ints, Reals, distinct, spread, summed
from nightcap_gym.exact.graph import Graph, grid
from nightcap_gym.exact.observing import Observed
from nightcap_gym.exact.response import joint_odds
from nightcap_gym.exact.trails import Trail
from nightcap_gym.exact.unfolding import unfolded

_PRECISION = 2**36


def share_by_beliefs(
    graph: Graph, trail: Trail, side: int, subject: Mapping[int, Observed]
) -> float:
    (graph, states), own = unfolded(graph, trail), graph.method.setting.sides[side]
    shares, steps = graph.shares(side), []
    # An entry is one state of one belief.
    belief: Ints = np.zeros(1, np.intp)
    state, weight = belief, np.ones(1)
    for step, layer in enumerate(graph.layers):
        picks, odds = np.zeros(len(layer.fan), np.intp), np.zeros(len(layer.fan))
        reached, (positions, trails) = np.unique(state), states[step]
        for counts, at in graph.alike(layer.form[reached]):
            at, moves = reached[at], grid(counts, own)
            block = layer.moves[at, None, None] + moves
            picks[block] = np.arange(len(moves))[:, None]
            odds[block] = joint_odds(subject, step, positions[at], trails[at], counts)[:, None]
        ended = summed(belief, weight * shares[layer.form[state]], 0)

        limits.require_edges(np.diff(layer.moves)[state].sum())
        entry, move = spread(layer.moves, state)
        entry, move = entry[odds[move] > 0], move[odds[move] > 0]
        limits.require_edges(np.diff(layer.outcomes)[layer.fan[move]].sum())
        firsts, choice = distinct(belief[entry], picks[move])
        chooser = belief[entry[firsts]]
        whose, outcome = spread(layer.outcomes, layer.fan[move])
        chance = (weight[entry] * odds[move])[whose] * layer.chance[outcome]
        choice = choice[whose]

        firsts, branch = _branches(choice, layer.seen[outcome][:, own])
        likely = summed(branch, chance, 0)
        pairs, pair = distinct(branch, layer.to[outcome])
        branch, state = branch[pairs], layer.to[outcome[pairs]]
        weight = summed(pair, chance, 0) / likely[branch]
        leaders, leads_to = distinct(_fingerprints(branch, state, weight))
        kept = leaders[leads_to[branch]] == branch
        belief, state, weight = leads_to[branch[kept]], state[kept], weight[kept]
        steps.append((ended, chooser, choice[firsts], likely, leads_to))
    values: Reals = np.zeros(0)
    for ended, chooser, choice, likely, leads_to in steps[::-1]:
        np.maximum.at(ended, chooser, summed(choice, likely * values[leads_to], 0))
        values = ended
    return float(values[0])


def _branches(choice: Ints, seen: Ints) -> tuple[Ints, Ints]:
    """By what the side has picked, and then sees."""
    firsts, branch = distinct(choice, *seen.T)
    partners = seen.T if seen.shape[1] > 1 else ()
    if any(len(distinct(choice, one)[0]) != len(firsts) for one in partners):
        raise limits.NotExact(
            "Partners know different things, so a side's best play is no single player's."
        )
    return firsts, branch


def _fingerprints(branch: Ints, state: Ints, weight: Reals) -> Ints:
    """By branch, a hash of its states and their odds."""
    odds = np.rint(weight * _PRECISION).astype(np.uint64)
    hashes = np.zeros(branch.max(initial=-1) + 1, np.uint64)
    np.add.at(hashes, branch, _mixed(_mixed(state.astype(np.uint64) + np.uint64(1)) + odds))
    return hashes


def _mixed(words: Ints) -> Ints:
    """SplitMix64's last step."""
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
        words = (words ^ (words >> np.uint64(shift))) * np.uint64(factor)
    return words
