"""Reading a host's card pack. Nothing is stored until a night takes it as an option."""

from functools import partial

from nightcap_api.http.auth import Call
from nightcap_api.messages import ReadPack
from nightcap_core import Illegal, find_game
from nightcap_replays import Unreadable
from nightcap_replays.text_files import decoded


async def read(call: Call) -> ReadPack:
    game = find_game(call.path("game"))
    try:
        text, warning = decoded(await call.body())
    except Unreadable as error:
        raise Illegal("bad_pack", str(error)) from None
    pack = await call.bar.chore(partial(game.read_pack, text))
    return ReadPack(pack, warning)
