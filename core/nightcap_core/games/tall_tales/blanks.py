"""Finding a tale's blank, however its writer typed it."""

import re

BLANK = "____"
MAX_TALE = 300

_WORDS = "blank|gap|answer|lücke|blanc|trou|hueco|espacio|lacuna|luka|пропуск"
# The surest first, so that dots stay dots in a tale that also has a line.
_WAYS = (
    r"[\[(<{]_+[\])>}]|(?:\\?[_\uff3f] ?)+\\?[_\uff3f]|(?<![A-Za-z0-9])[_\uff3f](?![A-Za-z0-9])",
    rf"[\[(<{{*]+ ?(?i:{_WORDS}) ?[\])>}}*]+|\bBLANK\b",
    r"[\[(<{\uff08\u3010][\s.…?\uff1f]*[\])>}\uff09\u3011]|[○\u3007◯□]{2,}",
    r"-{3,}|[\u2013\u2014]{2,}|\*{3,}|\b[xX]{3,}\b|(?<!\S)\?{2,}",
    r"[.…]{3,}|…+|\. \. \.",
)


def with_blank(text: str, answer: str) -> str:
    """A question gets its blank at the end, and a plain fact where its answer stands."""
    if text.endswith(("?", "\uff1f", "؟", ":")) and not any(re.search(w, text) for w in _WAYS[:-1]):
        text = f"{text} {BLANK}"
    # Scripts without spaces have no word boundaries.
    itself = rf"(?i)(?<![^\W\u0e00-\u9fff]){re.escape(answer)}(?![^\W\u0e00-\ud7af])"
    for way in *_WAYS, itself:
        blanked, count = re.subn(way, BLANK, text)
        if count > 1:
            raise ValueError(f"Its text needs one blank, written as {BLANK}, and has {count}")
        if len(blanked) > MAX_TALE:
            raise ValueError(f"With its blank, its text has over {MAX_TALE} characters")
        if count:
            return blanked
    raise ValueError(f"Its text needs one blank, written as {BLANK}")
