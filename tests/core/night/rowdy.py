"""Nights of any game in which everything happens that a table can do."""

from contextlib import suppress

from nightcap_core import Night, Place, Refusal
from nightcap_core.night.homies import with_homies
from nightcap_core.testing.conformance import playable_sizes
from nightcap_core.testing.random_play import random_answer
from tests.tables import sketch

HOST = "guest-0"
WORDS = "apple", "bear", "candle", "drum", "eagle", "fiddle", "garlic"


def rowdy_night(game, rng, options=None, rate=0.2):
    """Over, with winners. Two seats share the host's device."""
    sizes = playable_sizes(game, options or {})
    seats = rng.choice(sizes[:3])
    people = seats if game.people_only or rng.random() < 0.6 else rng.randint(1, seats)
    places = [Place(f"Guest {n}", f"guest-{max(n - 1, 0)}") for n in range(people)]
    places = with_homies(
        places,
        ["easy" if "easy" in game.homies else game.autopilot] * (seats - people),
        game.homies,
    )
    night = Night.open(game, HOST, places, seed=f"rowdy-{rng.random()}", options=options)
    night = night.submit(HOST, {"type": "shuffle"}).submit(HOST, {"type": "start"})
    while not night.over:
        with suppress(Refusal):
            night = (_mishap if rng.random() < rate else _answer)(night, rng)
    return night


def _answer(night, rng):
    state, at = night.state, night.history.last.at
    if state.paused_at is not None:
        return night.submit(state.host, {"type": "resume"}, at=at)
    asked = [
        (seat.guest, one)
        for seat in state.seats
        if seat.guest
        for one in state.prompts
        if seat is state.seats[rng.choice(one.seats)]
    ]
    if not asked:
        return night.advance(at)
    guest, prompt = rng.choice(asked)
    if prompt.kind == "say":
        command = {"type": "say", "text": rng.choice(WORDS)}
    elif prompt.kind == "sketch":
        command = {"type": "sketch", "strokes": sketch(rng.randrange(6))}
    elif prompt.choices or rng.random() < 0.5:
        own = [one for one in night.view(guest).prompts if one.key == prompt.key]
        command = random_answer(night, own[0], rng) if own else {"type": "autopilot"}
    else:
        command = {"type": "autopilot"}
    return night.submit(guest, command, prompt=prompt.key, at=at)


def _mishap(night, rng):
    state, at = night.state, night.history.last.at
    seat, team = rng.randrange(len(state.seats)), rng.randrange(4)
    guest, newcomer = state.seats[seat].guest or state.host, f"guest-late-{night.seq}"
    match rng.randrange(12):
        case 0:
            return night.join(newcomer, f"Late {night.seq}", at=at)
        case 1:
            return night.move_in(newcomer, seat, at=at, invited=rng.random() < 0.5)
        case 2 | 3:
            return night.advance(night.due or at)
        case 4 if len(state.roster.people) > 2:
            return night.submit(guest, {"type": "leave", "seat": seat}, at=at)
        case 5:
            own = [{"type": "switch", "team": team}, {"type": "declare_bot"}]
            own.append({"type": "set_presence", "team": seat, "away": rng.random() < 0.5})
            return night.submit(guest, rng.choice(own), at=at)
    order = list(range(len(state.seats)))
    order[0], order[seat] = seat, 0
    hosts = [
        {"type": "pause"},
        {"type": "set_autopilot", "seat": seat, "on": rng.random() < 0.4},
        {"type": "set_options", "options": {"timer": rng.choice([20, 60])}},
        {"type": "set_options", "options": {"remote": rng.random() < 0.5}},
        {"type": "arrange", "order": order},
        {"type": "hide", "text": rng.choice(WORDS)},
        {"type": "adjust", "team": team, rng.choice(["coins", "wins", "points"]): 2},
        {"type": "move_on", "question": getattr(state.table, "asked", 0)},
        {"type": rng.choice(["skip", "redraw", "take_back", "take_back"])},
        {"type": rng.choice(["last_call", "play_on", "play_on"])},
    ]
    return night.submit(state.host, rng.choice(hosts), at=at)
