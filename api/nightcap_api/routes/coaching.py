from typing import Annotated

from litestar import Controller, Response, get
from litestar.params import FromPath, QueryParameter

from nightcap_api.http.auth import TheCaller
from nightcap_api.http.requests import StrictRequest
from nightcap_api.http.responses import Encoded
from nightcap_api.runtime.operations import coaching
from nightcap_core import Coaching, Weighing

Seat = Annotated[int, QueryParameter(description="Any seat of the night, from 0.")]
Step = Annotated[int, QueryParameter(description="The `seq` of a move's record.")]


class Coach(Controller):
    path = "/v1/nights/{night:str}"

    @get("/coach", summary="What else a seat could have done in a finished night")
    async def get_coach(
        self, caller: TheCaller, night: FromPath[str], seat: Seat
    ) -> Response[Coaching]:
        return Encoded(await coaching.coached(caller, night, seat))

    @get("/weighing", summary="What a Homie was weighing at one step of a finished night")
    async def get_weighing(
        self, request: StrictRequest, night: FromPath[str], step: Step
    ) -> Weighing:
        return await request.while_connected(coaching.weighed(request.user, night, step))
