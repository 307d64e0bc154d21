"""Nightcap's games and the night around them. No I/O and no clock: time is an argument."""

from nightcap_core.choices import Judged, Thought, Wording
from nightcap_core.exhibits import Exhibit
from nightcap_core.game import Game, Homie
from nightcap_core.learning.encoding import Encoding
from nightcap_core.luck import Luck
from nightcap_core.messages import (
    Actor,
    Begin,
    Latecomer,
    Message,
    NewOptions,
    Player,
    Prompt,
    SeatPrompt,
    Viewer,
)
from nightcap_core.night.night import Night
from nightcap_core.night.resampling import resampled
from nightcap_core.night.views import View
from nightcap_core.records.commands import Place
from nightcap_core.records.record import Record
from nightcap_core.refusal import Illegal, Malformed, Refusal, Untimely
from nightcap_core.registry import find_game, register
from nightcap_core.reviews.coaching.coach import Coaching, coach
from nightcap_core.reviews.coaching.weighing import Weighing, weighing
from nightcap_core.reviews.findings import Review
from nightcap_core.reviews.review import review
from nightcap_core.script.cards import Card, cards
from nightcap_core.script.drawings import Drawing
from nightcap_core.script.game.building import game_of
from nightcap_core.script.kit.content import Content
from nightcap_core.script.kit.hidden import Pile, Secret
from nightcap_core.script.kit.play import Play
from nightcap_core.script.kit.script import Ask, Script, house_rule, weighted
from nightcap_core.script.kit.things import Among, Kept
from nightcap_core.script.kit.who import Who
from nightcap_core.script.sentences import Typed, sentence
from nightcap_core.script.text.english import gist
from nightcap_core.words import Words

__all__ = [
    "Actor",
    "Among",
    "Ask",
    "Begin",
    "Card",
    "Coaching",
    "Content",
    "Drawing",
    "Encoding",
    "Exhibit",
    "Game",
    "Homie",
    "Illegal",
    "Judged",
    "Kept",
    "Latecomer",
    "Luck",
    "Malformed",
    "Message",
    "NewOptions",
    "Night",
    "Pile",
    "Place",
    "Play",
    "Player",
    "Prompt",
    "Record",
    "Refusal",
    "Review",
    "Script",
    "SeatPrompt",
    "Secret",
    "Thought",
    "Typed",
    "Untimely",
    "View",
    "Viewer",
    "Weighing",
    "Who",
    "Wording",
    "Words",
    "cards",
    "coach",
    "find_game",
    "game_of",
    "gist",
    "house_rule",
    "register",
    "resampled",
    "review",
    "sentence",
    "weighing",
    "weighted",
]
