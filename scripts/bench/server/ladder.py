"""The CPU time of `nightcap ladder` with 100,000 nights: the arena's, and people's.

The ladder reads only the list of nights, so a few real nights' rows are repeated with other
players and places.
"""

import argparse
import random
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

NIGHTCAP = sys.executable, "-m", "nightcap_cli"


def fill(db: Path, nights: int, *, arena: bool) -> None:
    words = "arena", "--homies", "easy,normal,hard,hard", "--nights", "1", "--db", str(db)
    subprocess.run([*NIGHTCAP, *words], check=True, capture_output=True)
    luck, kind, players = random.Random(1), "homie" if arena else "guest", 16 if arena else 2000
    with closing(sqlite3.connect(db)) as sql, sql:
        summary = msgspec.json.decode(sql.execute("SELECT summary FROM nights").fetchone()[0])
        sql.execute("DELETE FROM nights")
        for number in range(nights):
            table = [[kind, f"p{n}", f"p{n}"] for n in luck.sample(range(players), 4)]
            places = luck.sample(range(1, 5), 4)
            summary["result"] |= {"players": table, "places": places, "arena": arena}
            row = f"{luck.getrandbits(128):032x}", number, msgspec.json.encode(summary).decode()
            sql.execute("INSERT INTO nights (night, opened_at, summary) VALUES (?, ?, ?)", row)


def used() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=100_000)
    nights = parser.parse_args().nights
    for arena in True, False:
        with TemporaryDirectory() as folder:
            fill(db := Path(folder, "ladder.db"), nights, arena=arena)
            before = used()
            subprocess.run([*NIGHTCAP, "ladder", "--db", db], check=True, capture_output=True)
            who = "16 programs in the arena" if arena else "2,000 people"
            print(f"{nights:,} nights of four among {who}: {used() - before:.1f} s")


if __name__ == "__main__":
    main()
