"""Training on one minigame, and measuring on it."""

from collections import deque
from functools import cache
from pathlib import Path
from statistics import fmean, stdev
from typing import Any, NamedTuple

from msgspec.structs import replace

from nightcap_core import Homie, find_game
from nightcap_core.game import AnyGame
from nightcap_core.games.beer_run.features.variants import learnable
from nightcap_core.games.beer_run.homies.learned import file_name
from nightcap_core.learning.encoding import Variant
from nightcap_core.learning.policy import Policy
from nightcap_core.learning.recipe import Recipe
from nightcap_core.playouts import Contestant, Lineup, lineup_for, settle
from nightcap_core.script.kit.script import Sides, sides_of
from nightcap_gym.training.trainer import first_checkpoint, recipe_for, rollouts
from nightcap_replays.files import write_whole

CROWDS = 4, 12, 40
"""The sizes at which a large party's game is measured. Training has 4 to 12 players."""


class Table(NamedTuple):
    game: AnyGame
    card: str
    pile: str | None
    sides: Sides


class Lesson(NamedTuple):
    """One card, for four teams or for a crowd."""

    card: str
    crowd: bool

    @property
    def game(self) -> AnyGame:
        return find_game("beer-run-party/2" if self.crowd else "beer-run-mini/2")

    @property
    def file(self) -> str:
        return file_name(*self)

    @property
    def name(self) -> str:
        return Path(self.file).stem

    @property
    def tables(self) -> dict[str, Table]:
        game: Any = self.game
        if self.crowd:
            return {
                f"party of {n}": Table(game, self.card, None, sides_of("alone", n)) for n in CROWDS
            }
        piles = game.card_tables(self.card)
        return {pile: Table(game, self.card, pile, sides) for pile, sides in piles.items()}


def recipe_of(game: AnyGame, variant: Variant, name: str = "thorough") -> Recipe:
    """`learned`'s, which makes more of each step than the usual recipes do."""
    recipe = recipe_for(game.rules, name, variant)
    imitation = 0.03 if name == "thorough" else 0.08
    return replace(recipe, steps=800_000, batch=512, epochs=2, imitation=imitation, nights=1)


def lessons() -> dict[str, Lesson]:
    rules = Lesson("", False).game.rulebook
    found = [Lesson(card, crowd) for crowd in (False, True) for card in learnable(rules, crowd)]
    # Back to Back asks for opinions, and two policies would only settle on a code.
    return {one.name: one for one in found if one.card != "back-to-back"}


def trained(
    file: Path, recipe: Recipe, against: Policy | None = None, start: Policy | None = None
) -> Policy:
    """A file that is already there is kept, so that a stopped script goes on where it was."""
    if not file.exists():
        (done,) = deque(rollouts(first_checkpoint(recipe, against, start)), maxlen=1)
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, done.policy.to_bytes())
    return Policy.from_bytes(file.read_bytes())


class Gain(NamedTuple):
    """In points of the share of wins, over chance. The margin is that of a 95% interval."""

    points: float
    margin: float

    def __str__(self) -> str:
        return f"{self.points:+.1f} ± {self.margin:.1f}"


def gain(
    table: Table, homie: Homie, rival: Homie, seed: str, games: int, whole_side: bool = False
) -> Gain:
    """`homie` takes each side in turn: one seat of it, or all. In a crowd it has one in four."""
    game, card, pile, sides = table
    players = Contestant("rival", "rival", rival), Contestant("own", "own", homie)

    @cache
    def lineup(own: tuple[int, ...]) -> Lineup:
        sitters = [players[seat in own] for seat in range(sum(map(len, sides)))]
        return lineup_for(game, sitters, None, card, pile)

    places, shares = len(sides) if pile else 4, []
    for number in range(games * 4 // max(len(sides), 4)):
        taken = sides[number % places :: places]
        seats = tuple(side[number // places % len(side)] for side in taken)
        playout = lineup(taken[0] if whole_side and pile else seats).deal(f"{seed}/{number}")
        playout.play_on()
        settle([playout])
        shares.append(100 * sum(playout.side_share(playout.seats[seat]) for seat in seats))
    return Gain(fmean(shares) - 100 / places, 1.96 * stdev(shares) / len(shares) ** 0.5)
