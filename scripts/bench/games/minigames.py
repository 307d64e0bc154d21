"""For docs/figures.md: each phone form's fairness, and what skill adds.

python scripts/bench/games/minigames.py
python scripts/bench/games/minigames.py --games 200 medusa claps
"""

import random
from collections.abc import Sequence

import click

from nightcap_core import find_game
from nightcap_core.games.beer_run.model.cards import PILES, Pile
from nightcap_core.script.homies.levels import LEVELS
from nightcap_core.script.kit.script import Sides
from nightcap_core.script.run.match import Match
from nightcap_core.script.run.runner import Setting, win_shares

RULES = find_game("beer-run-mini").rulebook
SIDES: dict[Pile, Sides] = {
    "free-for-all": ((0,), (1,), (2,), (3,)),
    "two-vs-two": ((0, 1), (2, 3)),
    "one-vs-three": ((0,), (1, 2, 3)),
    "one-vs-one": ((0,), (1,)),
}
FOCUS = {level: LEVELS[level].focus for level in ("hard", "normal", "easy")}
"""How often a Homie follows the strategy, and does not pick an option at random."""


def played(card: str, sides: Sides, skills: Sequence[float], luck: random.Random) -> Match:
    strategy = RULES.minigames[card].strategy
    skill = {seat: level for side, level in zip(sides, skills, strict=True) for seat in side}
    match = Match(Setting(RULES.minigames[card], sides), luck.randbytes(16).hex())
    while asks := match.scene.asks:
        for seat, one in asks.items():
            asked = one.ask
            careless = asked.options and luck.random() >= skill[seat]
            answer = (
                luck.randrange(len(asked.options))
                if careless
                else strategy(asked, luck.randbytes(8))
            )
            match = match.answered(seat, answer)
    return match


def shares(card: str, sides: Sides, skills: Sequence[float], games: int) -> list[float]:
    """Each side's share of the wins, with ties split."""
    luck, wins = random.Random(f"{card} {sides} {skills}"), [0.0] * len(sides)
    for _ in range(games):
        scores = played(card, sides, skills, luck).scene.scores
        assert scores
        for side, share in enumerate(win_shares(scores)):
            wins[side] += share / games
    return wins


def row(card: str, pile: Pile, games: int) -> list[str]:
    sides, cells = SIDES[pile], [RULES.cards[card].title, pile]
    rivals = len(sides) - 1
    for level in FOCUS.values():
        wins = shares(card, sides, [level] * len(sides), games)
        cells.append(" / ".join(f"{100 * share:.0f}" for share in wins))
    skilled = [shares(card, sides, [1.0, *[0.0] * rivals], games)[0]]
    if pile == "one-vs-three":
        skilled.append(shares(card, sides, [0.0, 1.0], games)[1])
    return [*cells, " / ".join(f"{100 * share:.0f}" for share in skilled)]


@click.command(help=__doc__)
@click.argument("cards", nargs=-1, type=click.Choice(list(RULES.minigames)))
@click.option("--games", default=1000, type=click.IntRange(1), help="Games for each cell.")
def main(cards: Sequence[str], games: int) -> None:
    heads = ["card", "pile", *[f"all {level}" for level in FOCUS], "strategy against random"]
    print(f"| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
    for pile in PILES:
        for card in cards or RULES.minigames:
            if pile in RULES.cards[card].piles and not RULES.cards[card].people_only:
                print(f"| {' | '.join(row(card, pile, games))} |", flush=True)


if __name__ == "__main__":
    main()
