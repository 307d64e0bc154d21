"""Seeded mutations of the files that users bring. NIGHTCAP_FUZZ sets how many of each."""

import json
import os
import random
from pathlib import Path

import msgspec
import pytest

from nightcap_core import Night, Place, Refusal, find_game
from nightcap_core.night.forks.branching import fork
from nightcap_core.registry import newest_games
from nightcap_core.testing.random_play import random_night
from nightcap_replays import BadLog, Unreadable
from nightcap_replays.arena.matches import homies_night
from nightcap_replays.log import logfile
from nightcap_replays.text_files import decoded

RUNS = int(os.environ.get("NIGHTCAP_FUZZ", "150"))
ODD = [
    None,
    True,
    -1,
    0,
    1,
    7,
    99,
    2**63,
    1.5,
    "",
    "x",
    "\0",
    "host",
    "autopilot",
    [],
    [[]],
    [0, 0],
    {},
]
PACK = (Path(__file__).parents[2] / "examples/pack.toml").read_bytes()


def places_in(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places_in(value[key])


def at_random(game, rng):
    return random_night(game, min(3, game.max_seats - 1), 1, rng)[-1]


def forked():
    parent = homies_night(newest_games()["drink-exchange"], ["easy"] * 3, "fuzz")
    return fork(parent, "0" * 64, "eve", round_number=7, seat=0, others="as_played")


@pytest.mark.parametrize("game", [*newest_games(), "fork"])
def test_a_log_with_any_value_changed_and_its_chain_redone_is_read_or_refused(game):
    rng = random.Random(game)
    night = forked() if game == "fork" else at_random(newest_games()[game], rng)
    records = night.records[:25]
    refused = 0
    for _ in range(RUNS):
        plain = json.loads(msgspec.json.encode(records))
        record = rng.choice(plain)
        holder, key = rng.choice([*places_in(rng.choice([record, record["command"]]))])
        other, other_key = rng.choice([*places_in(rng.choice(plain))])
        holder[key] = json.loads(json.dumps(rng.choice([*ODD, *[other[other_key]] * 8])))
        link, lines = "", []
        header = logfile.Header(logfile.FORMAT, 1, "night", night.state.game.rules, len(plain))
        for fields in msgspec.to_builtins(header), *plain:
            link = logfile.next_link(link, fields)
            lines.append(json.dumps(fields | {"hash": link}))
        try:
            logfile.load("\n".join(lines).encode()).night.view()
        except (BadLog, Unreadable):
            refused += 1
    assert refused > RUNS // 2


def test_a_pack_with_any_bytes_changed_is_played_or_refused():
    rng, game, played = random.Random(1), find_game("beer-run"), 0
    pieces = [
        *PACK.split(),
        *PACK.splitlines(True),
        b"\0",
        b"\xff",
        b"1979-05-27",
        b"nan",
        b"{",
        b".",
    ]
    for _ in range(4 * RUNS):
        at = rng.randrange(len(PACK))
        data = PACK[:at] + rng.choice(pieces) + PACK[at + rng.randrange(12) :]
        try:
            pack = msgspec.to_builtins(game.read_pack(decoded(data)[0]))
        except (Refusal, Unreadable):
            continue
        night = Night.open(game, "ada", [Place("Ada", "ada")], options={"pack": pack})
        played += night.submit("ada", {"type": "start"}).view().phase == "playing"
    assert RUNS // 4 < played < 4 * RUNS
