"""A seat that changes hands while it holds a secret."""

from tests.api.evenings import mini
from tests.servers import Server, ok

BANNER = "The autopilot plays it until that is out"


def test_a_latecomer_watches_the_minigame_out_and_then_plays(device, server):
    game, options = mini("unconditional-war")
    (ada,) = server.table(1, game=game, options=options | {"timer": None})
    ok(ada.send({"type": "play", "form": "phone"}, ada.prompt()))
    late = device().go(f"/n/{ada.night}")
    late.type("Your name", "Bo")
    late.tap("Take a seat")
    late.sees(BANNER)
    late.check("veiled-minigame")
    while not ada.view()["table"]["last"]:
        ok(ada.send({"type": "autopilot"}, ada.prompt()))
    late.lacks(BANNER)
    assert late.guest.view()["prompts"]


def test_the_host_plays_for_a_guest_who_is_gone_from_the_next_round(device, tmp_path):
    with Server(tmp_path / "nights.db", settings="away_seconds=2") as server:
        ada, bo = server.table(options={"timer": None})
        ok(bo.order(beer=3))
        host = device(server).sit_as(ada)
        host.tap("Menu", "Options for Guest 1", "Play for them on this device", "Move it here")
        host.sees(BANNER)
        host.check("veiled-order")
        ok(ada.order())
        host.lacks(BANNER)
        assert [prompt["seat"] for prompt in ada.view()["prompts"]] == [0, 1]
        host.page.goto("about:blank")
