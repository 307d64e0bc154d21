"""Short codes that people read from one screen and type on another."""

import random
import re
import secrets
import unicodedata

JOIN_LETTERS = 6
GROUP_LETTERS = 8
PASS_LETTERS = 10
HISTORY_LETTERS = 16
KEY_LETTERS = 20
CLAIM_LETTERS = 4

# Without vowels, a code spells no word and has no I or O to mistake for a digit.
_ALPHABET = "BCDFGHJKLMNPQRSTVWXZ"
# People still read words into these.
_RUDE = re.compile(
    r"(.)\1\1|SS|HH|F[CV]?[CKQ]|F[GT][GT]|[CK]NT|N[GJ][GR]|[CD]CK|DLD|SHT|SLT|TWT|WTF|BTCH|BCH|PRN|PNS"
    r"|[JK]K|NZ|NSD|RTRD|WNK|WHR|SX|JZZ|STF|GTF|CHNK|SPC|TRNN|HTLR|MLF|FML|BJ"
)


def new_code(letters: int, secret: str | None = None) -> str:
    """The same `secret` gives the same code."""
    choice = secrets.choice if secret is None else random.Random(secret).choice
    while True:
        code = "".join(choice(_ALPHABET) for _ in range(letters))
        if not _RUDE.search(code):
            return code


def as_issued(typed: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed[:256]))).upper()
