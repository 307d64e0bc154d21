"""A client for bots and scripts. It retries and reconnects by itself."""

import json
import random
import time
import uuid
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Self, TypeAlias
from urllib.parse import quote

import httpx

from nightcap_api.addresses import is_local
from nightcap_core.text import look_of
from nightcap_replays.agents.agent import as_json

__all__ = ["Client", "Refused", "RemoteGroup", "RemoteNight"]

Json: TypeAlias = dict[str, Any]
Agent: TypeAlias = Callable[[Json, Json, random.Random], Json]

# The server pings a stream after 15 seconds of silence.
_SILENCE_SECONDS = 40
_LEAST_SECONDS = 1
_TRY_AGAIN = (408, 429, 502, 503, 504)
_TOO_LATE = (
    "too_late",
    "already_answered",
    "no_such_prompt",
    "night_over",
    "paused",
    "not_your_prompt",
)


class Refused(Exception):
    """The server said no. `code` is stable, and the message is for people."""

    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(detail)
        self.status, self.code, self.detail = status, code, detail


class Client:
    """One guest at one server. After `patience` seconds without it, `ConnectionError` is raised."""

    def __init__(self, url: str, token: str | None = None, *, patience: float = 60) -> None:
        self.token, self._patience = token, patience
        try:
            # A transport of its own keeps the environment's proxies out, but not its certificates.
            direct = httpx.HTTPTransport() if _is_this_machine(httpx.URL(url).host) else None
            self._http = httpx.Client(base_url=url, transport=direct)
        except httpx.InvalidURL as error:
            raise ValueError(f"That is no server's URL. {error}.") from None
        except ImportError as error:
            raise ValueError(f"The proxy in the environment cannot be used. {error}") from None

    def open(
        self,
        game: str,
        name: str,
        *,
        homies: Sequence[str] = (),
        options: Mapping[str, Any] | None = None,
        seed: str | None = None,
    ) -> "RemoteNight":
        """A new night, with this guest as its host."""
        body = {"game": game, "name": name, "homies": [*homies], "options": {**(options or {})}}
        return self._seated(self.call("/v1/nights", body | {"seed": seed}))

    def find(self, code: str) -> "RemoteNight":
        """The open night with that code, without taking a seat."""
        return self.night(self.call(f"/v1/codes/{_letters(code)}")["night"])

    def join(self, code: str, name: str) -> "RemoteNight":
        return self._seated(self.call(f"/v1/nights/{self.find(code).id}/seats", {"name": name}))

    def night(self, night_id: str) -> "RemoteNight":
        """To watch a night, or to go on with one in which this guest has a seat."""
        return RemoteNight(self, night_id)

    def group(self, code: str) -> "RemoteGroup":
        return RemoteGroup(self, code)

    def recover_group(self, key: str) -> "RemoteGroup":
        """Makes this guest a host of the group with that recovery key."""
        hosted = self.call("/v1/group-keys", {"key": key})
        self.token = hosted["token"]
        return RemoteGroup(self, hosted["code"])

    def call(self, path: str, body: object = None) -> Any:
        """GETs any route's JSON, or POSTs `body`. A key makes it safe to send again."""
        return self._call(path, body, time.monotonic())

    def _call(self, path: str, body: object, since: float) -> Any:
        method, sent = "GET", None
        headers = self._headers() | {"Idempotency-Key": str(uuid.uuid4())}
        if body is not None:
            method, sent = "POST", json.dumps(body, default=as_json, allow_nan=False)
            headers["Content-Type"] = "application/json"
        give_up, pause = since + self._patience, 0.1
        while True:
            try:
                timeout = _timeout(give_up - time.monotonic())
                answer = self._http.request(
                    method, path, content=sent, headers=headers, timeout=timeout
                )
                if answer.status_code not in _TRY_AGAIN:
                    return _json(answer)
                cause = f"it answers {answer.status_code}{_detail(answer)}"
                wait = answer.headers.get("retry-after", "")
                pause = int(wait) if wait.isdigit() else pause
            except httpx.UnsupportedProtocol:
                raise ValueError("A server's URL begins with http:// or https://.") from None
            except httpx.TransportError as error:
                cause = str(error) or type(error).__name__
            if time.monotonic() + pause > give_up:
                raise ConnectionError(f"{self._http.base_url} cannot be used: {cause}.")
            time.sleep(pause)
            pause = min(2 * pause, 2)

    def watch(self, path: str) -> Iterator[Json]:
        """A route's JSON, and then the events of its stream, across any number of connections."""
        heard = time.monotonic()
        while True:
            yield self._call(path, None, heard)
            heard = time.monotonic()
            for events in self._stream(f"{path}/stream"):
                yield from events
                heard = time.monotonic()
            time.sleep(max(0, heard + _LEAST_SECONDS - time.monotonic()))

    def _stream(self, path: str) -> Iterator[list[Json]]:
        """The events in each part that arrives, until the connection breaks or falls silent."""
        # The other half of the patience is for asking whether the server is still there.
        timeout = _timeout(self._patience / 2)
        with (
            suppress(httpx.TransportError),
            self._http.stream("GET", path, headers=self._headers(), timeout=timeout) as answer,
        ):
            pending = b""
            # Not by `iter_lines`, which would also give half a line, and split at U+2028.
            for chunk in answer.iter_bytes():
                *lines, pending = (pending + chunk).split(b"\n")
                yield [json.loads(line[6:]) for line in lines if line.startswith(b"data: ")]

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def _seated(self, seated: Json) -> "RemoteNight":
        self.token = seated["token"]
        return RemoteNight(self, seated["night"], seated.get("code"))


