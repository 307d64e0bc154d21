"""A program that was written against a release finds all that it used."""

import json
import pkgutil
import random
from pathlib import Path

import pytest

from tests.released import surface
from tests.released.play import WORDS
from tests.servers import Server, ok

DATA = Path(__file__).parents[1] / "data"
RELEASES = 1, 2
PROSE = {"description", "summary", "examples", "info"}


def released(name, release=1):
    return json.loads((DATA / f"surface-{release}/{name}.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("surface") / "nights.db") as running:
        yield running


def lost(old, new, free, path=""):
    """The paths of what `old` has and `new` lacks. Lists may grow, and change their order."""
    if isinstance(old, dict) and isinstance(new, dict):
        kept = [key for key in old if key not in free]
        return [
            gone for key in kept for gone in lost(old[key], new.get(key), free, f"{path}/{key}")
        ]
    if isinstance(old, list) and isinstance(new, list):
        gone = [part for part in old if all(lost(part, other, free) for other in new)]
        return [f"{path}/{str(part)[:80]}" for part in gone]
    return [] if old == new else [path]


NAMES = [one for release in RELEASES for one in released("names", release).items()]
GONE = "DrinkExchangeEnv", "DrinkExchangeVectorEnv", "BeerRunEnv", "V1_ACTIONS", "V1_FEATURES"
MAKERS = [one for one in NAMES if one[0].endswith(".parallel_env")]
KEPT = [one for one in NAMES if one not in MAKERS and not any(name in one[0] for name in GONE)]


@pytest.mark.parametrize("name", GONE)
def test_the_changelog_names_what_is_gone(name):
    assert f"`{name}`" in (DATA.parents[1] / "CHANGELOG.md").read_text("utf-8")


@pytest.mark.parametrize(("name", "parameters"), MAKERS)
def test_a_pettingzoo_maker_takes_the_same_keywords(name, parameters):
    values = {"game": "mia", "options": None, "variant": None, "players": 4, "opponents": ()}
    values |= {"card": "medusa", "pile": None, "version": 2, "hints": True, "render_mode": "ansi"}
    values |= {"actions": "pushes", "reward": "win", "observation": 2, "full_info": True}
    values |= {"rounds": 1, "minigames": "learner"}
    table = pkgutil.resolve_name(name)(**{one: values[one] for _, one, _ in parameters})
    assert len(table.reset(seed=0)[0]) == 4


@pytest.mark.parametrize(("name", "parameters"), KEPT)
def test_a_public_name_takes_the_same_calls(name, parameters):
    now = surface.described(name)
    if parameters is None:
        assert now is None
        return
    by_position = [one[:2] for one in parameters if "POSITIONAL" in one[0]]
    assert [one[:2] for one in now[: len(by_position)]] == by_position
    assert {one[1] for one in parameters} <= {one[1] for one in now}
    assert {one[1] for one in now if one[2]} <= {one[1] for one in parameters if one[2]}


@pytest.mark.parametrize("release", RELEASES)
def test_every_command_keeps_its_flags(release):
    assert lost(released("flags", release), surface.flags(), ()) == []


def routes(document):
    def types(content):
        return {media.split(";")[0]: one["schema"].get("$ref") for media, one in content.items()}

    return {
        f"{method} {path}": {
            "id": one["operationId"],
            "needs a token": one["security"] == [{"token": []}],
            "takes": [
                [p["in"], p["name"], bool(p.get("required"))] for p in one.get("parameters", ())
            ],
            "body": types(one.get("requestBody", {}).get("content", {})),
            "answers": {
                status: types(answer["content"]) for status, answer in one["responses"].items()
            },
        }
        for path, methods in document["paths"].items()
        for method, one in methods.items()
    }


def test_every_route_and_schema_is_still_described(server):
    old, new = released("openapi"), ok(server.http.get("/openapi.json"))
    assert lost(routes(old), routes(new), ()) == []
    for document in old, new:
        # Generators refused this, which says no more than `maxItems` beside it.
        text = json.dumps(document["components"]).replace(', "items": false', "")
        document["components"] = json.loads(text.replace("schemas/Shown", "schemas/"))
    # Other games have a turning point of their own kind.
    turning_point = new["components"]["schemas"]["Review"]["properties"]["turning_point"]
    assert (
        old["components"]["schemas"]["Review"]["properties"].pop("turning_point")
        in (turning_point["anyOf"])
    )
    # A fork takes a `step` in its place.
    old["components"]["schemas"]["OpenFork"]["required"].remove("round")
    # Other scripts' tiles can name a seat. Beer Run's are still plain text.
    widened = ["OwnPart/properties/hand", "SceneView/properties/shown"]
    assert sorted(lost(old["components"], new["components"], PROSE)) == [
        f"/schemas/{tiles}/items/type" for tiles in widened
    ]
    for name in "OpenNight", "TakeSeat", "SendCommand", "OpenFork", "AskForPass", "UsePass":
        before, after = (one["components"]["schemas"][name]["required"] for one in (old, new))
        assert set(after) <= set(before)


def test_every_game_is_listed_as_it_was(server):
    old, new = released("games"), ok(server.http.get("/v1/games"))
    assert [game["id"] for game in new["games"]][:5] == [game["id"] for game in old["games"]]
    old["games"] = [game | {"reviews": True} for game in old["games"]]
    # Version 3's options have a default or a field of their own, and so a name of their own.
    renamed = json.dumps(new).replace("CrawlOptions", "FullOptions")
    new = json.loads(renamed.replace("PartyPackOptions", "PartyOptions"))
    # The list has the newest rules, and the released ones are a request away.
    assert lost(old, new, PROSE | {"rules", "reference"} | WORDS | {"hours", "characters"}) == []
    new["games"] = [ok(server.http.get(f"/v1/games/{game['rules']}")) for game in old["games"]]
    assert lost(old, new, PROSE | WORDS | {"table", "phone", "crowd", "hours", "characters"}) == []


def test_a_loss_is_noticed():
    assert lost({"a": [1, {"b": 2}], "c": 3}, {"a": [{"b": 3}, 1]}, ()) == ["/a/{'b': 2}", "/c"]


@pytest.mark.parametrize("version", ["", "/1", "/2"])
@pytest.mark.parametrize("game", ["beer-run", "beer-run-mini", "beer-run-party"])
def test_a_client_that_answers_from_choices_finishes_a_night(server, game, version):
    known = {"turn", "beer", "shop", "discard", "dare", "intro", "pick", "report", "confirm"}
    if not version:
        known |= {"fork", "gamble", "rival"}
    open_ended = {"say": {"type": "say", "text": "ale"}, "report": {"type": "report", "places": []}}
    ada = server.open(game=game + version, homies=["normal"] * 3, options={"rounds": 6}, seed="old")
    view, luck = ok(ada.send({"type": "start"})), random.Random(game)
    while view["phase"] != "over":
        prompt = view["prompts"][0]
        assert prompt["kind"] in known | {*open_ended}
        answer = luck.choice(prompt.get("choices") or [open_ended[prompt["kind"]]])
        view = ok(ada.send(answer, prompt["key"]))
    assert (view["rules"], view["ended_early"]) == (game + (version or "/3"), False)
