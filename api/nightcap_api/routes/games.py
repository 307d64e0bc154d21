from functools import partial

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
from nightcap_core.packs.preview import Hints
from nightcap_core.registry import broken_plugins, newest_games
from nightcap_core.script.game.lesson import Lesson, LineUp
from nightcap_replays.pack_files import preview_file
from nightcap_replays.text_files import CODE_PAGES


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

    @post(
        "/{game:str}/packs",
        summary="Read a pack, or a sheet of questions",
        status_code=200,
        operation_class=Upload,
    )
    async def read_pack(
        self,
        request: StrictRequest,
        game: FromPath[str],
        preview: FromQuery[bool] = False,
        card: FromQuery[str] = "",
        columns: FromQuery[str] = "",
        start: FromQuery[int] = 0,
        encoding: FromQuery[str] = "",
    ) -> m.ReadPack:
        if encoding and encoding not in CODE_PAGES:
            raise Illegal("bad_pack", f"An encoding is one of: {', '.join(CODE_PAGES)}.")
        hints = Hints(card, tuple(filter(None, columns.split(","))), start)
        job = partial(_read, find_game(game), await request.body(), hints, encoding, preview)
        return await request.while_connected(request.user.services.workers.in_thread(job))


def _read(game: AnyGame, data: bytes, hints: Hints, encoding: str, preview: bool) -> m.ReadPack:
    read, text, inferred = preview_file(game, data, hints, encoding)
    if not preview:
        return m.ReadPack(read.settled(), " ".join(read.remarks()) or None)
    code_pages = CODE_PAGES if inferred or encoding else None
    return m.ReadPack(read.pack, inferred, replace(read, pack=None), text, code_pages)
