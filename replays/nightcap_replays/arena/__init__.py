"""Nights between computer players, and who wins how many."""

from nightcap_replays.arena.rating import rate

__all__ = ["rate"]
