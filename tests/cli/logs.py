"""Nights of Homies, as files in the folder `logs`."""

from pathlib import Path

from nightcap_core import find_game
from nightcap_replays import write_log
from nightcap_replays.arena.matches import homies_night


def saved(rules, seats=4, level="normal", seed="1", name=None, **options):
    Path("logs").mkdir(exist_ok=True)
    game = find_game(rules)
    night = homies_night(game, [level] * seats, seed, game.homies, options=options)
    write_log(night, f"logs/{name or game.id}.jsonl")
    return night


def saved_many(rules, count, seats=4, **options):
    return [saved(rules, seats, seed=str(n), name=f"{n:03}", **options) for n in range(count)]
