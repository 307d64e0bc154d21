"""A guest's record over their nights."""

from collections.abc import Iterable
from typing import Any

from nightcap_core.game import win_share
from nightcap_core.registry import all_games
from nightcap_replays.store.rows import Summary


def tally_names() -> list[str]:
    reviewers = [game.reviewer for game in all_games() if game.reviewer]
    return list(dict.fromkeys(name for one in reviewers for name in one.tally_names))


def record_of(guest: str, nights: Iterable[Summary]) -> list[dict[str, Any]]:
    """By game, over whole nights in which the guest held one seat. A fork's dice were known."""
    records: dict[str, dict[str, Any]] = {}
    blank = {"nights": 0, "wins": 0.0, **dict.fromkeys(tally_names())}
    for night in nights:
        if not night.winners or night.fork or night.holders.count(guest) != 1:
            continue
        seat = night.holders.index(guest)
        record = records.setdefault(night.game, {"game": night.game, **blank})
        tallies = night.tallies[seat] if night.tallies else {}
        for name, amount in {
            **tallies,
            "nights": 1,
            "wins": win_share(seat, night.winners),
        }.items():
            record[name] = (record.get(name) or 0) + amount
    return list(records.values())
