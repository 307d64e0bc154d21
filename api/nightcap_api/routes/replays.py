from typing import Annotated, Any, cast

from litestar import Controller, Response, get, post
from litestar.params import FromPath, QueryParameter

from nightcap_api.http.auth import TheCaller
from nightcap_api.http.openapi import TEXT, Upload
from nightcap_api.http.requests import StrictRequest
from nightcap_api.http.responses import Encoded
from nightcap_api.settings import MAX_UPLOAD_BYTES
from nightcap_core import Review, View, review
from nightcap_core.night.visibility import Through
from nightcap_core.reviews.captions import Captions, captions

Step = Annotated[int | None, QueryParameter(description="A record's `seq`; by default the last.")]
Seat = Annotated[
    Through,
    QueryParameter(description="One of the caller's seats; any, or `all`, once the night is over."),
]

# Checking a record costs about what a small request does, and takes this many bytes.
_BYTES_PER_REQUEST = 4096


class Replays(Controller):
    path = "/v1/nights/{night:str}"

    @get("/replay", summary="An earlier view")
    async def replay(
        self, request: StrictRequest, night: FromPath[str], step: Step = None, seat: Seat = None
    ) -> View:
        caller = request.user
        replaying = caller.services.replays.stored(night, caller.guest_id, step, seat)
        return await request.while_connected(replaying)

    @get("/log", summary="A finished night's log file", media_type=TEXT)
    async def get_log(self, request: StrictRequest, night: FromPath[str]) -> Response[str]:
        caller = request.user
        log: Any = await request.while_connected(
            caller.services.replays.log(night, caller.guest_id)
        )
        return Response(
            log, headers={"content-disposition": f'attachment; filename="{night}.jsonl"'}
        )

    @get("/captions", summary="A finished night's steps in words, and its rounds")
    async def get_captions(self, caller: TheCaller, night: FromPath[str]) -> Response[Captions]:
        return Encoded(await caller.services.replays.study(night, captions))

    @get("/review", summary="A finished night's review")
    async def get_review(self, caller: TheCaller, night: FromPath[str]) -> Response[Review]:
        return Encoded(await caller.services.replays.review(night))


class LogFiles(Controller):
    path = "/v1/logs"
    request_max_body_size = MAX_UPLOAD_BYTES

    @post(
        "/check",
        summary="Verify a log file, and get it back as plain UTF-8. `Location` finds it again",
        status_code=200,
        media_type=TEXT,
        operation_class=Upload,
    )
    async def check_log(self, request: StrictRequest) -> Response[str]:
        key, text = await _opened(request)
        return Response(cast(Any, text), headers={"location": f"/v1/logs/{key}"})

    @post("/replay", summary="A view from a log file", status_code=200, operation_class=Upload)
    async def replay_log(
        self, request: StrictRequest, step: Step = None, seat: Seat = None
    ) -> View:
        key, _ = await _opened(request)
        return await request.while_connected(request.user.services.replays.of_file(key, step, seat))

    @get("/{log:str}/replay", summary="A view from a log file that was checked just now")
    async def replay_checked_log(
        self, request: StrictRequest, log: FromPath[str], step: Step = None, seat: Seat = None
    ) -> View:
        return await request.while_connected(request.user.services.replays.of_file(log, step, seat))

    @get("/{log:str}/captions", summary="The captions of a log file that was checked just now")
    async def caption_checked_log(
        self, caller: TheCaller, log: FromPath[str]
    ) -> Response[Captions]:
        return Encoded(await caller.services.replays.study_file(log, captions))

    @get("/{log:str}/review", summary="The review of a log file that was checked just now")
    async def review_checked_log(self, caller: TheCaller, log: FromPath[str]) -> Response[Review]:
        return Encoded(await caller.services.replays.study_file(log, review))


async def _opened(request: StrictRequest) -> tuple[str, bytes]:
    data, services = await request.body(), request.user.services
    services.rates.requests.take(request.user.address, len(data) // _BYTES_PER_REQUEST)
    return await request.while_connected(services.replays.open_file(data))
