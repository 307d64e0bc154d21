"""Small nights of Drink Exchange to test with. A guest's id is their name in lower case."""

from contextlib import contextmanager

import pytest

from nightcap_core import Night, Place, Refusal, find_game
from nightcap_core.night.homies import with_homies

GAME = find_game("drink-exchange")
SEED = "last orders"


def lobby(*names, homies=(), seed=SEED, **opening):
    """The first of `names` is the host."""
    people = [Place(name, name.lower()) for name in names]
    places = with_homies(people, homies, GAME.homies)
    return Night.open(GAME, people[0].guest, places, seed=seed, **opening)


def started(*names, at=0, **opening):
    return send(lobby(*names, at=at, **opening), names[0].lower(), "start", at=at)


def send(night, guest, kind, *, at=0, prompt=None, **fields):
    return night.submit(guest, {"type": kind, **fields}, prompt=prompt, at=at)


def key_of(night, guest):
    return night.view(guest).prompts[0].key


def order(night, guest, *, at=0, prompt=None, **units):
    return send(night, guest, "order", at=at, prompt=prompt or key_of(night, guest), units=units)


def played_out(night, at=0):
    """The autopilot plays every person's seat to the end."""
    while not night.over:
        night = send(night, night.state.host, "autopilot", seat=night.view().waiting[0], at=at)
    return night


def names(night):
    return [seat.name for seat in night.view().seats]


@contextmanager
def refused(code, saying=None):
    with pytest.raises(Refusal, match=saying) as caught:
        yield
    assert caught.value.code == code
