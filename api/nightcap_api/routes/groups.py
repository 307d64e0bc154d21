from typing import Any

from litestar import Controller, Response, get, post
from litestar.params import FromPath, JSONBody

from nightcap_api import group_messages as g
from nightcap_api import messages as m
from nightcap_api.http.auth import Key, TheCaller
from nightcap_api.http.openapi import WITH_TOKEN
from nightcap_api.http.responses import Encoded
from nightcap_api.routes.nights import Cursor, Limit
from nightcap_api.runtime.operations import group_members, group_packs, group_rooms, groups
from nightcap_api.settings import GROUP_PAGE
from nightcap_core import View
from nightcap_replays.store.groups import shown

Part = FromPath[str]
_DONE: dict[str, Any] = {"status_code": 200, **WITH_TOKEN}


class Groups(Controller):
    path = "/v1"

    @post("/groups", summary="Make a group of the evening that the caller hosts", **WITH_TOKEN)
    async def make_group(
        self, caller: TheCaller, data: JSONBody[g.MakeGroup], key: Key = None
    ) -> g.GroupKey:
        return await group_rooms.make(caller, data, key)

    @get("/groups", summary="The groups that the caller hosts", **WITH_TOKEN)
    async def list_groups(self, caller: TheCaller) -> g.HostedGroups:
        return await groups.own_groups(caller)

    @post("/group-keys", summary="Become a group's host, with its recovery key", status_code=200)
    async def use_group_key(self, caller: TheCaller, data: JSONBody[g.UseKey]) -> g.GroupHosted:
        return await groups.use_key(caller, data)

    @get("/nights/{night:str}/group", summary="A night's group, its members and last champion")
    async def get_group_of_night(self, caller: TheCaller, night: Part) -> g.GroupOfNight:
        return await group_rooms.of_night(caller, night)

    @post(
        "/nights/{night:str}/pack",
        summary="Put one of its group's packs into a night",
        status_code=200,
        **WITH_TOKEN,
    )
    async def use_group_pack(
        self, caller: TheCaller, night: Part, data: JSONBody[g.UsePack], key: Key = None
    ) -> Response[View]:
        room = await group_packs.use(caller, night, data, key)
        return Encoded(room.encoded(caller.guest_id))


class WithTheCode(Controller):
    path = "/v1/groups/{code:str}"

    @get(summary="A group's page")
    async def get_group(self, caller: TheCaller, code: Part) -> g.GroupPage:
        return await groups.page(caller, code)

    @get("/evenings", summary="A group's evenings, newest first")
    async def list_group_evenings(
        self, caller: TheCaller, code: Part, limit: Limit = GROUP_PAGE, cursor: Cursor = None
    ) -> shown.GroupEvenings:
        return await groups.evenings(caller, code, limit, cursor)

    @get("/seasons/{season:int}", summary="A season's table")
    async def get_season(
        self, caller: TheCaller, code: Part, season: FromPath[int]
    ) -> shown.SeasonTable:
        return await groups.season(caller, code, season)

    @get("/members/{member:str}", summary="A member's ratings, rivals and last games")
    async def get_member(self, caller: TheCaller, code: Part, member: Part) -> shown.MemberPage:
        return await group_members.page(caller, code, member)

    @get("/members/{member:str}/games", summary="A member's games, newest first")
    async def list_member_games(
        self, caller: TheCaller, code: Part, member: Part, limit: Limit = 20, cursor: Cursor = None
    ) -> shown.MemberGames:
        return await group_members.games(caller, code, member, limit, cursor)

    @post("/rooms", summary="Open a room for a group, or find the one that is on")
    async def open_group_room(
        self, caller: TheCaller, code: Part, data: JSONBody[g.OpenGroupRoom]
    ) -> m.RoomOpened:
        return await group_rooms.open_room(caller, code, data)

    @post(
        "/evenings",
        summary="Bring the evening that the caller hosts into a group",
        status_code=200,
        **WITH_TOKEN,
    )
    async def attach_evening(
        self, caller: TheCaller, code: Part, data: JSONBody[g.AttachEvening]
    ) -> g.GroupCode:
        return await group_rooms.attach(caller, code, data)


