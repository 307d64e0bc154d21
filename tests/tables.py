"""Nights of typed and drawn answers, played in Python by people who fall for one player."""

import time
from itertools import count

from nightcap_core import Night, Place, find_game
from nightcap_core.games.napkin_art.sample import FISH
from nightcap_replays import open_store
from tests.servers import Guest

NAMES = "Ada", "Bo", "Cy", "Di"
FACES = "fox", "frog", "panda", "owl"
GUESTS = [f"guest-{seat}" for seat in range(99)]


def opened(game, names=NAMES, guests=GUESTS, after=None, **options):
    """`after` is the night that it is a rematch of."""
    places = [Place(name, guests[n], face=FACES[n % 4]) for n, name in enumerate(names)]
    return Night.open(
        find_game(game),
        guests[0],
        places,
        at=int(1000 * time.time()),
        seed=f"table-{after and after.seq}",
        options=options,
        rematch_of=after and after.id,
    )


def evening(games, names=NAMES, guests=GUESTS, **how):
    nights = [None]
    for game, options in games:
        nights.append(played(opened(game, names, guests, nights[-1], **options), **how))
    return nights[1:]


def seated_at(server, nights, tokens):
    """Stores the nights, and gives the guests of the last."""
    with open_store(server.db) as store:
        for night in nights:
            store.append(night.id, 0, night.records)
        store.commit([token.key for token in tokens])
    return [Guest(server, {"night": nights[-1].id, "token": one.token}) for one in tokens]


def sketch(seat):
    return [*map(list, FISH), [seat, 10, 10 + 20 * seat]]


def numbered():
    """Lies of which no two are alike."""
    numbers = count()
    return lambda seat: f"fib {seat} {next(numbers)} q"


def played(night, lie=None, dupes_pick=lambda label: label.startswith("FIB 1 ")):
    """Whoever can picks the first option that `dupes_pick`, and else the very first."""
    night = night.submit(night.state.host, {"type": "start"})
    lie = lie or numbered()
    while not night.over:
        prompt = night.state.prompts[0]
        seat = prompt.seats[0]
        guest = night.state.seats[seat].guest
        if prompt.kind == "say":
            command = {"type": "say", "text": lie(seat)}
        elif prompt.kind == "sketch":
            command = {"type": "sketch", "strokes": sketch(seat)}
        elif prompt.kind == "intro":
            command = {"type": "play", "form": "phone"}
        elif prompt.kind == "pick":
            table = night.view(guest).table
            ask = getattr(table, "minigame", table).scene.yours[0].ask
            allowed = [at for at in range(len(ask.options)) if at not in ask.barred]
            liked = [at for at in allowed if dupes_pick(f"{ask.options[at][0]}")]
            command = {"type": "pick", "option": (liked or allowed)[0]}
        else:
            command = {"type": "autopilot"}
        night = night.submit(guest, command, prompt=prompt.key)
    return night
