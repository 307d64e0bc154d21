import copy
import pickle

import pytest

from nightcap_core import Luck, Night
from nightcap_replays import Conflict, open_store
from tests.core.nights import send, started


def paused_and_resumed(night, times):
    for _ in range(times):
        night = send(send(night, "ada", "pause"), "ada", "resume")
    return night


LONG = paused_and_resumed(started("Ada", "Bo"), 300)


def test_a_long_night_is_the_same_value_however_it_was_put_together():
    assert [record.seq for record in LONG.records] == list(range(1, 603))
    for seq in 1, 255, 256, 257, 512, 602:
        assert LONG.records_after(seq) == LONG.records[seq:]
        assert LONG.at_step(seq).extended(LONG.records[seq:]) == LONG
    assert Night.rebuild(LONG.id, LONG.records) == LONG
    assert pickle.loads(pickle.dumps(LONG)) == copy.deepcopy(LONG) == LONG


def test_late_whims_are_the_same_bytes_of_the_same_block():
    luck = Luck("late")
    block = luck.block("whims/3", 16 * 800)
    assert b"".join(luck.whims(3, turn) for turn in range(800)) == block


def test_appending_notices_another_writer(tmp_path):
    with open_store(tmp_path / "db") as one, open_store(tmp_path / "db") as other:
        one.append(LONG.id, 0, LONG.records[:2])
        other.append(LONG.id, 2, LONG.records[2:3])
        with pytest.raises(Conflict, match="has 3 records, not 2"):
            one.append(LONG.id, 2, LONG.records[2:3])
        for seq in range(3, 9):
            one.append(LONG.id, seq, LONG.records[seq : seq + 1])
        other.purge([LONG.id])
        with pytest.raises(Conflict, match="has 0 records, not 9"):
            one.append(LONG.id, 9, LONG.records[9:])
