"""Puts a book for two pairs on a Claps policy.

The script's own graph is far too large, so a model of its rules gives each position's worth. The
script is then run to every position that the book's own play can lead to, and held to the model.
"""

from collections import defaultdict
from itertools import permutations, product
from typing import NamedTuple

import click
import numpy as np

from nightcap_core import find_game
from nightcap_core.games.minigames.claps import CLAPS
from nightcap_core.games.minigames.house import prize
from nightcap_core.learning.book import Book, keys_of
from nightcap_core.learning.policy import Policy
from nightcap_core.script.kit.hidden import Dealer
from nightcap_core.script.kit.script import sides_of
from nightcap_core.script.run.runner import Runner
from nightcap_gym.exact.arrays import together
from nightcap_gym.exact.solvers.matrix_games import safest_apart
from nightcap_gym.exact.solvers.solving import with_book

GAME = find_game("claps/1")
SETTING = GAME.setting(sides_of("pairs", 4))
RULES, ROUNDS = SETTING.script, 4
SPENT = [[*permutations(CLAPS, min(max(number, 1), RULES.rests))] for number in range(ROUNDS + 1)]
PAIRS = [[*product(spent, repeat=2)] for spent in SPENT]
"""By round, all that two partners can lack."""
MOST = ROUNDS * max(RULES.prizes) + 1
"""A standing is the lead and one more, or at a tie ±1 for the pair that would win it."""
GOOD_ENOUGH = 0.002
"""Where the network gives away less than this, the book needs no entry."""


def left(spent):
    return [count for count in CLAPS if count not in spent]


def moves(number):
    """By pair and move: what it then lacks, and by target what it scores."""
    places, lacks, gains = {pair: at for at, pair in enumerate(PAIRS[number + 1])}, [], []
    for pair in PAIRS[number]:
        ways, before = [*product(*map(left, pair))], pair if number else ((), ())
        after = [zip(before, way, strict=True) for way in ways]
        lacks.append([places[tuple((*s, n)[-RULES.rests :] for s, n in one)] for one in after])
        gains.append([[prize(RULES.prizes, sum(way), t) for way in ways] for t in RULES.targets])
    return np.array(lacks), np.array(gains)


MOVES = [moves(number) for number in range(ROUNDS)]


def we_call(number, began):
    return (number in (0, ROUNDS - 1)) == began


def after(number, us, them, standing, target):
    """Each is by position, our move and theirs."""
    lacks, gains = MOVES[number]
    gain = gains[us, target][:, :, None] - gains[them, target][:, None, :]
    before = standing[:, None, None]
    lead = before - np.sign(before) + gain
    standing = np.where(lead, lead + np.sign(lead), np.where(gain, np.sign(gain), before))
    return np.broadcast_arrays(lacks[us][:, :, None], lacks[them][:, None, :], standing)


def safest(games):
    odds = safest_apart(games, [int(games.shape[1] ** 0.5)] * 2)
    return odds, worst(games, odds)


def worst(games, odds):
    return np.einsum("nab,na->nb", games, together(odds)).min(axis=1)


class Model:
    """What a pair can make sure of, by round, who began, both pairs and the standing."""

    def __init__(self):
        ends = np.sign(np.arange(-MOST, MOST + 1)) / 2 + 0.5
        self.worth = {ROUNDS: np.broadcast_to(ends, (2, *[len(PAIRS[ROUNDS])] * 2, len(ends)))}
        for number in reversed(range(ROUNDS)):
            pairs, reach = PAIRS[number], number * max(RULES.prizes) + 1
            # Partners can change places.
            alike = [pairs.index(tuple(sorted(pair))) for pair in pairs]
            axes = (0, 1), sorted({*alike}), sorted({*alike}), range(-reach, reach + 1)
            began, us, them, standing = map(np.ravel, np.meshgrid(*axes, indexing="ij"))
            each = self.by_target(number, began, us, them, standing)
            worth = np.zeros((2, len(pairs), len(pairs), len(ends)))
            best = np.where(we_call(number, began), each.max(axis=1), each.min(axis=1))
            worth[began, us, them, standing + MOST] = best
            self.worth[number] = worth[:, alike][:, :, alike]

    def games(self, number, began, *position):
        us, them, standing = after(number, *position)
        return self.worth[number + 1][began[:, None, None], us, them, standing + MOST]

    def by_target(self, number, *position):
        targets = range(len(RULES.targets))
        return np.stack([safest(self.games(number, *position, one))[1] for one in targets], 1)


class Position(NamedTuple):
    side: int
    began: int
    us: int
    them: int
    standing: int
    target: int = -1


def run_of(past):
    draws, *steps = past
    run = Runner(SETTING, Dealer("", draws))
    for step in steps:
        run.answer(step)
    return run


