"""Tokens. Only their hashes are stored, and a log holds neither."""

import hashlib
import secrets
from typing import NamedTuple

from nightcap_api.runtime.errors import Unauthorized
from nightcap_api.runtime.store import AsyncStore
from nightcap_core.night.night import new_id
from nightcap_replays.store.rows import Token

_MAX_REMEMBERED = 50_000


def hashed(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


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


class Guests:
    def __init__(self, store: AsyncStore) -> None:
        self._store = store
        self._known: dict[str, Guest] = {}

    def remembered(self, token: str) -> Guest | None:
        return self._known.get(token)

    async def with_token(self, token: str) -> Guest:
        guest_id = await self._store.read(lambda store: store.guest_with_token(hashed(token)))
        if guest_id is None:
            raise Unauthorized(
                "bad_token", "This server does not know that token. Leave it out to get a new one."
            )
        if len(self._known) >= _MAX_REMEMBERED:
            self._known.clear()
        guest = self._known[token] = Guest(guest_id, token)
        return guest
