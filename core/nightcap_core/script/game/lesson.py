"""A script's sentence and example, as clients get them."""

import inspect
import re
from typing import Literal, TypeAlias

from msgspec import Struct

from ..kit.script import Script, Sides, Teams, sides_of
from ..run.runner import Setting
from ..teaching.choosing import Frame, best_stretch
from .options import table_sizes

LineUp: TypeAlias = Literal[Teams, "duel", "crowd"]

MOST_WORDS = 20
_PLAYERS = {"duel": 2, "crowd": 5}
_FEW = 3
"""Enough for one to win and one to lose, and few enough to follow."""


class Example(Struct, frozen=True):
    sides: Sides
    frames: tuple[Frame, ...]
    scored_in: str | None


class Lesson(Struct, frozen=True):
    sentence: str = ""
    example: Example | None = None
    at_the_table: str = ""
    """The sentence for a card that is played in the room."""


def lesson_of(script: Script, line_up: str) -> Lesson:
    crowd = line_up == "crowd" and script.crowd_from is not None
    sentence = (crowd and script.crowd_opening) or script.opening or pitch_of(type(script))
    sides = _sides(type(script), line_up, crowd)
    frames = best_stretch(Setting(script.for_example(), sides, crowd))
    return Lesson(in_brief(sentence), Example(sides, frames, script.scored_in) if frames else None)


def pitch_of(script: type[Script]) -> str:
    return " ".join(inspect.cleandoc(script.__doc__ or "").partition("\n\n")[0].split())


def in_brief(text: str) -> str:
    """As many whole sentences as an opening has room for, or else the first words."""
    words = text.split()
    if len(words) <= MOST_WORDS:
        return text
    start = " ".join(words[:MOST_WORDS])
    whole = re.match(r".*[.!?](?= |$)", start)
    return whole[0] if whole else f"{start}…"


def _sides(script: type[Script], line_up: str, crowd: bool) -> Sides:
    wanted = _PLAYERS.get(line_up, _FEW)
    if crowd:
        return sides_of("alone", wanted)
    tables = [(teams, size) for teams in script.teams for size in table_sizes(script, teams)]
    small = [one for one in tables if one[1] < (script.crowd_from or one[1] + 1)] or tables

    def misfit(table: tuple[Teams, int]) -> tuple[bool, bool, int, int]:
        teams, size = table
        uneven = teams != "one-against-all" and len({*map(len, sides_of(teams, size))}) > 1
        return teams != line_up, uneven, abs(size - wanted), -size

    return sides_of(*min(small, key=misfit))
