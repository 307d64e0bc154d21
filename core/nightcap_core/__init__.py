"""Nightcap's games and the night around them. No I/O and no clock: time is an argument."""

from nightcap_core.game import Game, Homie, SeatPrompt
from nightcap_core.games import find_game
from nightcap_core.luck import Luck
from nightcap_core.night.night import Night
from nightcap_core.night.review import Review, review
from nightcap_core.night.views import View
from nightcap_core.records.commands import Place
from nightcap_core.records.record import Record
from nightcap_core.refusal import Refusal

__all__ = [
    "Game",
    "Homie",
    "Luck",
    "Night",
    "Place",
    "Record",
    "Refusal",
    "Review",
    "SeatPrompt",
    "View",
    "find_game",
    "review",
]
