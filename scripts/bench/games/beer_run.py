"""The balance figures of docs/figures.md, from nights of four equal Homies.

Every night must end and verify. Exits 1 if one does not, or if a balance target is missed.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean, median

import click
import numpy as np

from nightcap_core import Night, find_game
from nightcap_core.game import win_share
from nightcap_core.games.beer_run import BeerRun
from nightcap_core.games.beer_run.model import events as e
from nightcap_core.games.beer_run.model.cards import PILES, Pile
from nightcap_core.games.beer_run.model.components import TEAMS
from nightcap_replays import verify
from nightcap_replays.arena.matches import homies_night
from nightcap_replays.intervals import interval

RULES = find_game("beer-run-mini").rulebook
VERSIONS = {
    "the crawl": ("beer-run", {"board": "crawl"}),
    "the loop": ("beer-run", {"board": "loop"}),
    "Mini": ("beer-run-mini", {}),
}
ROUNDS = 10
WEAKEST_SIDE, FIRST_TEAM, HARD = 0.35, 0.30, 0.35
CHOICES, BEERS, FIRST_OFFER = 8, 1.8, 4
"""What the crawl is meant to give a team."""
ON_THE_BOARD = ("fork", "turn", "shop", "discard", "gamble", "rival", "beer")


@dataclass
class Tally:
    """One version's nights."""

    shares: list[list[float]] = field(default_factory=list)
    """By night and team."""
    beers: list[float] = field(default_factory=list)
    """By night, the mean of what the teams bought."""
    first_offers: list[int] = field(default_factory=list)
    """By night and team, the round in which it could first buy a beer, or else ROUNDS + 1."""
    choices: Counter[str] = field(default_factory=Counter)
    """By kind, the prompts on the board that had more than one answer."""
    piles: Counter[Pile] = field(default_factory=Counter)
    """Of the rounds' own minigames."""
    winning_sides: defaultdict[tuple[Pile, str], list[int]] = field(
        default_factory=lambda: defaultdict(list)
    )

    def add(self, night: Night) -> None:
        winners = night.view().winners
        self.shares.append([win_share(team, winners) for team in range(TEAMS)])
        events = [event for record in night.records for event in record.events]
        self.beers.append(sum(isinstance(event, e.BeerBought) for event in events) / TEAMS)
        asked = {one.key: one for step in night.steps() for one in step.state.prompts}
        self.choices.update(one.kind for one in asked.values() if len(one.choices or ()) > 1)
        offers: dict[int, int] = {}
        for event in events:
            if isinstance(event, e.RoundBegan):
                number = event.round
            elif isinstance(event, e.BeerReached) and event.affordable:
                offers.setdefault(event.team, number)
            elif isinstance(event, e.MinigameCalled):
                called = event
                if called.purpose == "round" and called.pile:
                    self.piles[called.pile] += 1
            elif isinstance(event, e.CardDrawn):
                card = event.card
            elif isinstance(event, e.Decided) and called.pile:
                self.winning_sides[called.pile, card].append(called.sides.index(event.places[0]))
        self.first_offers += [offers.get(team, ROUNDS + 1) for team in range(TEAMS)]


def played(game: str, board: dict[str, str], level: str, nights: int, seed: str) -> Tally:
    tally, options = Tally(), {"rounds": ROUNDS, "complex": True, **board}
    for number in range(nights):
        night_seed = f"{game}/{seed}/{number}"
        night = homies_night(find_game(game), [level] * TEAMS, night_seed, options=options)
        verify(night)
        tally.add(night)
    return tally


def cell(shares: Sequence[float]) -> str:
    low, high = interval(np.array(shares, np.float64), per_deal=1)
    return f"{fmean(shares):.1%} ({100 * low:.1f} to {100 * high:.1f})"


def table(*rows: Sequence[object]) -> None:
    heads, *body = ("| " + " | ".join(map(str, row)) + " |" for row in rows)
    print("", heads, "|---" * len(rows[0]) + "|", *body, sep="\n")


