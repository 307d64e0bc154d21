"""A guest's record over their nights."""

from collections.abc import Iterable

from msgspec import Struct

from nightcap_core.game import win_share
from nightcap_replays.store.rows import Summary


class GameRecord(Struct):
    """A shared win is split. `luck` and `trading` are sums, and null for a game with no review."""

    game: str
    nights: int = 0
    wins: float = 0.0
    luck: float | None = None
    trading: float | None = None


def record_of(guest: str, nights: Iterable[Summary]) -> list[GameRecord]:
    """Counts whole nights in which the guest held one seat. In a fork the dice were known."""
    records: dict[str, GameRecord] = {}
    for night in nights:
        if not night.winners or night.fork or night.holders.count(guest) != 1:
            continue
        seat, record = (
            night.holders.index(guest),
            records.setdefault(night.game, GameRecord(night.game)),
        )
        record.nights += 1
        record.wins += win_share(seat, night.winners)
        if night.tallies:
            record.luck = (record.luck or 0) + night.tallies[seat].luck
            record.trading = (record.trading or 0) + night.tallies[seat].trading
    return list(records.values())
