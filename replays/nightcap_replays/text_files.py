"""Text, however an editor saved it."""

import math

from charset_normalizer import CharsetMatch, from_bytes

from nightcap_replays.errors import Unreadable

_FORMS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_WARNING = "It was read as windows-1252. If a letter looks wrong, save it as UTF-8."


def detected(data: bytes, *also: str) -> CharsetMatch:
    # No threshold: our files are full of brackets and quotes, which it would count as mess.
    matches = from_bytes(
        data, cp_isolation=[*_FORMS, *also], threshold=math.inf, preemptive_behaviour=False
    )
    if (match := matches.best()) is None:
        raise Unreadable("The file is not plain text. Save it as plain text, in UTF-8.")
    return match


def decoded(data: bytes) -> tuple[str, str | None]:
    """The text, and a warning if it is not Unicode."""
    # With ASCII among the candidates, clean UTF-8 is taken without a contest.
    match = detected(data, "ascii")
    return str(match), _WARNING if match.encoding == "cp1252" else None
