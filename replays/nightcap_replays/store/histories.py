"""Guests who are one person on several devices. Those who hold a code share one history."""

from collections.abc import Sequence

from nightcap_replays.store.rows import Summary
from nightcap_replays.store.sql import FOR_EVER, INSERT, SqlStore

# From a guest to their codes, from those to their other holders, and so on.
_LINKED = """
    WITH RECURSIVE linked (node) AS (
        SELECT CAST(? AS TEXT)
        UNION
        SELECT CASE WHEN guest = node THEN hash ELSE guest END
            FROM linked JOIN histories ON guest = node OR hash = node
    )
    SELECT hash, guest FROM linked JOIN histories ON hash = node
"""
# A quote in a name is escaped, so only the field itself can match.
_OVER = '%"phase":"over"%'


class Histories(SqlStore):
    def history_links(self, guest_or_hash: str) -> set[tuple[str, str]]:
        return {(code, guest) for code, guest in self._rows(_LINKED, guest_or_hash)}

    def leave_history(self, guest: str) -> None:
        with self._writing():
            self._execute("DELETE FROM histories WHERE guest = ?", [(guest,)])

    def renew_history(self, guest: str, code_hash: str) -> bool:
        query = "SELECT 1 FROM guests_nights WHERE guest = ? LIMIT 1"
        with self._writing(alone=True):
            holders = {holder for _, holder in self.history_links(guest)}
            others = {one for one in holders - {guest} if self._rows(query, one)}
            self._execute("DELETE FROM histories WHERE guest = ?", [(one,) for one in holders])
            self._execute(INSERT["histories"], [(code_hash, one) for one in (guest, *others)])
        return bool(others)

    def history(
        self, guest: str, others: Sequence[str], before: tuple[int, str] | None, limit: int
    ) -> list[Summary]:
        if not others:
            return self.nights(guest=guest, before=before, limit=limit)
        query = f"""
            SELECT summary FROM (
                SELECT night, opened_at, max(CASE WHEN guest = ? THEN 1 ELSE 0 END) AS own
                    FROM guests_nights WHERE guest IN (?{", ?" * len(others)})
                    GROUP BY night, opened_at
            ) AS n JOIN nights USING (night)
            WHERE (own = 1 OR summary LIKE ?) AND (n.opened_at, n.night) < (?, ?)
            ORDER BY n.opened_at DESC, n.night DESC LIMIT ?
        """
        page = *(before or (FOR_EVER, "")), limit
        return self._summaries(query, guest, guest, *others, _OVER, *page)
