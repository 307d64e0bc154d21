"""Tokens. Only their hashes are stored, and a log holds neither."""

import hashlib
import secrets
from typing import NamedTuple

from nightcap_core.night.night import new_id
from nightcap_replays.store.rows import Token


def hashed(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def key_hash(key: str) -> str:
    """Of a group's recovery key."""
    return hashed("group key", key)


class Guest(NamedTuple):
    id: str
    token: str

    @classmethod
    def new(cls, guest: str | None = None, secret: str | None = None) -> "Guest":
        """The same guest and `secret` give the same token, so that a retry adds none."""
        guest = guest or new_id()
        return cls(guest, hashed("token", guest, secret or secrets.token_hex()))

    @property
    def key(self) -> Token:
        return Token(hashed(self.token), self.id)
