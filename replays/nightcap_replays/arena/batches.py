"""An arena in pieces of bounded size. Each gives the same result wherever it is played."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from nightcap_core import Night
from nightcap_core.game import AnyGame, win_share
from nightcap_core.playouts import Contestant, Lineup, lineup_for, seldom_collecting, settle
from nightcap_core.registry import find_rules
from nightcap_replays.arena.matches import Shares, pairing
from nightcap_replays.log import logfile
from nightcap_replays.store.rows import Write

NIGHTS_ON_CORE = 64
_IN_STEP = 16
"""A policy answers for so many nights at once. More would not fit the processor's cache."""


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
    stored_at: int | None = None
    """If its nights are for a database, the time that they get."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _received, (self.game.rules, *msgspec.structs.astuple(self)[1:])


def _received(rules: str, *fields: Any) -> Batch:
    return Batch(find_rules(rules), *fields)


class Played(Struct, frozen=True):
    shares: Shares
    logs: Sequence[bytes] = ()
    writes: Sequence[Write] = ()


def split(whole: Batch, nights: int) -> Iterator[Batch]:
    for start in range(0, len(whole.numbers), nights):
        yield msgspec.structs.replace(whole, numbers=whole.numbers[start : start + nights])


@seldom_collecting()
def play_on_core(batch: Batch) -> Played:
    seats = len(batch.table)

    @cache
    def lineup(order: tuple[int, ...]) -> Lineup:
        table = [batch.table[entrant] for entrant in order]
        return lineup_for(batch.game, table, batch.options, batch.card, batch.pile)

    shares, logs, writes = np.empty((len(batch.numbers), seats)), [], []
    # An agent may expect one night at a time.
    for part in split(batch, 1 if any(one.is_agent for one in batch.table) else _IN_STEP):
        pairings = [pairing(number, seats, batch.seed) for number in part.numbers]
        playouts = [lineup(tuple(order)).deal(seed) for seed, order in pairings]
        for playout in playouts:
            playout.play_on()
        settle(playouts)
        for number, (_, order), playout in zip(part.numbers, pairings, playouts, strict=True):
            won = [win_share(seat, playout.winners) for seat in playout.seats]
            shares[number - batch.numbers.start, order] = won
            playout.at = batch.stored_at or 0
            if batch.stored_at is not None:
                night = _with_lasting_id(playout.night(), batch, order)
                writes.append(Write.between(None, night))
            elif batch.keep_logs:
                night = playout.night()
            if batch.keep_logs:
                logs.append(logfile.dump(night.id, list(map(msgspec.json.encode, night.records))))
            playout.close()
    return Played(shares, logs, writes)


def _with_lasting_id(night: Night, batch: Batch, order: Sequence[int]) -> Night:
    """The same players with the same luck make the same night, which a store takes only once."""
    players = [batch.table[entrant].homie.file or batch.table[entrant].level for entrant in order]
    opened = night.state.opened
    key = msgspec.json.encode([opened.rules, opened.options, opened.seed, batch.card, players])
    return msgspec.structs.replace(night, id=hashlib.sha256(key).hexdigest()[:32])
