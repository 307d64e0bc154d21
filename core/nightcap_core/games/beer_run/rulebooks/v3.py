"""Rules version 3: version 2, fairer to typed answers and at the ends of questions and nights."""

from typing import Literal

from msgspec.structs import replace

from ..model import options
from .v2 import V2


# Generated clients know the options by this class's name, in every version.
class FullOptions(options.FullOptions, frozen=True):
    board: Literal["loop", "crawl"] = "crawl"


V3 = replace(V2, whole_rounds=True, named_questions=True, typing_grace=5)
