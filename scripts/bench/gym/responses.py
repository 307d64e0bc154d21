"""For docs/figures.md: what one and the same response takes from each script's Homies.

python scripts/bench/gym/responses.py             # every script that ships a `learned`
python scripts/bench/gym/responses.py claps       # or those named
"""

import hashlib
import json
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

import click

from nightcap_core import Refusal, find_game
from nightcap_core.learning.policy import Policy
from nightcap_core.playouts import settle
from nightcap_core.registry import newest_games
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_core.script.homies.levels import has_strategy
from nightcap_gym.envs.rivals import usual_seats
from nightcap_gym.exploit import exploit
from nightcap_gym.exploit.response import SETTINGS
from nightcap_gym.exploit.table import Table
from nightcap_replays.agents.contestants import contestant
from nightcap_replays.files import write_whole
from nightcap_replays.policy_files import digest_of

RELEASED = Path(__file__).parents[3] / "tests/data/released-learned"
HEAD = """| script | table | a response to `hard` | to the released `learned` | to `learned` \
| among `hard`: the released `learned` | `learned` |
|---|---|--:|--:|--:|--:|--:|"""

Cell = tuple[float, float]
"""Points of the share of wins above chance, and the margin of a 95% interval."""


def tables(game: ScriptGame) -> Iterator[Table]:
    mini: Any = find_game("beer-run-mini")
    try:
        for pile, sides in mini.card_tables(game.id).items():
            yield Table(mini, sum(map(len, sides)), {}, {"card": game.id, "pile": pile})
    except Refusal:
        yield Table(game, usual_seats(game), {}, {})


def taken(table: Table, subject: Policy | None, start: Policy, **budget: Any) -> Cell:
    found = exploit(
        *(table.game, subject or "hard"),
        players=table.players,
        variant=table.variant,
        method="trained",
        start_from=start,
        **budget,
    )
    low, high = found.win_interval or found.interval
    return 100 * (found.win_share - found.chance), 100 * (high - low) / 2


def gained(table: Table, policy: Policy, nights: int | None, minutes: float) -> Cell:
    """By one seat, of each side in turn. Without `nights`, for that much CPU time."""
    hard, own = (contestant(table.game, one, table.game.homies) for one in ("hard", policy))
    sides, seats = table.sides(hard), range(table.players)
    lineups = [table.lineup([own if n == seat else hard for n in seats]) for seat in seats]
    deals, end = list[float](), time.process_time() + 60 * minutes
    while len(deals) < 2 or (
        len(deals) * len(sides) < nights if nights else time.process_time() < end
    ):
        chosen = [side[len(deals) % len(side)] for side in sides]
        playouts = {seat: lineups[seat].deal(f"gain/{len(deals)}") for seat in chosen}
        for playout in playouts.values():
            playout.play_on()
        settle(playouts.values())
        deals.append(fmean(one.side_share(one.seats[seat]) for seat, one in playouts.items()))
    return 100 * (fmean(deals) - 1 / len(sides)), 196 * stdev(deals) / len(deals) ** 0.5


def kept(
    folder: Path, measure: Callable[..., Cell], table: Table, *given: Any, **budget: Any
) -> Cell:
    """A cell is measured again only if its policies or its settings have changed."""
    policies = [one and digest_of(one) for one in given]
    key = [measure.__name__, table.game.rules, table.variant, policies, budget, SETTINGS]
    file = folder / f"{hashlib.sha256(json.dumps(key).encode()).hexdigest()[:20]}.json"
    if not file.exists():
        write_whole(file, json.dumps([*measure(table, *given, **budget), key]).encode())
    points, margin, _ = json.loads(file.read_bytes())
    return points, margin


@click.command(help=__doc__)
@click.argument("names", nargs=-1)
@click.option("--cells", default="runs/responses", type=Path, help="Keeps each finished cell.")
@click.option("--steps", default=80_000, show_default=True, help="Of each response.")
@click.option("--nights", default=2000, show_default=True, help="For each cell.")
@click.option("--minutes", default=2.0, show_default=True, help="Or this, where `hard` searches.")
def main(names: tuple[str, ...], cells: Path, steps: int, nights: int, minutes: float) -> None:
    cells.mkdir(parents=True, exist_ok=True)
    print(HEAD)
    rows = []
    for game in map(find_game, names) if names else newest_games().values():
        if not isinstance(game, ScriptGame) or not (new := game.learned_policy({})):
            continue
        file = RELEASED / f"{game.id}.safetensors"
        old = Policy.from_bytes(file.read_bytes()) if file.exists() else None
        with_hard = nights if has_strategy(game.rulebook) else None
        for table in tables(game):
            cell = partial(kept, cells, minutes=minutes)
            row = [
                cell(taken, table, one, new, steps=steps, nights=nights if one else with_hard)
                for one in (None, old, new)
            ]
            row += [
                cell(gained, table, one, nights=with_hard) if one else (0, 0) for one in (old, new)
            ]
            rows.append(row)
            print(f"| {game.title} | {table.pile or table.players} | {_told(row)} |", flush=True)
    means = [
        (fmean(points for points, _ in own), sum(one**2 for _, one in own) ** 0.5 / len(own))
        for own in zip(*rows, strict=True)
    ]
    print(f"| **mean** | | {_told(means)} |")


def _told(row: list[Cell]) -> str:
    return " | ".join(f"{points:+.1f} ± {margin:.1f}" if margin else "0" for points, margin in row)


if __name__ == "__main__":
    main()
