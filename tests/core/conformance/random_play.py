"""Playing any game at random, from nothing but its views, its prompts and its Homies."""

from nightcap_core import Night, Place
from nightcap_core.night.homies import with_homies
from nightcap_core.records import commands as c

HOST = "guest-0"
MAX_STEPS = 20_000
# A table of 99 takes half a minute here, and has a test of its own over HTTP.
LARGEST_TABLE = 24


def tables(game):
    """(people, Homies): the smallest table, the largest, and one that plays by itself."""
    most = min(game.max_seats, LARGEST_TABLE)
    return [(game.min_seats, 0), (most - most // 3, most // 3), (0, min(game.min_seats + 1, most))]


def random_night(game, people, homies, rng, options=None):
    """The live night after each thing that was done to it, up to its end."""
    guests = [Place(f"Guest {seat}", f"guest-{seat}") for seat in range(people)]
    places = with_homies(guests, rng.choices(list(game.homies), k=homies), game.homies)
    night = Night.open(game, HOST, places, seed=f"seed-{rng.getrandbits(64):x}", options=options)
    nights = [night, night := night.submit(HOST, c.Shuffle()), night.submit(HOST, c.Start())]
    while not nights[-1].over:
        assert len(nights) < MAX_STEPS, "the night does not end"
        nights.append(_random_step(nights[-1], rng))
    return nights


def random_answer(night, prompt, rng):
    if prompt.choices:
        return rng.choice(prompt.choices)
    homie = rng.choice(list(night.state.game.homies.values()))
    return homie.answer(night.seat_view(prompt.seat).table, prompt, rng.randbytes(16))


def _random_step(night, rng):
    view, at, chance = night.view(), night.records[-1].at + rng.randrange(2000), rng.random()
    if view.paused or chance < 0.03:
        return night.submit(HOST, c.Resume() if view.paused else c.Pause(), at=at)
    people = [seat for seat in view.waiting if night.state.seats[seat].guest]
    if night.due is not None and (chance < 0.08 or not people):
        return night.advance(night.due)
    assert people, "the night waits for nobody, and has nothing to do"
    seat = rng.choice(people)
    if chance < 0.12:
        return night.submit(HOST, c.Autopilot(seat), at=at)
    prompt = rng.choice(night.seat_view(seat).prompts)
    answer = c.Autopilot() if chance < 0.16 else random_answer(night, prompt, rng)
    return night.submit(night.state.seats[seat].guest, answer, prompt=prompt.key, at=at)
