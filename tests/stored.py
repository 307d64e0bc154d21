"""Databases full of nights, and the command line that looks after them."""

from functools import cache

from click.testing import CliRunner
from msgspec.structs import replace

from nightcap_cli import main
from nightcap_core import Night, Place, find_game
from nightcap_core.night.night import new_id
from nightcap_replays import open_store
from nightcap_replays.store.rows import Write


def nightcap(*words, status=0, typed=None):
    result = CliRunner().invoke(main, list(map(str, words)), input=typed)
    assert result.exit_code == status, result.output
    return result.output


def played(night, at=0):
    night = night.submit("ada", {"type": "start"}, at=at)
    while prompts := night.view("ada").prompts:
        night = night.submit("ada", {"type": "autopilot"}, prompt=prompts[0].key, at=at)
    return night


@cache
def finished(name="Ada", at=0):
    places = [Place(name, "ada"), *(Place(homie, homie="easy") for homie in ("Gus", "Hal", "Ivy"))]
    return played(Night.open(find_game("drink-exchange"), "ada", places, at=at, seed="1"), at)


def stock(db, *nights):
    """Stores each under a new id, in this order, and lists those."""
    ids = sorted(new_id() for _ in nights)
    copies = [replace(night, id=one) for night, one in zip(nights, ids, strict=True)]
    with open_store(db) as store:
        assert not any(store.commit([Write.between(None, night) for night in copies]))
    return ids
