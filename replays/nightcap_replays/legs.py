"""An arena in pieces of bounded size. Each gives the same result wherever it is played."""

from collections.abc import Iterator, Sequence

import msgspec
import numpy as np
from msgspec import Struct

from nightcap_core.games import find_rules
from nightcap_replays import logfile
from nightcap_replays.contestants import Contestant
from nightcap_replays.matches import Shares, arena_night

NIGHTS_ON_CORE = 64


class Leg(Struct, frozen=True):
    rules: str
    table: Sequence[Contestant]
    numbers: range
    seed: str
    keep_logs: bool = False
    on_kernel: bool = False


class Played(Struct, frozen=True):
    shares: Shares
    logs: Sequence[bytes] = ()


def split(whole: Leg, nights: int) -> Iterator[Leg]:
    for start in range(0, len(whole.numbers), nights):
        yield msgspec.structs.replace(whole, numbers=whole.numbers[start : start + nights])


def play_on_core(leg: Leg) -> Played:
    game, homies = find_rules(leg.rules), {one.level: one.homie for one in leg.table}
    levels, labels = [one.level for one in leg.table], [one.label for one in leg.table]
    shares, logs = [], []
    for number in leg.numbers:
        night, won = arena_night(game, levels, number, leg.seed, homies, labels)
        shares.append(won)
        if leg.keep_logs:
            logs.append(logfile.dump(night.id, list(map(msgspec.json.encode, night.records))))
    return Played(np.array(shares), logs)