class Writer:
    """Goes through the rounds, with one `past` for each position: its luck, and its answers."""

    def __init__(self, policy, model):
        self._policy, self._model, self.entries = policy, model, {}
        observer = GAME.policy_encoding(policy).observer
        self._rows = [observer.reading(SETTING, seat).row for seat in range(4)]
        self.columns = np.array([".score" not in name for name in observer.features], np.uint8)
        pasts = {}
        for lacks, first, side in product(permutations(CLAPS), (0, 1), (0, 1)):
            pairs = [PAIRS[0].index(((lacks[one],), (lacks[two],))) for one, two in SETTING.sides]
            places = [first, 1 - first], lacks
            pasts[Position(side, int(first == side), pairs[side], pairs[1 - side], 0)] = (places,)
        self.sure = np.mean([model.worth[0][*one[1:4], MOST] for one in pasts])
        for number in range(ROUNDS):
            pasts = self._clapped(number, self._called(number, pasts))

    def _called(self, number, pasts):
        ours = {one: past for one, past in pasts.items() if we_call(number, one.began)}
        keys, logits, groups = self._seen(number, ours)
        worth = _shared(self._model.by_target(number, *np.array([*ours]).T[1:5]), groups)
        good = worth > worth.max(axis=1, keepdims=True) - GOOD_ENOUGH
        odds = _softmax(logits[:, 0, : len(RULES.targets)])
        best = np.eye(len(RULES.targets))[np.where(good, odds, -1).argmax(axis=1)]
        needed = (odds * ~good).sum(axis=1) > GOOD_ENOUGH
        self._note(keys[:, 0], best, needed)
        chosen = np.where(needed[:, None], best, odds)
        targets = dict(zip(ours, chosen > GOOD_ENOUGH, strict=True))
        return {
            one._replace(target=target): (*past, defaultdict(lambda own=target: own))
            for one, past in pasts.items()
            for target in range(len(RULES.targets))
            if one not in targets or targets[one][target]
        }

    def _clapped(self, number, pasts):
        keys, logits, groups = self._seen(number, pasts)
        _, began, *position = np.array([*pasts]).T
        games = _shared(self._model.games(number, began, *position), groups)
        (solved, worth), count = safest(games), int(games.shape[1] ** 0.5)
        own = [_softmax(logits[:, seat, :count]) for seat in (0, 1)]
        # Of the moves that are as safe as any, the network's favourite.
        safe = games.min(axis=2) > worth[:, None] - GOOD_ENOUGH
        picks = np.divmod(np.where(safe, together(own), -1).argmax(axis=1), count)
        needed, odds = worst(games, own) < worth - GOOD_ENOUGH, []
        for seat in 0, 1:
            best = np.where(safe.any(axis=1)[:, None], np.eye(count)[picks[seat]], solved[seat])
            self._note(keys[:, seat], best, needed)
            odds.append(np.where(needed[:, None], best, own[seat]))
        if number == ROUNDS - 1:
            return {}
        us, them, standing = after(number, *position)
        later = self._model.worth[number + 1][began[:, None, None], us, them, standing + MOST]
        # What is lost against the best play is left to the network, which knows `hard`'s faults.
        reached = (together(odds) > GOOD_ENOUGH)[:, :, None] & (later > 0)
        found, listed = {}, [*pasts.items()]
        for at in zip(*np.nonzero(reached), strict=True):
            (one, past), ways = listed[at[0]], [divmod(int(way), count) for way in at[1:]]
            then = Position(one.side, one.began, int(us[at]), int(them[at]), int(standing[at]))
            if then not in found:
                found[then] = *past, dict(enumerate(ways[one.side] + ways[1 - one.side]))
        return found

    def _seen(self, number, pasts):
        """By position: our seats' keys and logits, and which positions look alike to them."""
        rows = []
        for one, past in pasts.items():
            run = run_of(past)
            _check(number, one, run)
            rows += [self._rows[seat](run) for seat in SETTING.sides[one.side] if seat in run.asks]
            run.close()
        seen = np.frombuffer(b"".join(rows), np.float32).reshape(len(rows), -1)
        keys = keys_of(seen, self.columns).reshape(len(pasts), -1)
        logits = self._policy.logits(seen).reshape(*keys.shape, -1)
        return keys, logits, np.unique(keys[:, 0], return_inverse=True)[1]

    def _note(self, keys, odds, needed):
        weights = np.zeros((len(odds), self._policy.outputs), np.uint8)
        weights[:, : odds.shape[1]] = np.rint(255 * odds / odds.max(axis=1, keepdims=True))
        self.entries |= dict(zip(keys[needed].tolist(), weights[needed], strict=True))


def _check(number, position, run):
    ours, theirs = (run.table.sides[side] for side in (position.side, 1 - position.side))
    lead = sum(one.points for one in ours) - sum(one.points for one in theirs)
    lacks = *PAIRS[number][position.us], *PAIRS[number][position.them]
    found = [[*run.table.things["numbers"].store[one]] for one in (*ours, *theirs)]
    calling = position.target >= 0 or any(one in run.asks for one in ours)
    if (lead, found, calling) != (
        position.standing - np.sign(position.standing),
        [*map(left, lacks)],
        True,
    ):
        raise click.ClickException("The model differs from the script.")


def _shared(values, groups):
    """A seat cannot see who would win a tie, nor always who began."""
    sums = np.zeros((groups.max() + 1, *values.shape[1:]))
    np.add.at(sums, groups, values)
    return (sums.T / np.bincount(groups)).T[groups]


def _softmax(logits):
    odds = np.exp(logits - logits.max(axis=1, keepdims=True), dtype=float)
    return odds / odds.sum(axis=1, keepdims=True)


def with_pairs(policy):
    """Also gives what the best response would take if its seats could see all of a position."""
    policy = Policy(policy.about, policy.layers)
    writer = Writer(policy, Model())
    keys = sorted(writer.entries)
    book = Book.of(
        writer.columns, np.array(keys, np.uint64), np.array([*map(writer.entries.get, keys)])
    )
    return with_book(
        policy, book, {"players": 4, "method": "backward induction"}
    ), 0.5 - writer.sure
