"""A batch of nights as one NumPy record array."""

from typing import Any

import numpy as np

from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT, MAX_SEATS, ROLLS
from nightcap_core.games.drink_exchange.rules.draws import DECK, DICE
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.luck import WHIM_BYTES, whims_purpose

# What a seat's `trader` is, if not a scripted one's number.
LEARNER = -1
"""It gives a menu action or exact shares, and has no use for whims."""
POLICY = -2
"""It gives a menu action, drawn with its whims."""
WRITTEN = -3
"""Its order is in `orders` already."""

PURPOSES = (DECK, DICE, *map(whims_purpose, range(MAX_SEATS)))
DECK_BLOCK, DICE_BLOCK, FIRST_WHIMS_BLOCK = range(3)
BLOCK_WORDS = max(ROLLS * V1.rounds, WHIM_BYTES * V1.rounds // 8)

_FIELDS = np.dtype(
    [
        ("seats", np.int64),
        ("learner", np.int64),
        ("round", np.int64),
        ("over", np.int64),
        ("seen", np.int64),
        ("book", np.int64),
        ("holder", np.int64),
        ("trader", np.int8, MAX_SEATS),
        ("action", np.uint8, MAX_SEATS),
        ("deck", np.int64, V1.rounds),
        ("prices", np.int64, DRINK_COUNT),
        ("fills", np.int64, DRINK_COUNT),
        ("coins", np.int64, MAX_SEATS),
        ("worth", np.int64, MAX_SEATS),
        ("stock", np.int64, (MAX_SEATS, DRINK_COUNT)),
        ("luck", np.uint64, (len(PURPOSES), BLOCK_WORDS)),
        # Two books of orders take turns, so that the last finished night can still be saved.
        ("orders", np.int64, (2, V1.rounds, MAX_SEATS, DRINK_COUNT)),
    ]
)
_LAYOUT: Any = {name: field[:2] for name, field in (_FIELDS.fields or {}).items()}
_WHIMS = np.dtype((np.uint8, (MAX_SEATS, V1.rounds, WHIM_BYTES)))

TABLE = np.dtype(
    _LAYOUT | {"whims": (_WHIMS, _LAYOUT["luck"][1] + 8 * FIRST_WHIMS_BLOCK * BLOCK_WORDS)}
)
"""`whims` is no field of its own, but the seats' blocks of `luck` seen as bytes."""
