"""Tokens. Only their hashes are stored, and a log holds neither."""

import hashlib
import secrets
from typing import NamedTuple

from nightcap_api.http.errors import unauthorized
from nightcap_api.runtime.store import Disk
from nightcap_core.night.night import new_id
from nightcap_replays.store.rows import Token

_MAX_REMEMBERED = 50_000


def hashed(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


class Guest(NamedTuple):
    id: str
    token: str

    @classmethod
    def new(cls, guest: str | None = None) -> "Guest":
        """A new token, for a new guest unless one is named."""
        return cls(guest or new_id(), secrets.token_urlsafe(32))

    @property
    def key(self) -> Token:
        return Token(hashed(self.token), self.id)


class Guests:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._known: dict[str, Guest] = {}

    def remembered(self, token: str) -> Guest | None:
        return self._known.get(token)

    async def with_token(self, token: str) -> Guest:
        guest_id = await self._disk.read(lambda store: store.guest_with_token(hashed(token)))
        if guest_id is None:
            raise unauthorized(
                "bad_token", "This server does not know that token. Leave it out to get a new one."
            )
        if len(self._known) >= _MAX_REMEMBERED:
            self._known.clear()
        guest = self._known[token] = Guest(guest_id, token)
        return guest
