"""Forgeries: logs that were changed, and then given a sound hash chain."""

from contextlib import suppress
from functools import reduce
from operator import getitem

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nightcap_replays import BadLog, Unreadable, verify
from nightcap_replays.errors import MissingGame
from nightcap_replays.log import logfile
from nightcap_replays.log.decoding import rebuilt
from tests.core.nights import GAME
from tests.replays.logs import OVER, lines_of, log_of, rechained

# Record 4 is the Homie's order, 5 is Ada's, and 6 the autopilot's, which settles round 1.
SETTLED = OVER.at_step(6)


def forged(night, seq, path, value):
    lines = lines_of(night)
    reduce(getitem, path[:-1], lines[seq])[path[-1]] = value
    return rechained(lines)


@pytest.mark.parametrize(
    ("seq", "path", "value", "message"),
    [
        (6, ["events", 4, "roll", "amount"], 1, r"events\[4\]\.roll\.amount is 1, and should be 3"),
        (6, ["events", 1, "prices", "soda"], 19, r"events\[1\]\.prices\.soda is 19"),
        (3, ["events", 1, "event"], "empty_keg", 'should be "broken_ice_machine"'),
        (3, ["events", 1, "tip"], None, "tip is absent"),
        (6, ["events"], [], r"events\[0\] is absent"),
        (1, ["events", 0, "seed_hash"], "0" * 64, "seed_hash"),
        (1, ["command", "seed"], "a luckier one", "seed"),
        (1, ["command"], {"type": "start"}, "begins with its host opening it"),
        (5, ["command", "units", "beer"], 4, "beer is 3, and should be 4"),
        (5, ["command", "units", "beer"], 11, "cost 110 coins"),
        (5, ["guest"], "li", "for someone else"),
        (5, ["by"], "homie", "for someone else"),
        (4, ["by"], "guest", "for someone else"),
        (3, ["guest"], "li", "not in the name of the guest"),
        (5, ["at"], 2999, "older than the one before"),
        (6, ["at"], 42_999, "rules refuse"),
        (5, ["events", 0, "type"], 7, "cannot be read"),
    ],
)
def test_a_forgery_fails_and_names_its_line(seq, path, value, message):
    with pytest.raises(BadLog, match=f"^Line {seq + 1}: Record {seq} .*{message}") as caught:
        logfile.load(forged(OVER, seq, path, value))
    assert caught.value.seq == seq


@pytest.mark.parametrize("path", [["events", 0, "type"], ["command", "type"], ["note"]])
def test_what_a_newer_nightcap_may_have_written_is_not_called_damage(path):
    with pytest.raises(MissingGame, match=r"^Record 5 .* newer Nightcap"):
        logfile.load(forged(OVER, 5, path, "jackpot"))


def test_nothing_follows_the_end():
    header, *records = lines_of(OVER)
    lines = [header | {"records": OVER.seq + 1}, *records, records[-1] | {"seq": OVER.seq + 1}]
    with pytest.raises(BadLog, match=f"Line {OVER.seq + 2}: .*night is over"):
        logfile.load(rechained(lines))


def places_in(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places_in(value[key], (*path, key))


@settings(max_examples=400)
@given(
    place=st.sampled_from(
        [p for p in places_in(lines_of(SETTLED)) if p[1:] not in [(), ("hash",)]]
    ),
    value=st.sampled_from([None, True, -1, 0, 9, 10**30, 0.5, "", "li", "\0", [], [[]], {}]),
)
def test_any_forged_value_is_refused_cleanly_or_changes_no_event(place, value):
    with suppress(BadLog, Unreadable):
        night = logfile.load(forged(SETTLED, place[0], place[1:], value)).night
        assert [r.events for r in night.records] == [r.events for r in SETTLED.records]


def test_verifying_runs_no_homie(monkeypatch):
    monkeypatch.setattr(GAME, "homies", {})
    verify(OVER)
    assert logfile.load(log_of(OVER)).night == OVER


def test_events_that_cannot_be_folded_are_a_bad_log():
    bodies = logfile.load(log_of(SETTLED)).bodies
    without_a_start = bodies[2].replace(b'{"type":"started"},', b"")
    with pytest.raises(BadLog, match="do not fit together"):
        rebuilt(OVER.id, [*bodies[:2], without_a_start, *bodies[3:]])
