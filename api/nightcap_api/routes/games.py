from litestar import Controller, get, post
from litestar.params import FromPath, FromQuery
from msgspec.structs import replace

from nightcap_api import messages as m
from nightcap_api.http.auth import TheCaller
from nightcap_api.http.openapi import Upload
from nightcap_api.http.requests import StrictRequest
from nightcap_api.runtime.operations.lessons import lesson
from nightcap_api.runtime.operations.queries import game_info
from nightcap_core import Illegal, find_game
from nightcap_core.game import AnyGame
from nightcap_core.registry import broken_plugins, newest_games
from nightcap_core.script.teaching.lesson import Lesson, LineUp
from nightcap_replays import Unreadable
from nightcap_replays.text_files import decoded


class Games(Controller):
    path = "/v1/games"

    @get(summary="Games, their options and their Homies")
    async def list_games(self, caller: TheCaller, brief: FromQuery[bool] = False) -> m.Games:
        games = [game_info(caller, game) for game in newest_games().values()]
        if brief:
            games = [
                replace(one, reference={}, options_schema={}, commands_schema={}) for one in games
            ]
        return m.Games(games, [plugin.summary for plugin in broken_plugins()])

    @get("/{game:str}/{version:str}", summary="One version of a game")
    async def get_game(
        self, caller: TheCaller, game: FromPath[str], version: FromPath[str]
    ) -> m.GameInfo:
        return game_info(caller, find_game(f"{game}/{version}"))

    @get("/{game:str}/{version:str}/lesson", summary="How to win a game, or one of its cards")
    async def get_lesson(
        self,
        caller: TheCaller,
        game: FromPath[str],
        version: FromPath[str],
        card: FromQuery[str] = "",
        line_up: FromQuery[LineUp] = "alone",
    ) -> Lesson:
        rules = find_game(f"{game}/{version}")
        return await caller.services.workers.in_thread(lesson, rules, card, line_up)

    @post("/{game:str}/packs", summary="Check a card pack", status_code=200, operation_class=Upload)
    async def read_pack(self, request: StrictRequest, game: FromPath[str]) -> m.ReadPack:
        workers, rules = request.user.services.workers, find_game(game)
        return await request.while_connected(workers.in_thread(_read, rules, await request.body()))


def _read(game: AnyGame, data: bytes) -> m.ReadPack:
    try:
        text, warning = decoded(data)
    except Unreadable as error:
        raise Illegal("bad_pack", str(error)) from None
    return m.ReadPack(game.read_pack(text), warning)
