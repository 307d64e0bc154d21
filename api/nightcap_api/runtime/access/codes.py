"""Short codes that people read from one screen and type on another."""

import secrets
import unicodedata

JOIN_LETTERS = 6
PASS_LETTERS = 10

# Without vowels, a code spells no word and has no I or O to mistake for a digit.
_ALPHABET = "BCDFGHJKLMNPQRSTVWXZ"


def new_code(letters: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(letters))


def as_issued(typed: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed[:256]))).upper()
