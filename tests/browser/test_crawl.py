"""Beer Run's board with forks."""

import re

from nightcap_core.games.beer_run.rulebooks.v1 import V1
from tests.browser.beer_run import asks, catch_up, fast_forward
from tests.browser.devices import SIDEWAYS, TV
from tests.servers import eventually, ok


def test_a_team_picks_its_way_gambles_and_names_a_rival(device, server):
    options = {"board": "crawl", "rounds": 100, "remote": True, "removed": list(V1.cards)}
    cards = [{"title": "Bet", "text": "Well?", kind: 5} for kind in ("gamble", "rival")]
    options["pack"] = {"drunk": cards * 50}
    ada = server.open(game="beer-run", seed="crawl", homies=["normal"] * 3, options=options)
    ok(ada.send({"type": "start"}))
    phone, tv = device(), device(size=TV)
    wanted = {"fork": "^Down", "gamble": "^Gamble", "rival": "^\u2068"}
    while wanted:
        prompt = fast_forward([ada], asks(*wanted))["prompts"][0]
        kind, before = prompt["kind"], ada.view()["table"]["told"]
        phone.sit_as(ada).sees(re.compile(r"Which way\?|Roll 4 or more|Who pays|Whom do"))
        phone.check(f"crawl-{kind}")
        phone.fits(f"crawl-{kind}", sideways=SIDEWAYS)
        tv.go(f"/n/{ada.night}/tv").sees("Round")
        tv.fits(f"crawl-tv-{kind}", tv=TV)
        phone.tap(re.compile(wanted.pop(kind)))
        table = eventually(lambda told=before: (now := ada.view()["table"])["told"] > told and now)
        event = table["feed"][before - table["told"]]
        assert event["type"] == {"fork": "walked", "gamble": "gambled", "rival": "targeted"}[kind]
        if kind == "fork":
            assert table["board"]["layout"]["cells"][event["to"]][0] == 6
        catch_up(phone)
        phone.go("/health")
        tv.go("/health")
