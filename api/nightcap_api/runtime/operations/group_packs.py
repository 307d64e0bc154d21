"""A group's own packs. A room's host can read a pack in the night's log, so not all may use one."""

from typing import Any

import msgspec

from nightcap_api import group_messages as g
from nightcap_api import messages as m
from nightcap_api.runtime import clock
from nightcap_api.runtime.errors import NotFound
from nightcap_api.runtime.live.room import Room
from nightcap_api.runtime.operations import commands, groups
from nightcap_api.runtime.services import Caller
from nightcap_core import Illegal, Untimely, find_game
from nightcap_core.game import AnyGame
from nightcap_core.night.decide import checked_options, require_host
from nightcap_core.night.night import new_id
from nightcap_core.night.state import NightState
from nightcap_core.refusal import Forbidden
from nightcap_core.registry import newest_games
from nightcap_replays.store.groups.shown import GroupPack
from nightcap_replays.store.groups.tables import Group


async def save(caller: Caller, code: str, body: g.SavePack) -> GroupPack:
    services, group = caller.services, await groups.hosted(caller, code)
    name, (game, pack) = groups.checked_name(body.name), await _pack_of(caller, body)
    if "\0" in body.source:
        raise Illegal("bad_pack", "A pack's text cannot hold the control character U+0000.")
    encoded = msgspec.json.encode(pack).decode()
    questions = len(getattr(pack, "question", ()))
    listed = GroupPack(new_id(), name, game.id, questions, body.shared, clock.now())
    payer = caller.payer(group.code)
    payer.require_room_for_a_night()
    services.store.require_room("pack")
    saved = await groups.change(
        caller, lambda one: one.packs.save(group.id, listed, encoded, body.source)
    )
    payer.pay(len(encoded.encode()) + len(body.source.encode()))
    return saved


async def _pack_of(caller: Caller, body: g.SavePack) -> tuple[AnyGame, Any]:
    if body.night is not None and body.game is None and body.pack is None:
        state = (await caller.services.rooms.current(body.night)).night.state
        require_host(state, caller.known_guest())
        if state.phase == "playing":
            raise Untimely("not_over", "A pack holds the answers, so save it after the game.")
        if (pack := getattr(state.options, "pack", None)) is None:
            raise Illegal("bad_pack", "That night has no pack of its own.")
        return state.game, pack
    if body.night is not None or body.game is None or body.pack is None:
        raise Illegal("bad_pack", "Give `game` and `pack`, or else `night`.")
    game = find_game(body.game)
    if _pack_type(game) is None:
        raise Illegal("bad_pack", f"{game.title} takes no card packs.")
    options = await caller.services.workers.decide(checked_options, game, {"pack": body.pack})
    return game, options.pack


def _pack_type(game: AnyGame) -> object:
    fields = msgspec.structs.fields(game.options_type)
    return next((field.type for field in fields if field.name == "pack"), None)


async def whole(caller: Caller, code: str, pack: str) -> g.WholePack:
    group = await groups.hosted(caller, code)
    listed, body, source = await groups.ask(caller, lambda one: one.packs.whole(group.id, pack))
    return g.WholePack(**msgspec.structs.asdict(listed), pack=msgspec.Raw(body), source=source)


async def share(caller: Caller, code: str, pack: str, body: g.SharePack) -> GroupPack:
    group = await groups.hosted(caller, code)
    return await groups.change(caller, lambda one: one.packs.share(group.id, pack, body.shared))


async def remove(caller: Caller, code: str, pack: str) -> g.Done:
    group = await groups.hosted(caller, code)
    await groups.change(caller, lambda one: one.packs.remove(group.id, pack))
    return g.Done()


async def offered(caller: Caller, group: Group, state: NightState) -> list[GroupPack]:
    if state.phase != "lobby" or caller.guest_id != state.host:
        return []
    packs = await groups.ask(caller, lambda one: one.packs.listed(group.id))
    fitting = [pack for pack in packs if _fits(pack, state.game)]
    trusted = bool(fitting) and await _has_group_host(caller, group, state)
    return [pack for pack in fitting if pack.shared or trusted]


def _fits(pack: GroupPack, game: AnyGame) -> bool:
    """The forms of one game can share their packs."""
    made_for = newest_games().get(pack.game)
    return pack.game == game.id or (
        made_for is not None and _pack_type(made_for) == _pack_type(game)
    )


async def _has_group_host(caller: Caller, group: Group, state: NightState) -> bool:
    guests = [state.host, *(seat.guest for seat in state.seats)]
    return await groups.ask(caller, lambda one: one.has_host(group.id, guests))


async def use(caller: Caller, night: str, body: g.UsePack, key: str | None) -> Room:
    state = (await caller.services.rooms.current(night)).night.state
    require_host(state, caller.known_guest())
    if (found := await groups.ask(caller, lambda one: one.nights.group_of(night))) is None:
        raise NotFound("no_such_group", "This room is no group's, so it has no packs to use.")
    group, _ = found
    listed, pack, _ = await groups.ask(caller, lambda one: one.packs.whole(group.id, body.pack))
    if not listed.shared and not await _has_group_host(caller, group, state):
        detail = (
            "That pack is only played with the group's host at the table, unless they share it."
        )
        raise Forbidden("not_group_host", detail)
    if not _fits(listed, state.game):
        raise Illegal("bad_pack", f"That pack is for another game than {state.game.title}.")
    options = body.options | {"pack": msgspec.json.decode(pack)}
    command = m.SendCommand({"type": "set_options", "options": options})
    return await commands.send(caller, night, command, key)