def report_boards(tallies: dict[str, Tally]) -> Iterator[str]:
    boards = {name: tally for name, tally in tallies.items() if name != "Mini"}
    nights = len(tallies["Mini"].beers)
    print(f"All {nights:,} nights of each kind ended and verified. Intervals are 95%.")
    figures = {
        name: {
            "beers bought": fmean(tally.beers),
            "median round of the first offer": median(tally.first_offers),
            **{f"`{kind}` choices": tally.choices[kind] / nights / TEAMS for kind in ON_THE_BOARD},
            "choices, but for beers": sum(tally.choices[kind] for kind in ON_THE_BOARD[:-1])
            / (nights * TEAMS),
        }
        for name, tally in boards.items()
    }
    crawl = figures["the crawl"]
    rows = [[what, *(f"{one[what]:.2f}" for one in figures.values())] for what in crawl]
    table(["for each team", *boards], *rows)
    if crawl["choices, but for beers"] < CHOICES or crawl["beers bought"] < BEERS:
        yield f"the crawl gives a team under {CHOICES} choices or {BEERS} beers"
    if crawl["median round of the first offer"] > FIRST_OFFER:
        yield f"the crawl's first beer comes after round {FIRST_OFFER}"


def report_nights(tallies: dict[str, Tally]) -> Iterator[str]:
    rows: list[list[str]] = []
    for team in range(TEAMS):
        wins = [[night[team] for night in tally.shares] for tally in tallies.values()]
        rows.append([f"wins of team {team + 1}", *map(cell, wins)])
    for pile in PILES[:3]:
        drawn = [[one == pile for one in tally.piles.elements()] for tally in tallies.values()]
        rows.append([f"rounds with a {pile}", *map(cell, drawn)])
    table(["share of", *tallies], *rows)
    for version, tally in tallies.items():
        if fmean(night[0] for night in tally.shares) >= FIRST_TEAM:
            yield f"the first team wins {FIRST_TEAM:.0%} or more of {version}"


def report_minigames(tallies: dict[str, Tally]) -> Iterator[str]:
    crowded: list[list[object]] = []
    two_sided: list[list[object]] = []
    for pile in PILES:
        for card in RULES.minigames:
            if pile not in RULES.cards[card].piles or RULES.cards[card].people_only:
                continue
            title = RULES.cards[card].title
            won = [side for tally in tallies.values() for side in tally.winning_sides[pile, card]]
            if not won:
                yield f"{title} never came up as a {pile}"
                continue
            sides = TEAMS if pile == "free-for-all" else 2
            cells = [cell([winner == side for winner in won]) for side in range(sides)]
            if sides == TEAMS:
                crowded.append([title, f"{len(won):,}", *cells])
                continue
            two_sided.append([title, pile, f"{len(won):,}", *cells])
            if min(won.count(0), won.count(1)) < WEAKEST_SIDE * len(won):
                yield f"a side of {title} ({pile}) wins under {WEAKEST_SIDE:.0%}"
    table(["card", "pile", "games", "first side", "second side"], *two_sided)
    table(["free-for-all", "games", *(f"team {n + 1}" for n in range(TEAMS))], *crowded)


def report_strength(nights: int, seed: str) -> Iterator[str]:
    rows = []
    for name, (game, board) in VERSIONS.items():
        shares = []
        for number in range(nights):
            seat, options = number % TEAMS, {"rounds": ROUNDS, **board}
            levels = ["hard" if team == seat else "normal" for team in range(TEAMS)]
            night = homies_night(find_game(game), levels, f"hard/{seed}/{number}", options=options)
            shares.append(win_share(seat, night.view().winners))
        rows.append([name, cell(shares)])
        if name == "the crawl" and fmean(shares) < HARD:
            yield f"`hard` takes under {HARD:.0%} on the crawl"
    table(["on", "`hard` against three `normal`"], *rows)


@click.command(help=__doc__)
@click.option("--nights", default=1000, type=click.IntRange(2), help="Of each version.")
@click.option("--level", default="normal", type=click.Choice(list(BeerRun().homies)))
@click.option("--seed", default="1")
def main(nights: int, level: str, seed: str) -> None:
    tallies = {name: played(*version, level, nights, seed) for name, version in VERSIONS.items()}
    misses = [*report_boards(tallies), *report_nights(tallies), *report_minigames(tallies)]
    misses += report_strength(nights, seed)
    for miss in misses:
        print(f"Missed: {miss}.", file=sys.stderr)
    sys.exit(bool(misses))


if __name__ == "__main__":
    main()
