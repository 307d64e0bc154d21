"""The `minutes` of each game's listing, or of the games whose ids are given.

Four people play it with its usual options, or as many as it takes. Its time is what the server
allows for telling each step, and an assumed time for each answer. Prompts that are open together
take the time of one.
"""

import sys
from statistics import fmean

import playing_times

from nightcap_core import Night, Place
from nightcap_core.game import AnyGame
from nightcap_core.listing import listing_of
from nightcap_core.registry import find_game, newest_games

NIGHTS, PEOPLE, HOST = 10, 4, "guest-0"
OPENING_SECONDS, OTHER_SECONDS = 15, 6
# An order's time includes the reveal before it, and a real table's the handling of cards and dice.
ANSWER_SECONDS = {"say": 30, "sketch": 60, "order": 45, "card": 20, "dice": 30}


def play(game: AnyGame, seed: int) -> float:
    people = min(max(PEOPLE, game.min_seats), game.max_seats)
    places = [Place("Guest", f"guest-{n}") for n in range(people)]
    night = Night.open(game, HOST, places, seed=f"time-{seed}").submit(HOST, {"type": "start"})
    seconds = OPENING_SECONDS
    while not night.over:
        prompts = night.state.prompts
        seconds += max(one.lead_in + ANSWER_SECONDS.get(one.kind, OTHER_SECONDS) for one in prompts)
        for prompt in prompts:
            if night.state.prompt(prompt.key):
                # The autopilot may type nothing, which would leave nothing to vote on.
                typed = {"type": "say", "text": f"answer {night.seq}"}
                answer = typed if prompt.kind == "say" else {"type": "autopilot"}
                night = night.submit(f"guest-{prompt.seats[0]}", answer, prompt=prompt.key)
    return seconds / 60


def minutes_of(game: AnyGame) -> float:
    if game.id.startswith("beer-run"):
        options = listing_of(game).options
        return fmean(playing_times.play(game.id, PEOPLE, n, **options)[0] for n in range(NIGHTS))
    return fmean(play(game, seed) for seed in range(NIGHTS))


def main() -> None:
    for game in map(find_game, sys.argv[1:] or newest_games()):
        print(f"{game.id}: {minutes_of(game):.1f} minutes, listed as {listing_of(game).minutes}")


if __name__ == "__main__":
    main()
