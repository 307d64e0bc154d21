"""Runs that take a moment."""

from msgspec.structs import replace

from nightcap_gym.training.trainer import recipe_for

ROLLOUT = 256


def tiny(**changes):
    small = {
        "steps": 2 * ROLLOUT,
        "rollout": ROLLOUT,
        "batch": 128,
        "actor": (4, 2),
        "critic": (4,),
    }
    return replace(recipe_for("drink-exchange/1"), **small | {"nights": 32} | changes)
