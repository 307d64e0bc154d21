from litestar import Controller, Response, post
from litestar.params import FromPath, JSONBody

from nightcap_api import messages as m
from nightcap_api.http.auth import Key, TheCaller
from nightcap_api.http.openapi import WITH_TOKEN
from nightcap_api.runtime.operations import forks, passes, seats
from nightcap_core.night.views import Claim


class Seats(Controller):
    path = "/v1/nights/{night:str}"

    @post("/seats", summary="Take a seat")
    async def join(
        self, caller: TheCaller, night: FromPath[str], data: JSONBody[m.TakeSeat], key: Key = None
    ) -> m.Seated:
        return await seats.join(caller, night, data, key)

    @post("/passes", summary="Get a pass that moves a seat to another browser", **WITH_TOKEN)
    async def give_pass(
        self, caller: TheCaller, night: FromPath[str], data: JSONBody[m.AskForPass], key: Key = None
    ) -> m.GivenPass:
        return await passes.give_pass(caller, night, data.seat)

    @post("/move-ins", summary="Use a pass")
    async def move_in(
        self, caller: TheCaller, night: FromPath[str], data: JSONBody[m.UsePass], key: Key = None
    ) -> m.Seated:
        return await passes.move_in(caller, night, data, key)

    @post("/claims", summary="Say that a seat is yours, and ask to have it back")
    async def claim_seat(
        self, caller: TheCaller, night: FromPath[str], data: JSONBody[m.AskForPass]
    ) -> m.MadeClaim:
        return await passes.claim(caller, night, data.seat)

    @post("/claims/{claim:str}", summary="Allow or refuse a claim", status_code=200, **WITH_TOKEN)
    async def answer_claim(
        self,
        caller: TheCaller,
        night: FromPath[str],
        claim: FromPath[str],
        data: JSONBody[m.AnswerClaim],
    ) -> Claim:
        return await passes.answer_claim(caller, night, claim, data.allow)

    @post("/forks", summary="Play a finished night on from some step")
    async def open_fork(
        self, caller: TheCaller, night: FromPath[str], data: JSONBody[m.OpenFork], key: Key = None
    ) -> Response[m.Seated]:
        opened = await forks.open_fork(caller, night, data, key)
        return Response(opened, headers={"location": f"/v1/nights/{opened.night}"})
