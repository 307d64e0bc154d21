"""Erasing a member from a group of 2,000 nights, beside live play.

python scripts/bench/server/erasing.py [NIGHTS] [POSTGRESQL_URL]
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import uvloop
from loopback import Server
from msgspec.structs import replace
from purging import DOOMED, play, report

from nightcap_core import Night, Place, find_game
from nightcap_core.night.night import new_id
from nightcap_replays import open_store
from nightcap_replays.store.groups.tables import Group
from nightcap_replays.store.rows import Write

CODE = "BCDFGHJK"


def fill(db: str, count: int) -> None:
    places = [Place(name, name) for name in ("Ada", "Bo", "Cy")] + [Place(DOOMED, "fourth")]
    night = Night.open(find_game("drink-exchange"), "Ada", places).submit("Ada", {"type": "start"})
    while prompts := night.state.prompts:
        guest = night.state.seats[prompts[0].seats[0]].guest or ""
        night = night.submit(guest, {"type": "autopilot"}, prompt=prompts[0].key)
    with open_store(db) as store:
        for number in range(count):
            store.write(Write.between(None, copy := replace(night, id=new_id())))
            if number:
                store.groups.nights.attach("group", copy.id)
            else:
                store.groups.make(Group("group", CODE, "Tuesdays", "key", 0), "Ada", copy.id)


def erasing(db: str, count: int) -> None:
    fill(db, count)
    with Server(db) as server:
        until = time.monotonic() + 10
        report("Alone", *uvloop.run(play(server.port, lambda: time.monotonic() < until)))
        command = [sys.executable, "-m", "nightcap_cli", "erase", CODE, DOOMED, "--yes", "--db", db]
        began = time.monotonic()
        with subprocess.Popen(command) as erase:
            played = uvloop.run(play(server.port, lambda: erase.poll() is None))
        report(f"During {time.monotonic() - began:.0f} s of erasing", *played)
        print(f"It took {sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]):.0f} s of CPU.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        nights = int(sys.argv[1]) if sys.argv[1:] else 2000
        erasing(sys.argv[2] if sys.argv[2:] else str(Path(folder, "nights.db")), nights)
