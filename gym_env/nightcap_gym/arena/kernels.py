"""Playing an arena's batches on a game's kernel, where it has one."""

from importlib.util import find_spec

from nightcap_gym.hooks import hook
from nightcap_replays.arena.batches import Batch, Played, play_on_core

NIGHTS_ON_KERNEL = 2048


def obstacle(batch: Batch) -> str | None:
    """Why this cannot be played on a kernel."""
    if hook(batch.game, "arena_shares") is None:
        return "this game has no kernel"
    if find_spec("numba") is None:
        return "it needs Numba, which comes with the `gym` extra"
    if any(one.is_agent for one in batch.table):
        return "agents play on the core"
    if batch.options:
        return "nights with options are played on the core"
    kept = batch.keep_logs or batch.stored_at is not None
    return "saved nights are played on the core" if kept else None


def play(batch: Batch) -> Played:
    if not batch.on_kernel:
        return play_on_core(batch)
    return Played(hook(batch.game, "arena_shares")(batch.table, batch.numbers, batch.seed))
