"""A group's own questions and cards. They hold answers, so only `whole` gives their text."""

from msgspec.structs import replace

from nightcap_core import Untimely
from nightcap_core.text import look_of
from nightcap_replays.store.groups.shown import GroupPack
from nightcap_replays.store.groups.tables import Missing, Tables

MAX_PACKS = 50
_LISTED = "pack, name, game, questions, shared, saved_at"


class Packs:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def listed(self, group_id: str) -> list[GroupPack]:
        """Newest first."""
        query = f"SELECT {_LISTED} FROM group_packs WHERE group_id = ? ORDER BY saved_at DESC, pack"
        return [_listed(*row) for row in self._tables.rows(query, group_id)]

    def whole(self, group_id: str, pack: str) -> tuple[GroupPack, str, str]:
        """Also its JSON, and the text that it was read from."""
        query = f"SELECT {_LISTED}, body, source FROM group_packs WHERE pack = ? AND group_id = ?"
        for *row, body, source in self._tables.rows(query, pack, group_id):
            return _listed(*row), body, source
        raise Missing("no_such_pack", "This group has no such pack, or no longer.")

    def save(self, group_id: str, pack: GroupPack, body: str, source: str) -> GroupPack:
        """One of the same game and name is replaced, and keeps its id."""
        tables = self._tables
        with tables.writing():
            tables.hold(group_id)
            packs = self.listed(group_id)
            ids = {(one.game, look_of(one.name)): one.id for one in packs}
            if old := ids.get((pack.game, look_of(pack.name))):
                pack = replace(pack, id=old)
                tables.run("DELETE FROM group_packs WHERE pack = ?", old)
            elif len(packs) >= MAX_PACKS:
                detail = f"A group keeps {MAX_PACKS} packs at most. Remove one first."
                raise Untimely("too_many_packs", detail)
            about = pack.game, pack.name, pack.questions, int(pack.shared), pack.saved_at
            tables.put("group_packs", [(pack.id, group_id, *about, body, source)])
        return pack

    def share(self, group_id: str, pack: str, shared: bool) -> GroupPack:
        with self._tables.writing():
            found, *_ = self.whole(group_id, pack)
            self._tables.run("UPDATE group_packs SET shared = ? WHERE pack = ?", int(shared), pack)
        return replace(found, shared=shared)

    def remove(self, group_id: str, pack: str) -> None:
        with self._tables.writing():
            self.whole(group_id, pack)
            self._tables.run("DELETE FROM group_packs WHERE pack = ?", pack)


def _listed(pack: str, name: str, game: str, questions: int, shared: int, at: int) -> GroupPack:
    return GroupPack(pack, name, game, questions, bool(shared), at)
