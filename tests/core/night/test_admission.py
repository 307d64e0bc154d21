"""What was let in once stays valid, however admission tightens."""

import pytest

from nightcap_core.night.decide import unprompted_move
from nightcap_core.records import commands as c
from nightcap_core.records.record import Move
from nightcap_replays.log import logfile
from tests.core.nights import lobby, refused
from tests.replays.logs import log_of

NIGHT = lobby("Ada", "Bo")


def by(guest, command):
    return unprompted_move(NIGHT.state, guest, command, 0)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (by("cy", c.Join("C" * 65)), "bad_name"),
        (by("ada", c.AddHomie("easy", " ")), "bad_name"),
        (by("bo", c.TakeOver()), "host_present"),
        (Move(0, "autopilot", None, c.End()), "not_abandoned"),
    ],
)
def test_a_move_that_is_refused_today_verifies_in_a_log(move, code):
    with refused(code):
        NIGHT.moved(move)
    once = NIGHT.decided(move)
    assert logfile.load(log_of(once)).night == once


@pytest.mark.parametrize("name", ["C" * 257, "Cy\n=1+1", "\x1b[2J"])
def test_no_log_holds_a_name_that_could_steer_what_shows_it(name):
    with refused("bad_name"):
        NIGHT.decided(by("cy", c.Join(name)))
