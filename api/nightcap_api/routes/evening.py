from typing import Annotated

from litestar import Controller, get, post
from litestar.params import FromPath, JSONBody, QueryParameter

from nightcap_api import messages as m
from nightcap_api.http.auth import TheCaller
from nightcap_api.runtime.operations import evening
from nightcap_replays.recap.recap import Recap

Tonight = Annotated[bool, QueryParameter(description="Only since the last pause of 12 hours.")]


class Evening(Controller):
    path = "/v1"

    @post("/rooms", summary="Open a night whose first guest becomes the host")
    async def open_room(self, caller: TheCaller, data: JSONBody[m.OpenRoom]) -> m.RoomOpened:
        return await evening.open_room(caller, data)

    @get("/nights/{night:str}/evening", summary="The evening's nights so far, and its standings")
    async def get_evening(
        self, caller: TheCaller, night: FromPath[str], tonight: Tonight = False
    ) -> m.Evening:
        return await evening.evening(caller, night, tonight)

    @post("/nights/{night:str}/reactions", summary="Send a reaction to the TV", status_code=200)
    async def react(
        self, caller: TheCaller, night: FromPath[str], data: JSONBody[m.React]
    ) -> m.Reaction:
        return await evening.react(caller, night, data)

    @post("/nights/{night:str}/choosing", summary="Have the TV show the games", status_code=200)
    async def set_choosing(
        self, caller: TheCaller, night: FromPath[str], data: JSONBody[m.Choosing]
    ) -> m.Choosing:
        await evening.set_choosing(caller, night, data.on)
        return data

    @post("/nights/{night:str}/finale", summary="End the evening, or go on", status_code=200)
    async def set_finale(
        self, caller: TheCaller, night: FromPath[str], data: JSONBody[m.SetFinale]
    ) -> m.SetFinale:
        await evening.set_finale(caller, night, data)
        return data

    @get("/nights/{night:str}/recap", summary="The recap of the evening that a night is part of")
    async def get_recap(self, caller: TheCaller, night: FromPath[str]) -> Recap:
        return await caller.services.recaps.recap(night, caller.guest_id)