class RemoteNight:
    def __init__(self, client: Client, night_id: str, code: str | None = None) -> None:
        self.id, self.code = night_id, code
        self._client, self._path = client, f"/v1/nights/{quote(night_id, safe='')}"

    def view(self, seat: int | None = None) -> Json:
        view: Json = self._client.call(self._path + ("" if seat is None else f"?seat={seat}"))
        return view

    def send(self, command: Json, prompt: str | None = None) -> Json:
        """Gives a command, or answers the prompt with that key. Returns the view after it."""
        body = {"command": command, "prompt": prompt}
        view: Json = self._client.call(f"{self._path}/commands", body)
        return view

    def make_group(self, name: str) -> "RemoteGroup":
        """Of this night's evening. Keep its `key`: the server cannot show that again."""
        made = self._client.call("/v1/groups", {"night": self.id, "name": name})
        return RemoteGroup(self._client, made["code"], made["key"])

    def follow(self) -> Iterator[Json]:
        """The view now and after changes, up to the night's end."""
        last = None
        for view in self._client.watch(self._path):
            if view != last:
                yield (last := view)
            if view["phase"] == "over":
                return

    def play(self, agent: Agent | type[Agent]) -> Json:
        """Answers every prompt with `agent(table, prompt, rng)`, and returns the last view.

        A class gets one instance for each seat. The guest is marked as a bot.
        """
        return deque(self.playing(agent), maxlen=1)[0]

    def playing(
        self, agent: Agent | type[Agent], refused: Callable[[str, str], None] | None = None
    ) -> Iterator[Json]:
        """As `play`, and yields each view once its prompts are answered.

        With `refused`, a refused answer is no error: it hears the prompt's key and why, and the
        autopilot answers.
        """
        # A spectator, a night that is over and an older server all refuse it.
        with suppress(Refused):
            self.send({"type": "declare_bot"})
        players: dict[int, Any] = defaultdict(agent if isinstance(agent, type) else lambda: agent)
        answered, unsent, rng = set[str](), dict[str, Json](), random.Random()
        last: Json = {"seq": 0}
        for view in self.follow():
            # A database that fails over can lose the last moves, which are then asked for again.
            newly_back = view.get("rolled_back") and not last.get("rolled_back")
            if newly_back or view["seq"] < last["seq"]:
                answered.clear()
            last = view
            for prompt in () if view["paused"] else view["prompts"]:
                if (key := prompt["key"]) in answered:
                    continue
                # An agent that remembers is asked once, even if a pause holds its answer back.
                if key not in unsent:
                    seen = view if len(view["yours"]) == 1 else self.view(prompt["seat"])
                    unsent[key] = players[prompt["seat"]](seen["table"], prompt, rng)
                if self._answered(key, unsent[key], refused):
                    answered.add(key)
                    del unsent[key]
            yield view

    def _answered(self, key: str, command: Json, told: Callable[[str, str], None] | None) -> bool:
        try:
            self.send(command, key)
        except Refused as refused:
            if refused.code in _TOO_LATE:
                return False
            if told is None:
                raise
            told(key, refused.detail)
            return self._answered(key, {"type": "autopilot"}, None)
        return True


class RemoteGroup:
    def __init__(self, client: Client, code: str, key: str | None = None) -> None:
        self.code, self.key, self._client = code, key, client

    def call(self, path: str = "", body: object = None) -> Any:
        """As `Client.call`, for the routes below this group's. With no path, gets its page."""
        return self._client.call(f"/v1/groups/{_letters(self.code)}{path}", body)

    def evenings(self) -> Iterator[Json]:
        """All of them, newest first."""
        page = self.call("/evenings")
        yield from page["evenings"]
        while page["next"]:
            page = self.call(f"/evenings?cursor={page['next']}")
            yield from page["evenings"]

    def member(self, name: str) -> Json:
        """The page of the member with that name, in any case."""
        for one in self.call()["members"]:
            if look_of(one["name"]) == look_of(name):
                page: Json = self.call(f"/members/{one['id']}")
                return page
        raise Refused(404, "no_such_member", "This group has no member of that name.")

    def open_room(self, game: str, *, new: bool = False) -> RemoteNight:
        """The room that is on, or else a new one, whose first guest becomes its host."""
        opened = self.call("/rooms", {"game": game, "new": new})
        return RemoteNight(self._client, opened["night"], opened["code"])

    def attach(self, night: RemoteNight) -> None:
        """Brings in an evening that this guest hosts."""
        self.call("/evenings", {"night": night.id})


def _letters(code: str) -> str:
    return quote("".join(filter(str.isalnum, code)) or "-")


def _is_this_machine(host: str) -> bool:
    return is_local(host) or host in ("0.0.0.0", "::") or f".{host}".endswith(".localhost")


def _timeout(seconds: float) -> float:
    return min(max(seconds, _LEAST_SECONDS), _SILENCE_SECONDS)


def _json(answer: httpx.Response) -> Any:
    kind = answer.headers.get("content-type", "")
    if answer.is_success and "html" not in kind:
        return answer.json()
    detail = f"{answer.url} answers {answer.status_code}, and not as Nightcap does."
    problem = {"code": "not_nightcap", "detail": detail}
    if kind == "application/problem+json":
        problem = answer.json()
    raise Refused(answer.status_code, problem["code"], problem["detail"])


def _detail(answer: httpx.Response) -> str:
    """A proxy's own error page has none."""
    is_problem = answer.headers.get("content-type") == "application/problem+json"
    return f" ({answer.json()['detail']})" if is_problem else ""
