"""An arena in pieces of bounded size. Each gives the same result wherever it is played."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from nightcap_core.game import AnyGame, win_share
from nightcap_core.playouts import Contestant, Lineup, Playout, lineup_for, settle
from nightcap_core.registry import find_rules
from nightcap_replays.arena.matches import Shares, pairing
from nightcap_replays.log import logfile

NIGHTS_ON_CORE = 64


class Batch(Struct, frozen=True):
    game: AnyGame
    table: Sequence[Contestant]
    numbers: range
    seed: str
    options: Mapping[str, Any] | None = None
    card: str | None = None
    pile: str | None = None
    keep_logs: bool = False
    on_kernel: bool = False

    def __reduce__(self) -> tuple[Any, ...]:
        return _received, (self.game.rules, *msgspec.structs.astuple(self)[1:])


def _received(rules: str, *fields: Any) -> Batch:
    return Batch(find_rules(rules), *fields)


class Played(Struct, frozen=True):
    shares: Shares
    logs: Sequence[bytes] = ()


def split(whole: Batch, nights: int) -> Iterator[Batch]:
    for start in range(0, len(whole.numbers), nights):
        yield msgspec.structs.replace(whole, numbers=whole.numbers[start : start + nights])


def play_on_core(batch: Batch) -> Played:
    seats, lineups = len(batch.table), dict[int, Lineup]()
    playouts: list[tuple[Playout, list[int]]] = []
    for number in batch.numbers:
        seed, order = pairing(number, seats, batch.seed)
        if order[0] not in lineups:
            table = [batch.table[entrant] for entrant in order]
            lineups[order[0]] = lineup_for(batch.game, table, batch.options, batch.card, batch.pile)
        playouts.append((playout := lineups[order[0]].deal(seed), order))
        playout.play_on()
        # Policies wait, to answer for all nights at once. An agent may expect one night at a time.
        if playout.seating.has_agents:
            settle([playout])
    settle([playout for playout, _ in playouts])
    shares, logs = np.empty((len(playouts), seats)), []
    for row, (playout, order) in zip(shares, playouts, strict=True):
        row[order] = [win_share(seat, playout.winners) for seat in playout.seats]
        if batch.keep_logs:
            night = playout.night()
            logs.append(logfile.dump(night.id, list(map(msgspec.json.encode, night.records))))
        playout.close()
    return Played(shares, logs)
