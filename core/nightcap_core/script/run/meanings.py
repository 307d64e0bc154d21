"""What a script's questions and options stand for, so that a fork knows them again."""

from hashlib import blake2b

from ..sentences import frozen
from .match import Match


def question_id(match: Match, seat: int) -> str:
    """The same if the seat is asked the same thing at the same step, whatever the options."""
    asked = match.scene.asks[seat]
    # It is needed again after every answer of a crowd's step.
    if "id" not in asked.__dict__:
        about = _digest((asked.asking.template, asked.asking.values))
        asked.__dict__["id"] = f"{len(match.steps)}/{seat}/{about}"
    return str(asked.__dict__["id"])


def meaning(match: Match, seat: int, option: int) -> str:
    """An option's index changes with a hand of cards or a ballot. Its value does not."""
    return _digest(frozen(match.scene.asks[seat].asking.options[option]))


def _digest(value: object) -> str:
    return blake2b(repr(value).encode(errors="replace"), digest_size=6).hexdigest()
