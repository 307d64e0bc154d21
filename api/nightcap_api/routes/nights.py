"""The routes. Each parses, calls one function, and answers. `openapi.py` describes them."""

from litestar import get, post, route
from litestar.types import ASGIApp, Receive, Scope, Send
from msgspec.json import Decoder

from nightcap_api import invitations, packs
from nightcap_api import messages as m
from nightcap_api.answers import Answer
from nightcap_api.http import openapi
from nightcap_api.http.auth import AnyRequest, Call
from nightcap_api.routes import pages
from nightcap_api.runtime import commands, metrics, queries, replays, seats
from nightcap_core import find_game

_NIGHT = "/v1/nights/{night:str}"
_OPEN_NIGHT = Decoder(m.OpenNight)
_TAKE_SEAT = Decoder(m.TakeSeat)
_OPEN_FORK = Decoder(m.OpenFork)
_SEND_COMMAND = Decoder(m.SendCommand)
_ASK_FOR_PASS = Decoder(m.AskForPass)
_ASK_FOR_QR = Decoder(m.AskForQr)
_USE_PASS = Decoder(m.UsePass)


@route("/health", http_method=["GET", "HEAD"])
async def health(request: AnyRequest) -> ASGIApp:
    return Answer(await queries.health(Call(request).bar))


@get("/metrics")
async def scrape(request: AnyRequest) -> ASGIApp:
    call = await Call.admitted(request)
    return Answer(call.bar.metrics.text(), media_type=metrics.MEDIA_TYPE)


@get(["/openapi.json", "/schema/openapi.json"])
async def schema(request: AnyRequest) -> ASGIApp:
    game = (await Call.admitted(request)).query("game")
    return Answer(openapi.document(None if game is None else find_game(game)))


@get("/v1/games")
async def games(request: AnyRequest) -> ASGIApp:
    return Answer(queries.games((await Call.admitted(request)).bar))


@get("/v1/games/{game:str}/{version:str}")
async def game_version(request: AnyRequest) -> ASGIApp:
    call = await Call.admitted(request)
    game = find_game(f"{call.path('game')}/{call.path('version')}")
    return Answer(queries.game_info(call.bar, game))


@post("/v1/games/{game:str}/packs")
async def read_pack(request: AnyRequest) -> ASGIApp:
    return Answer(await packs.read(await Call.admitted(request)))


@post("/v1/nights")
async def open_night(request: AnyRequest) -> ASGIApp:
    call = await Call.admitted(request)
    opened = await seats.open_night(call, await call.json(_OPEN_NIGHT))
    return Answer(opened, 201, headers={"location": f"/v1/nights/{opened.night}"})


@get("/v1/nights")
async def own_nights(request: AnyRequest) -> ASGIApp:
    return Answer(await queries.own_nights(await Call.admitted(request)))


@get("/v1/record")
async def record(request: AnyRequest) -> ASGIApp:
    return Answer(await queries.record(await Call.admitted(request)))


@get("/v1/codes/{code:str}")
async def find_code(request: AnyRequest) -> ASGIApp:
    return Answer(await queries.find_code(await Call.admitted(request)))


@post(f"{_NIGHT}/seats")
async def join(request: AnyRequest) -> ASGIApp:
    call = await Call.admitted(request)
    return Answer(await seats.join(call, await call.json(_TAKE_SEAT)), 201)


@post(f"{_NIGHT}/passes")
async def give_pass(request: AnyRequest) -> ASGIApp:
    call = await Call.admitted(request)
    return Answer(await seats.give_pass(call, await call.json(_ASK_FOR_PASS)), 201)


@post(f"{_NIGHT}/move-ins")
async def move_in(request: AnyRequest) -> ASGIApp:
    call = await Call.admitted(request)
    return Answer(await seats.move_in(call, await call.json(_USE_PASS)), 201)


@post(f"{_NIGHT}/commands")
async def send_command(request: AnyRequest) -> ASGIApp:
    call = await Call.admitted(request)
    return Answer(await commands.send(call, await call.json(_SEND_COMMAND)))


@get(_NIGHT)
async def view(request: AnyRequest) -> ASGIApp:
    return Answer(await queries.view(await Call.admitted(request)))


@get(f"{_NIGHT}/stream")
async def stream(request: AnyRequest) -> ASGIApp:
    call = await Call.admitted(request)
    room = await call.bar.rooms.current(call.path("night"))

    async def events(scope: Scope, receive: Receive, send: Send) -> None:
        with call.bar.rates.stream(call.address):
            await call.bar.streams.serve(room, call.guest_id, receive, send)

    return events


@get(f"{_NIGHT}/replay")
async def replay(request: AnyRequest) -> ASGIApp:
    return Answer(await replays.stored(await Call.admitted(request)))


@get(f"{_NIGHT}/log")
async def log(request: AnyRequest) -> ASGIApp:
    call = await Call.admitted(request)
    body = await queries.log(call)
    download = {"content-disposition": f'attachment; filename="{call.path("night")}.jsonl"'}
    return Answer(body, media_type=openapi.LOG_MEDIA_TYPE, headers=download)


@get(f"{_NIGHT}/review")
async def review(request: AnyRequest) -> ASGIApp:
    return Answer(await queries.review(await Call.admitted(request)))


@post(f"{_NIGHT}/forks")
async def open_fork(request: AnyRequest) -> ASGIApp:
    call = await Call.admitted(request)
    opened = await seats.open_fork(call, await call.json(_OPEN_FORK))
    return Answer(opened, 201, headers={"location": f"/v1/nights/{opened.night}"})


@post("/v1/logs/check")
async def check_log(request: AnyRequest) -> ASGIApp:
    log = await replays.checked_log(await Call.admitted(request))
    return Answer(log, media_type=openapi.LOG_MEDIA_TYPE)


@post("/v1/logs/replay")
async def replay_log(request: AnyRequest) -> ASGIApp:
    return Answer(await replays.sent(await Call.admitted(request)))


@get("/v1/reach")
async def reach(request: AnyRequest) -> ASGIApp:
    return Answer(invitations.reach(await Call.admitted(request)))


@post("/v1/qr")
async def qr_code(request: AnyRequest) -> ASGIApp:
    call = await Call.admitted(request)
    return Answer(invitations.qr_code(await call.json(_ASK_FOR_QR)))


# These count against no rate limit: 99 phones that load the client at once ask for 4,000 files.
@route(["/", "/n/{rest:path}", "/replay", "/print"], http_method=["GET", "HEAD"])
async def page(request: AnyRequest) -> ASGIApp:
    return pages.answer(Call(request), pages.PAGE)


@get("/web/{file:path}")
async def client_file(request: AnyRequest) -> ASGIApp:
    call = Call(request)
    return pages.answer(call, call.path("file").lstrip("/"))


PAGES = [page, client_file]
ROUTES = [
    health,
    scrape,
    schema,
    games,
    game_version,
    read_pack,
    open_night,
    own_nights,
    record,
    find_code,
    join,
    give_pass,
    move_in,
    send_command,
    view,
    stream,
    replay,
    log,
    review,
    open_fork,
    check_log,
    replay_log,
    reach,
    qr_code,
]
