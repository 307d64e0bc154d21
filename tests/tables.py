"""Nights of typed and drawn answers, played in Python by people who fall for one player."""

from nightcap_core import Night, Place, find_game
from nightcap_core.games.napkin_art.sample import FISH

NAMES = "Ada", "Bo", "Cy", "Di"


def opened(game, names=NAMES, seed="table", **options):
    places = [Place(name, f"guest-{seat}") for seat, name in enumerate(names)]
    return Night.open(find_game(game), "guest-0", places, seed=seed, options=options)


def sketch(seat):
    return [*map(list, FISH), [seat, 10, 10 + 20 * seat]]


def played(night, lie=lambda seat, number: f"fib {seat} {number}", dupes_pick="FIB 1 "):
    """Whoever can picks an option that begins with `dupes_pick`, and else the first."""
    night = night.submit(night.state.host, {"type": "start"})
    while not night.over:
        prompt = night.state.prompts[0]
        seat = prompt.seats[0]
        guest = night.state.seats[seat].guest
        if prompt.kind == "say":
            command = {"type": "say", "text": lie(seat, night.seq)}
        elif prompt.kind == "sketch":
            command = {"type": "sketch", "strokes": sketch(seat)}
        elif prompt.kind == "intro":
            command = {"type": "play", "form": "phone"}
        elif prompt.kind == "pick":
            table = night.view(guest).table
            ask = getattr(table, "minigame", table).scene.yours[0].ask
            allowed = [at for at in range(len(ask.options)) if at not in ask.barred]
            liked = [at for at in allowed if f"{ask.options[at][0]}".startswith(dupes_pick)]
            command = {"type": "pick", "option": (liked or allowed)[0]}
        else:
            command = {"type": "autopilot"}
        night = night.submit(guest, command, prompt=prompt.key)
    return night
