"""Beer Run for learners, and the names of each environment's features and actions."""

from nightcap_core.games.beer_run.features.crawl import CrawlEncoding
from nightcap_core.games.beer_run.features.night import MiniEncoding

FEATURES, ACTIONS = CrawlEncoding(minigames=False).features, CrawlEncoding.actions
MINI_FEATURES, MINI_ACTIONS = MiniEncoding().features, MiniEncoding.actions

__all__ = ["ACTIONS", "FEATURES", "MINI_ACTIONS", "MINI_FEATURES"]
