from litestar import Controller, post
from litestar.params import JSONBody

from nightcap_api.http.auth import TheCaller
from nightcap_api.http.openapi import WITH_TOKEN
from nightcap_api.runtime.operations import history


class History(Controller):
    path = "/v1/history"

    @post(
        "/codes",
        summary="Get a lasting code that carries the caller's history to another device",
        status_code=200,
        **WITH_TOKEN,
    )
    async def give_history_code(
        self, caller: TheCaller, data: JSONBody[history.AskForHistoryCode]
    ) -> history.HistoryCode:
        return await history.give_code(caller, data)

    @post("/carry", summary="Share one history with a code's other holders", status_code=200)
    async def carry_history(
        self, caller: TheCaller, data: JSONBody[history.UseHistoryCode]
    ) -> history.Carried:
        return await history.carry(caller, data)

    @post("/leave", summary="Stop sharing a history", status_code=200, **WITH_TOKEN)
    async def leave_history(self, caller: TheCaller) -> history.LeftHistory:
        return await history.leave(caller)
