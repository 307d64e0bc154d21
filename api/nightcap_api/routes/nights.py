from typing import Annotated

from litestar import Controller, Response, get, post
from litestar.params import FromPath, JSONBody, QueryParameter
from litestar.response import Stream

from nightcap_api import messages as m
from nightcap_api.http.auth import Key, TheCaller
from nightcap_api.http.openapi import WITH_TOKEN
from nightcap_api.http.requests import StrictRequest
from nightcap_api.http.responses import Encoded
from nightcap_api.routes.stream import EventStream
from nightcap_api.runtime.operations import commands, history, passes, queries, seats
from nightcap_api.settings import MAX_PAGE
from nightcap_core import View

Limit = Annotated[int, QueryParameter(schema_extra={"minimum": 1, "maximum": MAX_PAGE})]
Cursor = Annotated[str | None, QueryParameter(description="The `next` of the page before.")]
Seat = Annotated[
    int | None,
    QueryParameter(description="One of the caller's seats; any seat once the night is over."),
]
Watch = Annotated[bool, QueryParameter(description="Also a night that has no seat to take.")]
Reactions = Annotated[bool, QueryParameter(description="Also send events named `reaction`.")]
Screen = Annotated[
    bool, QueryParameter(description="A person is looking, so Homies take a moment.")
]
Code = Annotated[
    str | None,
    QueryParameter(description="Its join code, for a spectator who follows a group's evening."),
]
Command = JSONBody[m.SendCommand]


class Nights(Controller):
    path = "/v1"

    @post("/nights", summary="Open a night")
    async def open_night(
        self, caller: TheCaller, data: JSONBody[m.OpenNight], key: Key = None
    ) -> Response[m.NightOpened]:
        opened = await seats.open_night(caller, data, key)
        return Response(opened, headers={"location": f"/v1/nights/{opened.night}"})

    @get("/nights", summary="The caller's nights, newest first", **WITH_TOKEN)
    async def list_nights(
        self, caller: TheCaller, limit: Limit = 20, cursor: Cursor = None
    ) -> m.Page:
        return await history.own_nights(caller, limit, cursor)

    @get("/record", summary="The caller's wins and tallies, by game", **WITH_TOKEN)
    async def get_record(self, caller: TheCaller) -> m.GuestRecord:
        return await history.record(caller)

    @get("/codes/{code:str}", summary="The night that a code joins")
    async def find_code(
        self, caller: TheCaller, code: FromPath[str], watch: Watch = False
    ) -> m.FoundNight:
        return await queries.find_code(caller, code, watch)

    @post("/passes/find", summary="The night that a pass is for", status_code=200)
    async def find_pass(self, caller: TheCaller, data: JSONBody[m.UsePass]) -> m.FoundNight:
        return await passes.find_pass(caller, data)

    @get("/nights/{night:str}", summary="The caller's view")
    async def get_view(
        self, caller: TheCaller, night: FromPath[str], seat: Seat = None, code: Code = None
    ) -> View:
        room = await caller.enter(night)
        invited = caller.is_invited(room, code)
        if seat is None:
            return room.view(caller.guest_id, invited)
        return room.seat_view(caller.guest_id, seat, invited)

    @post(
        "/nights/{night:str}/commands",
        summary="Answer a prompt, or give a host's command",
        status_code=200,
        **WITH_TOKEN,
    )
    async def send_command(
        self, request: StrictRequest, night: FromPath[str], data: Command, key: Key = None
    ) -> Response[View]:
        caller = request.user  # Injecting it would cost a twentieth of a move.
        room = await commands.send(caller, night, data, key)
        return Encoded(room.encoded(caller.guest_id))

    @get(
        "/nights/{night:str}/stream",
        summary="The view now and after changes: each event's data is a View, and its id the seq",
        media_type="text/event-stream",
        response_headers={"x-accel-buffering": "no"},
    )
    async def stream(
        self,
        caller: TheCaller,
        night: FromPath[str],
        reactions: Reactions = False,
        screen: Screen = False,
        code: Code = None,
    ) -> Stream:
        room = await caller.enter(night)
        invited = caller.is_invited(room, code)
        return EventStream(caller, room, invited=invited, reactions=reactions, screen=screen)
