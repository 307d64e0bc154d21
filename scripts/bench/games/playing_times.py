"""The figures of Beer Run's screens/playing-time.js and screens/listing.json.

The autopilot answers for every person, on phones. A night's time is what the client takes to tell
it, as in board/moments.js and the stage's suspense.js, and an assumed time for each answer.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

import msgspec

from nightcap_core import Night, Place, find_game

NIGHTS, ROUNDS, HOST = 20, 10, "guest-0"
ANSWER_SECONDS, OTHER_SECONDS = {"intro": 15, "say": 20}, 6
MOMENTS = Path(__file__).parents[3] / "core/nightcap_core/games/beer_run/screens/board/moments.js"
BOARD_MS = {
    name: int(ms) for name, ms in re.findall(r"(?m)^  (\w+): \[(\d+),", MOMENTS.read_text())
}
TOLD_WITH_OTHERS = "landed", "beer_placed"
RESULT_MS, MOVE_MS, LONE_MS, POINTS_MS, LAG_MS, PLAYING_LAG_MS = (
    3200,
    450,
    700,
    1400,
    20_000,
    12_000,
)


class Telling:
    def __init__(self) -> None:
        self.told = self.revealed = 0

    def seconds(self, table: Any) -> float:
        """For what is new in this table."""
        fresh, self.told = table["told"] - self.told, table["told"]
        ms, watched, live = 0.0, True, table["minigame"]
        for event in table["feed"][-fresh:] if fresh else ():
            if event["type"] == "play_began":
                self.revealed, watched = 0, False
            if event["type"] == "decided":
                scene = (table["last"] or {}).get("scene") or {}
                ms += RESULT_MS + sum(self.reveals(scene, watched))
            elif table["board"] and event["type"] not in TOLD_WITH_OTHERS:
                steps = event["steps"] if event["type"] == "walked" else 1
                ms += BOARD_MS.get(event["type"], 0) * steps
        if live:
            ms += sum(self.reveals(live["scene"] or {}, True))
        return min(ms, PLAYING_LAG_MS if live and live["step"] == "phone" else LAG_MS) / 1000

    def reveals(self, scene: Any, watched: bool) -> Iterator[float]:
        new, self.revealed = scene.get("revealed", 0) - self.revealed, scene.get("revealed", 0)
        for picture in scene["reveals"][-new if watched else -1 :] if new > 0 else ():
            moves = picture.get("moves", [])[picture.get("settled", 0) :]
            is_lone = len(moves) == 1 and not moves[0].get("mark")
            yield MOVE_MS * len(moves) + (LONE_MS if is_lone else POINTS_MS)


def play(game: str, people: int, seed: int, **options: Any) -> tuple[float, int]:
    """A night's minutes and rounds. Prompts that are open together take the time of one."""
    places = [Place("Guest", f"guest-{n}") for n in range(people)]
    places += [Place("Homie", homie="normal")] * (4 - people)
    options["remote"] = True
    night = Night.open(find_game(game), HOST, places, seed=f"time-{seed}", options=options)
    night, telling, seconds = night.submit(HOST, {"type": "start"}), Telling(), 0.0
    while not night.over:
        prompts = night.state.prompts
        seconds += telling.seconds(msgspec.to_builtins(night.view().table))
        seconds += max(ANSWER_SECONDS.get(one.kind, OTHER_SECONDS) for one in prompts)
        for prompt in prompts:
            if night.state.prompt(prompt.key):
                guests = filter(None, [night.state.seats[seat].guest for seat in prompt.seats])
                guest = HOST if prompt.for_host else next(guests)
                night = night.submit(guest, {"type": "autopilot"}, prompt=prompt.key)
    return seconds / 60, night.view().table.round


def main() -> None:
    for game, crowd, options in (
        ("beer-run", 4, {"board": "crawl"}),
        ("beer-run", 4, {"board": "loop"}),
        ("beer-run-mini", 4, {}),
        ("beer-run-party", 12, {"style": "tournament"}),
    ):
        for people in 1, crowd:
            nights = [play(game, people, n, rounds=ROUNDS, **options) for n in range(NIGHTS)]
            minutes = fmean(minutes for minutes, _ in nights) / ROUNDS
            print(f"{game} {options}, {people} playing: {minutes:.1f} minutes a round")
    for game, people in ("beer-run-mini", 4), ("beer-run-party", 12):
        rounds = fmean(play(game, people, n, rounds=50, to_wins=5)[1] for n in range(NIGHTS))
        print(f"{game}, first to 5 wins: {rounds / 5:.1f} rounds a win")


if __name__ == "__main__":
    main()
