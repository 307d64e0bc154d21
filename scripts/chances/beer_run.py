"""Fits Beer Run's win chances anew on nights of mixed Homies, and writes their weights."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import safetensors.numpy
import torch
from numpy.typing import NDArray
from torch.nn.functional import softplus

from nightcap_core import Player, find_game
from nightcap_core.games.beer_run.model.cards import PILES
from nightcap_core.games.beer_run.model.events import Sides
from nightcap_core.games.beer_run.model.state import Contest, Run
from nightcap_core.games.beer_run.review import board, futures, odds, standing
from nightcap_core.games.beer_run.review.chances import games_left
from nightcap_core.games.beer_run.review.odds import LEVELS
from nightcap_core.learning.networks import Floats, pooled, shapes, to_tensors
from nightcap_core.playouts import Lineup, settle
from nightcap_gym.drink_exchange.learning.layers import TORCH, Layers
from nightcap_gym.training.networks import fresh
from nightcap_replays.agents.contestants import contestants

WEIGHTS = Path(odds.__file__).with_name(odds.WEIGHTS)
BATCH_OF_NIGHTS = 250
ROUNDS = (1, 2, 3, 3, 5, 5, 8, 8, 10, 10, 15, 15, 15, 15, 15, 20)
CROWDS = (4, 4, 5, 6, 8, 10, 12, 16, 24)
AHEAD = (1, 2, 3, 5, 8, 12, 20, 40)
"""So many standings on, the network's own forecast is a target: it has far less luck in it."""
STEADINESS = (6, 0.01, 0.05)
"""How much that target counts for beers, coins and steps."""
UNITS, EPOCHS, BATCH, RATE = 32, 8, 1024, 0.006


class Result(NamedTuple):
    card: str
    purpose: str
    pile: str | None
    sides: Sides
    places: Sides


class Played(NamedTuple):
    """Only a night on the board has `standings`, and the last of them is the end."""

    levels: list[str]
    results: list[Result]
    standings: list[standing.Standing]


class Came(NamedTuple):
    """`wins` and `steps` are those above the average. `left` are the night's later standings."""

    turns: torch.Tensor
    purse: torch.Tensor
    counts: torch.Tensor
    wins: torch.Tensor
    steps: torch.Tensor
    beers: torch.Tensor
    coins: torch.Tensor
    left: torch.Tensor


@cache
def watched(rules: str):
    class Watched(base := type(find_game(rules))):
        # It needs no state from within a script, so playouts may skip those.
        after_match = base.after_match

        def __init__(self) -> None:
            self.seen: list[Run] = []

        def prompts(self, state: Run):
            if not self.seen or self.seen[-1] is not state:
                self.seen.append(state)
            return super().prompts(state)

    return Watched()


def play(form: str, batch: int, number: int) -> Played:
    rng = random.Random(f"{form}/{batch}/{number}")
    leaning, version, seats = [rng.expovariate(1) for _ in LEVELS], 3, 4
    options: dict[str, object] = {"complex": rng.random() < 0.3}
    if form == "beer-run":
        options["rounds"] = rng.choice(ROUNDS if number % 50 else (30, 50, 100))
        options["bonus_beers"] = rng.random() < 0.8
        if rng.random() < 0.3:
            options["board"], version = "loop", rng.choice((1, 3))
    elif form == "beer-run-mini":
        options |= {"piles": PILES, "rounds": 12}
    else:
        seats = rng.choice(CROWDS if number % 25 else (40, 70, 99))
        options = {"style": "tournament", "rounds": 7}
    levels, game = rng.choices(LEVELS, leaning, k=seats), watched(f"{form}/{version}")
    game.seen.clear()
    lineup = Lineup(game, contestants(game, levels, game.homies), options)
    playout = lineup.deal(f"fit/{batch}/{number}")
    playout.play_on()
    settle([playout])
    lasts = {id(run.last): run.last for run in game.seen if run.last}.values()
    results = [
        Result(one.drawn.card, one.purpose, one.pile, one.sides, last.decided.places)
        for last in lasts
        for one in [last.contest]
    ]
    return Played(levels, results, standings_of(game.seen, levels))


