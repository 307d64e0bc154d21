"""Beer Run for learners, and the names of each environment's features and actions."""

from nightcap_core.games.beer_run.features.crawl import CrawlEncoding
from nightcap_core.games.beer_run.features.night import (
    ACTIONS,
    FEATURES,
    MINI_ACTIONS,
    MINI_FEATURES,
)
from nightcap_gym.beer_run.env import BeerRunEnv

V1_FEATURES, V1_ACTIONS = CrawlEncoding.features, CrawlEncoding.actions
"""Of `BeerRun-v1`. They begin with those of `BeerRun-v0`, which are `FEATURES` and `ACTIONS`."""

__all__ = [
    "ACTIONS",
    "FEATURES",
    "MINI_ACTIONS",
    "MINI_FEATURES",
    "V1_ACTIONS",
    "V1_FEATURES",
    "BeerRunEnv",
]
