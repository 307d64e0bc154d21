"""Nights with no clock, and no record, view or sentence that nobody reads.

Environments, the arena and training all play these. Each gives the results of the real night, and
can turn into it.
"""

from nightcap_core.playouts.collector import seldom_collecting
from nightcap_core.playouts.lineup import Lineup, PlaysCards, lineup_for
from nightcap_core.playouts.playout import Playout, settle
from nightcap_core.playouts.seating import Contestant, DealsScripts, Learner

__all__ = [
    "Contestant",
    "DealsScripts",
    "Learner",
    "Lineup",
    "Playout",
    "PlaysCards",
    "lineup_for",
    "seldom_collecting",
    "settle",
]