def standings_of(runs: list[Run], levels: list[str]) -> list[standing.Standing]:
    """A minigame under way is no standing: it counts by its outcomes."""
    if not runs[0].board:
        return []
    company = odds.company_of(runs[0], [Player("", level) for level in levels])
    return [
        standing.standing_of(run, company, games_left(run))
        for run in runs
        if not (type(run.task) is Contest and (run.task.purpose != "coin" or run.task.match))
    ]


def strengths(rows: Counter[tuple[tuple[float, ...], ...]], prior: Floats) -> Floats:
    """The likeliest, near `prior`. A row has the features of each side, with the winner's first."""
    widest = max(map(len, rows))
    sides = np.array([[*row, *[row[0]] * (widest - len(row))] for row in rows])
    there = np.array([np.arange(widest) < len(row) for row in rows])
    counts, found, pull = np.array([*rows.values()]), prior.astype(float), 4 * np.eye(len(prior))
    for _ in range(8):
        chances = np.exp(sides @ found) * there
        chances /= chances.sum(axis=1, keepdims=True)
        off = sides - np.einsum("rs,rsf->rf", chances, sides)[:, None]
        curve = np.einsum("r,rs,rsf,rsg->fg", counts, chances, off, off) + pull
        found += np.linalg.solve(curve, counts @ off[:, 0] - pull @ (found - prior))
    return found.astype(np.float32)


def side_of(levels: list[str], teams: Iterable[int], alone: bool = False) -> tuple[float, ...]:
    own = [levels[team] for team in teams]
    return *(own.count(level) / len(own) for level in LEVELS), alone


def fit_minigames(full: list[Played], mini: list[Played], party: list[Played]) -> dict[str, Floats]:
    rows: dict[str, Counter[tuple[tuple[float, ...], ...]]] = defaultdict(Counter)
    for levels, results, _ in full + mini:
        for card, purpose, pile, sides, places in results:
            if purpose != "coin":
                alone = sides[0] if pile == "one-vs-three" else None
                row = tuple(side_of(levels, side, side == alone) for side in places)
                rows[f"{pile}/"][row] += 1
                rows[f"{pile}/{card}"][row] += 1
    others = shared = 0
    for levels, results, _ in party:
        sides = [side_of(levels, [seat]) for seat in range(len(levels))]
        for *_, (first, *rest) in results:
            others, shared = others + len(levels) - 1, shared + len(first) - 1
            for seat in first:
                row = sides[seat], *sorted(sides[:seat] + sides[seat + 1 :])
                rows["party/first"][row] += 1 / len(first)
            for better, worse in combinations([first, *rest], 2):
                rows["party/places"][sides[better[0]], sides[worse[-1]]] += 1 / len(levels)
    found: dict[str, Floats] = {}
    for key in sorted(rows):
        pile = found.get(key.split("/")[0] + "/", np.zeros(len(LEVELS) + 1, np.float32))
        found[key] = strengths(rows[key], pile)
    called = Counter((one.purpose, one.pile) for night in full for one in night.results)
    rounds = [called["round", pile] for pile in PILES]
    fights = called["battle", "free-for-all"] + called["showdown", "one-vs-one"]
    return found | {
        "piles": np.array(rounds, np.float32) / sum(rounds),
        "fights": np.array([fights / sum(rounds)], np.float32),
        "party/ties": np.array([shared / others], np.float32),
    }


def lessons(nights: list[Played]) -> Iterator[tuple[Floats, Floats, Floats]]:
    """By team and standing: the features, and what was so and what came, as `Came` names it."""
    for *_, standings in nights:
        end, rates = standings[-1], futures.board_rates(standings[-1].company)
        came = [
            [
                (
                    place.turns,
                    place.coins,
                    not place.is_done,
                    last.wins - place.wins - rate * one.games,
                    last.distance - place.distance - standing.MEAN_ROLL * place.turns,
                    last.beers - place.beers,
                    last.coins - place.coins,
                    len(standings) - 1 - number,
                )
                for place, last, rate in zip(one.places, end.places, rates, strict=True)
            ]
            for number, one in enumerate(standings)
        ]
        own, common = standing.arrays(standings)
        yield own, common[None], np.array(came, np.float32).swapaxes(0, 1)


