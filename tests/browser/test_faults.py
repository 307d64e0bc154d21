"""What phones show when a game has a bug, or the database loses moves."""

import re

from playwright.sync_api import expect

from tests.api.test_faulty_plugins import SAY, FaultyServer
from tests.failover import Standby
from tests.servers import Server, ok


def test_a_table_is_told_of_a_games_bug_and_its_host_goes_on_to_another(device, tmp_path):
    with FaultyServer(tmp_path, 5) as server:
        ada, _ = server.table(game="faulty")
        host, tv = device(server).sit_as(ada), device(server).go(f"/n/{ada.night}/tv")
        host.sees("Your turn")
        server.switch.set("decide")
        host.tap(re.compile("^(Say|1)"))
        host.sees("Faulty Towers has a bug. The server's log has the details.")
        tv.sees("Faulty Towers has a bug. If it is stuck, the host can end the night.")
        host.check("fault-banner")

        server.switch.set("view")
        ok(ada.send(SAY, "turn-0"))
        tv.sees("The host can end it, and pick another game.")
        host.sees("You can end it, and pick another game.")
        host.check("fault-page")
        host.tap("End the night", "End it")
        host.sees("This night is over.")
        host.check("fault-over")
        host.tap("Next game")
        host.pick_game("Drink Exchange")
        host.sees("Start")
        expect(tv.page).not_to_have_url(re.compile(ada.night))


def test_a_phone_goes_back_to_the_round_that_the_database_has_kept(device, tmp_path):
    with Standby() as standby, Server(standby.url, errors=tmp_path / "errors") as server:
        ada, bo = server.table()
        standby.falls_behind(server)
        for guest in ada, bo:
            ok(guest.order(beer=1))
        phone = device(server).sit_as(ada)
        phone.sees("Round 2")
        standby.takes_over(server)
        phone.sees("The server has lost the last moves.")
        phone.sees("Round 1")
        phone.check("rolled-back")
