"""What a group's page costs over HTTP with 200 nights and with 2,000, and what a merge costs.

python scripts/bench/server/groups.py [--db URL]
"""

import random
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import click
import httpx
from loopback import Server

from nightcap_api.runtime.access import codes
from nightcap_core import Night, Place, find_game
from nightcap_core.night.night import new_id
from nightcap_replays import Store, open_store
from nightcap_replays.store.groups.members import merged
from nightcap_replays.store.groups.projections import Folded
from nightcap_replays.store.groups.tables import Group
from nightcap_replays.store.rows import GroupNight, Write

SIZES = 200, 2000
PEOPLE, AT_A_TABLE, GAMES_AN_EVENING, GAMES_A_SEASON = 12, 6, 5, 100
MINUTE, WEEK = 60_000, 7 * 24 * 3_600_000


def played(names: list[str], at: int, follows: str | None) -> Night:
    places = [Place(name, f"guest-{number}") for number, name in enumerate(names)]
    night = Night.open(find_game("high-roll"), "guest-0", places, at=at, rematch_of=follows)
    night = night.submit("guest-0", {"type": "start"})
    while prompts := night.state.prompts:
        guest = f"guest-{prompts[0].seats[0]}"
        night = night.submit(guest, {"type": "autopilot"}, prompt=prompts[0].key)
    return night


def fill(store: Store, nights: int) -> Group:
    """An evening a week, up to last week. Each night is counted as a server would count it."""
    dice, everyone = random.Random(1), [f"Member {number}" for number in range(PEOPLE)]
    began = int(1000 * time.time()) - nights // GAMES_AN_EVENING * WEEK
    group = Group(new_id(), codes.new_code(codes.GROUP_LETTERS), "Tuesdays", new_id(), began)
    last, names = None, everyone
    for number in range(nights):
        week, game = divmod(number, GAMES_AN_EVENING)
        names = names if game else dice.sample(everyone, AT_A_TABLE)
        at = began + week * WEEK + 10 * game * MINUTE
        night = played(names, at, last if game else None)
        keys = [GroupNight(night.id, new_id(), at, group.id)] if number and not game else []
        if number and not number % GAMES_A_SEASON:
            store.groups.start_season(group.id, None, at)
        store.write(Write.between(None, night, keys))
        if not number:
            store.groups.make(group, "guest-0", night.id)
        last = night.id
    return group


def cpu_of(pids: list[int]) -> float:
    stats = [stat for pid in pids for stat in Path(f"/proc/{pid}/task").glob("*/schedstat")]
    return sum(int(stat.read_text().split()[0]) for stat in stats) / 1e9


def backends(db: str) -> list[int]:
    if "://" not in db:
        return []
    import psycopg

    query = "SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
    with psycopg.connect(db) as sql:
        return [pid for (pid,) in sql.execute(f"{query} AND pid <> pg_backend_pid()")]


def milliseconds(pids: list[int], job: Callable[[], object], times: int) -> float:
    before = cpu_of(pids)
    for _ in range(times):
        job()
    return 1000 * (cpu_of(pids) - before) / times


def merge(store: Store, group: Group, page: dict[str, Any], others: list[int]) -> list[float]:
    """As a server does it: the milliseconds of folding ahead, and of writing."""
    one, into = (member["id"] for member in page["members"][:2])
    clock = [time.process_time() + cpu_of(others)]
    ahead = Folded.of(group.id, merged(store.groups.projections.counted(group.id), one, into))
    clock.append(time.process_time() + cpu_of(others))
    store.groups.members.merge(group.id, one, into, ahead)
    clock.append(time.process_time() + cpu_of(others))
    return [1000 * (later - earlier) for earlier, later in pairwise(clock)]


def costs(db: str, nights: int, requests: int, runs: int) -> dict[str, float]:
    with (
        open_store(db) as store,
        Server(db) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{server.port}", trust_env=False) as http,
    ):
        group = fill(store, nights)
        path, pids = f"/v1/groups/{group.code}", [server.process.pid, *backends(db)]
        page = http.get(path).raise_for_status().json()
        assert sum(season["games"] for season in page["seasons"]) == nights

        def cost(path: str) -> float:
            get = partial(milliseconds, pids, lambda: http.get(path).raise_for_status(), requests)
            return median(get() for _ in range(runs))

        found = {
            "the group's page": cost(path),
            "a member's page": cost(f"{path}/members/{page['members'][0]['id']}"),
        }
        folding, writing = merge(store, group, page, pids[1:])
    return found | {"a merge, beside play": folding, "and then its transaction": writing}


@click.command(help=__doc__)
@click.option("--db", help="An empty PostgreSQL database on this machine. Its CPU counts too.")
@click.option("--requests", default=100, help="In each run.")
@click.option("--runs", default=5, help="Each page's figure is their median.")
def main(db: str | None, requests: int, runs: int) -> None:
    # The small group first, while it is alone, so that a query of a whole table would show.
    with TemporaryDirectory() as folder:
        few, many = (costs(db or f"{folder}/nights.db", size, requests, runs) for size in SIZES)
    print(f"| CPU for | {SIZES[0]:,} nights | {SIZES[1]:,} | times |\n|---|--:|--:|--:|")
    for what in few:
        print(
            f"| {what} | {few[what]:.1f} ms | {many[what]:.1f} ms | {many[what] / few[what]:.2f} |"
        )


if __name__ == "__main__":
    main()