def loss_of(said: board.Outlook, came: Came, foreseen: torch.Tensor) -> torch.Tensor:
    steps = came.steps - said.strides.detach()
    beers = said.beers + said.beers_by_win * came.wins + said.beers_by_step * steps
    # The chance of just so many, if those, a logistic and a uniform draw are rounded down.
    above, here, below = (
        softplus((came.beers + more - beers) / said.beers_spread) for more in (1, 0, -1)
    )
    likely = said.beers_spread * (above - here - (here - below) * (came.beers != 0))
    loss = (came.beers - beers) ** 2 / (1 + came.turns / 4) - (likely.clip(0) + 1e-3).log()
    coins = said.coins + said.coins_by_win * came.wins
    off = (
        came.coins - coins - said.coins_by_beer * (came.beers - said.beers.detach())
    ) / said.coins_spread
    loss = loss + (said.coins_spread.log() + softplus(off) + softplus(-off)) / 2
    drifts = (means_of(said) - foreseen) ** 2 @ torch.tensor(STEADINESS)
    return (came.counts * (loss + drifts)).mean()


def means_of(said: board.Outlook) -> torch.Tensor:
    return torch.stack([said.beers, said.coins, said.strides], dim=-1)


def foresight(means: torch.Tensor, came: Came) -> torch.Tensor:
    """What is to come, as it has come or is foreseen some standings later."""
    real = torch.stack([came.beers, came.coins, came.steps], dim=-1)
    error, now = came.counts[..., None] * (means - real), torch.arange(means.shape[1])
    later = (error[:, now + came.left[0].long().clip(max=ahead)] for ahead in AHEAD)
    return real + sum(later) / len(AHEAD)


def fit_board(nights: list[Played]) -> dict[str, Floats]:
    own, common, facts = (
        torch.from_numpy(np.concatenate(part, axis=1))
        for part in zip(*lessons(nights), strict=True)
    )
    draw, steps = np.random.default_rng(1), own.shape[1] // BATCH + 1
    network = Layers(fresh(shapes(own.shape[2], common.shape[2], board.OUTPUTS, [UNITS]), draw))
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, EPOCHS * steps, pct_start=0.1)

    def said(rows: NDArray[np.intp]) -> board.Outlook:
        outputs = pooled(network.pairs(), own[:, rows], common[0, rows], TORCH)
        return board.outlook(outputs.unbind(-1), facts[:, rows, 0], facts[:, rows, 1])

    came = Came(*facts.unbind(-1))
    foreseen = torch.stack([came.beers, came.coins, came.steps], dim=-1)
    for epoch in range(EPOCHS):
        total = 0.0
        for rows in np.array_split(draw.permutation(own.shape[1]), steps):
            loss = loss_of(said(rows), Came(*facts[:, rows].unbind(-1)), foreseen[:, rows])
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimizer.step()
            schedule.step()
            total += loss.item()
        with torch.no_grad():
            parts = np.array_split(np.arange(own.shape[1]), 100)
            foreseen = foresight(torch.cat([means_of(said(rows)) for rows in parts], 1), came)
        print(f"Pass {epoch + 1} of {EPOCHS}: loss {total / steps:.4f}")
    return to_tensors(network.arrays(), "board.")


def fit(full: list[Played], mini: list[Played], party: list[Played]) -> None:
    torch.set_num_threads(1)
    # The board's features read the minigames' odds.
    found = odds.weights()
    found.clear()
    found |= fit_minigames(full, mini, party)
    found |= fit_board(full)
    WEIGHTS.write_bytes(safetensors.numpy.save(found))


@click.command()
@click.option("--nights", type=click.IntRange(250), default=8000, show_default=True)
def main(nights: int) -> None:
    """So many nights on the board, and fewer of Mini and of parties."""
    counts = {"beer-run": nights, "beer-run-mini": nights // 4, "beer-run-party": nights * 3 // 32}
    fit(
        *(
            [play(form, *divmod(number, BATCH_OF_NIGHTS)) for number in range(count)]
            for form, count in counts.items()
        )
    )


if __name__ == "__main__":
    main()
