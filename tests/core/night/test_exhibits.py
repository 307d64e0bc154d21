"""What the table made of each other's answers, and hiding one once the night is over."""

from pathlib import Path

import msgspec
import pytest

import nightcap_core as nc
from nightcap_replays import read_log, verify
from tests.tables import opened, played, sketch


def exhibits(night):
    return night.state.game.exhibits(night.state.table, (one.state.table for one in steps(night)))


def steps(night):
    return [one for one in night.steps() if one.state.table is not None]


def test_a_vote_among_own_entries_credits_their_authors():
    night = played(opened("tall-tales", rounds=1))
    (best,) = [one for one in exhibits(night) if one.seats == (1,)]
    assert (best.feat, best.fans, best.voters) == ("fooled", (0, 2, 3), (0, 2, 3))
    assert best.text.startswith("FIB 1 ")
    assert "___" in best.about[0]


def test_a_drawing_is_credited_to_its_artist_and_stands_beside_its_titles():
    found = exhibits(played(opened("napkin-art")))
    drawings = [one for one in found if one.feat == "recognised"]
    assert [(one.seats, [*map(list, one.strokes)]) for one in drawings] == [
        ((seat,), sketch(seat)) for seat in range(4)
    ]
    titles = [one for one in found if one.text and one.drawing == drawings[0].drawing]
    assert [one.seats for one in titles] == [(1,), (2,), (3,)]


def test_a_script_with_a_vote_of_its_own_needs_no_more_code():
    class Quips(nc.Script, frozen=True):
        """Be funny."""

        id, title, seats = "quips", "Quips", range(3, 9)

        async def play(self, table):
            quips = await table.collect(table.players, "Why?")
            own = {player: quip.reveal().upper() for player, quip in quips.items()}
            await table.vote(table.players, "The best?", own.values(), own=own)

    places = [nc.Place(name, name) for name in "abc"]
    found = exhibits(played(nc.Night.open(nc.game_of(Quips)(), "a", places)))
    assert [(one.feat, one.fans) for one in found] == [
        ("voted", (1,)),
        ("voted", (0, 2)),
        ("voted", ()),
    ]


def one_card(card):
    removed = [one for one in nc.find_game("beer-run-mini").rulebook.cards if one != card]
    return opened("beer-run-mini", piles=["free-for-all"], removed=removed, rounds=3)


@pytest.mark.parametrize(
    "lobby", [lambda: opened("tall-tales", rounds=2), lambda: one_card("guess-who")]
)
def test_the_host_can_hide_an_answer_after_the_end(lobby):
    night = played(lobby())
    first = next(one for one in exhibits(night) if one.fans)
    hide = {"type": "hide", "text": first.text}
    with pytest.raises(nc.Refusal, match="Only the host"):
        night.submit("guest-1", hide)
    after = night.submit("guest-0", hide)
    verify(after)
    assert after.submit("guest-0", hide) is after
    assert (after.seq, after.state.ended) == (night.seq + 1, night.state.ended)
    assert nc.Exhibit(first.seats, first.feat, first.fans, first.voters) in exhibits(after)

    def shows(one):
        views = [one.replay(None, step, "all") for step in range(1, 18)]
        return first.text.upper() in msgspec.json.encode([views, exhibits(one)]).decode().upper()

    assert shows(night)
    assert not shows(after)
    with pytest.raises(nc.Untimely, match="over"):
        after.submit("guest-0", {"type": "set_door", "locked": True})


def test_a_hidden_drawing_takes_its_titles_along():
    night = played(opened("napkin-art"))
    drawing = exhibits(night)[0].drawing
    after = exhibits(night.submit("guest-0", {"type": "hide_drawing", "drawing": drawing}))
    assert drawing not in [one.drawing for one in after]
    assert sum(not (one.text or one.strokes) for one in after) == 4


def test_a_stored_log_that_goes_on_after_its_end_still_opens():
    night = read_log(Path(__file__).parents[2] / "data/hidden-afterwards/night.jsonl")
    verify(night)
    assert [one.text for one in exhibits(night)] == ["FIB 0 0 Q", "", "FIB 2 2 Q", "FIB 3 3 Q"]
