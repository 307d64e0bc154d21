"""An arena in pieces of bounded size. Each gives the same result wherever it is played."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from nightcap_core.registry import find_rules
from nightcap_replays.agents.contestants import Contestant
from nightcap_replays.arena.matches import Shares, arena_night
from nightcap_replays.log import logfile

NIGHTS_ON_CORE = 64


class Batch(Struct, frozen=True):
    rules: str
    table: Sequence[Contestant]
    numbers: range
    seed: str
    keep_logs: bool = False
    options: Mapping[str, Any] | None = None
    on_kernel: bool = False


class Played(Struct, frozen=True):
    shares: Shares
    logs: Sequence[bytes] = ()


def split(whole: Batch, nights: int) -> Iterator[Batch]:
    for start in range(0, len(whole.numbers), nights):
        yield msgspec.structs.replace(whole, numbers=whole.numbers[start : start + nights])


def play_on_core(batch: Batch) -> Played:
    game, homies = find_rules(batch.rules), {one.level: one.homie for one in batch.table}
    levels, labels = [one.level for one in batch.table], [one.label for one in batch.table]
    shares, logs = [], []
    for number in batch.numbers:
        night, won = arena_night(game, levels, number, batch.seed, homies, labels, batch.options)
        shares.append(won)
        if batch.keep_logs:
            logs.append(logfile.dump(night.id, list(map(msgspec.json.encode, night.records))))
    return Played(np.array(shares), logs)
