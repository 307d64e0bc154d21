"""Reading the results that a ladder is made of."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from nightcap_replays.errors import Unavailable
from nightcap_replays.ladder.results import Result, Who
from nightcap_replays.log.renaming import STAND_IN
from nightcap_replays.store.projecting import Projecting


class _Summary(Struct):
    result: Result | None = None


_SUMMARY = msgspec.json.Decoder(_Summary)
_PAGE = (
    "SELECT opened_at, night, summary FROM nights WHERE (opened_at, night) > (?, ?)"
    " ORDER BY opened_at, night LIMIT 2000"
)
_MEMBERS = "SELECT night, seat, member, name FROM group_seats JOIN group_members USING (member)"


class Results(Projecting):
    def results(self) -> Iterator[Result]:
        members = defaultdict[str, dict[int, Who]](dict)
        for night, seat, member, name in self._rows(_MEMBERS):
            members[night][seat] = Who("member", str(member), name or STAND_IN)
        cursor = -1, ""
        while page := self._rows(_PAGE, *cursor):
            cursor = page[-1][:2]
            for _, night, summary in page:
                if result := _result_in(summary):
                    yield _with_members(result, members[night]) if night in members else result


def _result_in(summary: str) -> Result | None:
    try:
        return _SUMMARY.decode(summary).result
    except msgspec.DecodeError as error:
        raise Unavailable("The list of nights is damaged. Run `nightcap rebuild`.") from error


def _with_members(result: Result, members: dict[int, Who]) -> Result:
    players = [who and members.get(seat, who) for seat, who in enumerate(result.players)]
    return replace(result, players=tuple(players))
