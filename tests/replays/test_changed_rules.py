"""A night notices that its game's rulebook was changed without a new version."""

import pytest
from msgspec import Struct

from liars_dice import LiarsDice, Rulebook
from nightcap_api.http.errors import problem_of
from nightcap_core import Night, Place, Words, registry
from nightcap_replays import Unreadable, open_store, read_log, write_log


class Worded(Struct, frozen=True):
    dice: int = 5
    faces: int = 6
    motto: Words[str] = "Cheers"
    tidy: object = sorted


@pytest.fixture
def install(register):
    def install(numbers):
        registry._games.pop("liars-dice/1", None)
        return register(type("Edited", (LiarsDice,), {"rulebook": numbers}))

    return install


@pytest.fixture
def readers(install, tmp_path):
    places = [Place("Ada", "ada"), Place("Ned", homie="normal")]
    night = Night.open(install(Worded()), "ada", places).submit("ada", {"type": "start"})
    write_log(night, tmp_path / "night.jsonl")
    with open_store(tmp_path / "nights.db") as store:
        store.append(night.id, 0, night.records)
        yield [
            lambda: store.read(night.id),
            lambda: store.verify(night.id),
            lambda: read_log(tmp_path / "night.jsonl"),
        ]


def test_other_numbers_are_named_and_the_night_is_back_once_they_are(install, readers):
    install(Worded(faces=8))
    for read in readers:
        with pytest.raises(
            Unreadable, match=r"liars-dice/1. have changed .* in: faces\."
        ) as caught:
            read()
        assert problem_of(caught.value).code == "rules_changed"
    install(Worded())
    assert [read().seq for read in readers] == [2, 2, 2]


@pytest.mark.parametrize("same", [Worded(motto="Prost", tidy=reversed), Rulebook(5, 6)])
def test_words_and_parts_that_come_or_go_change_no_rule(install, readers, same):
    install(same)
    assert [read().seq for read in readers] == [2, 2, 2]