class AsItsHost(Controller):
    path = "/v1/groups/{code:str}"

    @post(summary="Rename a group, or say who may start its evenings", **_DONE)
    async def change_group(
        self, caller: TheCaller, code: Part, data: JSONBody[g.ChangeGroup]
    ) -> g.GroupCode:
        return await groups.amend(caller, code, data)

    @post("/code", summary="Give a group a new code", **_DONE)
    async def renew_group_code(self, caller: TheCaller, code: Part) -> g.GroupCode:
        return await groups.renew_code(caller, code)

    @post("/key", summary="Give a group a new recovery key", **_DONE)
    async def renew_group_key(
        self, caller: TheCaller, code: Part, data: JSONBody[g.RenewKey]
    ) -> g.GroupKey:
        return await groups.renew_key(caller, code, data)

    @post("/delete", summary="Delete a group. Its nights stay.", **_DONE)
    async def delete_group(
        self, caller: TheCaller, code: Part, data: JSONBody[g.ConfirmByName]
    ) -> g.Done:
        return await groups.delete(caller, code, data)

    @post("/seasons", summary="Start a new season", **_DONE)
    async def start_season(
        self, caller: TheCaller, code: Part, data: JSONBody[g.StartSeason]
    ) -> shown.SeasonTable:
        return await groups.start_season(caller, code, data)

    @post("/evenings/{evening:str}/remove", summary="Take an evening out of a group", **_DONE)
    async def remove_evening(self, caller: TheCaller, code: Part, evening: Part) -> g.Done:
        return await group_rooms.remove_evening(caller, code, evening)

    @post("/members/{member:str}", summary="Rename a member", **_DONE)
    async def rename_member(
        self, caller: TheCaller, code: Part, member: Part, data: JSONBody[g.RenameMember]
    ) -> g.Done:
        return await group_members.rename(caller, code, member, data)

    @post("/members/{member:str}/merge", summary="Merge a member into another", **_DONE)
    async def merge_member(
        self, caller: TheCaller, code: Part, member: Part, data: JSONBody[g.MergeMember]
    ) -> g.Done:
        return await group_members.merge(caller, code, member, data)

    @post("/members/{member:str}/erase", summary="Erase a member's name for good", **_DONE)
    async def erase_member(
        self, caller: TheCaller, code: Part, member: Part, data: JSONBody[g.ConfirmByName]
    ) -> g.MemberErased:
        return await group_members.erase(caller, code, member, data)

    @post("/packs", summary="Keep a pack in a group", **WITH_TOKEN)
    async def save_group_pack(
        self, caller: TheCaller, code: Part, data: JSONBody[g.SavePack]
    ) -> shown.GroupPack:
        return await group_packs.save(caller, code, data)

    @get("/packs/{pack:str}", summary="A group's pack, with its answers", **WITH_TOKEN)
    async def get_group_pack(self, caller: TheCaller, code: Part, pack: Part) -> g.WholePack:
        return await group_packs.whole(caller, code, pack)

    @post("/packs/{pack:str}", summary="Let any room's host play a pack, or no longer", **_DONE)
    async def share_group_pack(
        self, caller: TheCaller, code: Part, pack: Part, data: JSONBody[g.SharePack]
    ) -> shown.GroupPack:
        return await group_packs.share(caller, code, pack, data)

    @post("/packs/{pack:str}/remove", summary="Remove a group's pack", **_DONE)
    async def remove_group_pack(self, caller: TheCaller, code: Part, pack: Part) -> g.Done:
        return await group_packs.remove(caller, code, pack)


CONTROLLERS = Groups, WithTheCode, AsItsHost
