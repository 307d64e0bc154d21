"""Playing scripts in tests: through their `Game`, as a night would."""

import random

import nightcap_core as nc
from nightcap_core.registry import newest_games
from nightcap_core.script.game import messages as m
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_core.script.game.options import table_sizes
from tests.core.script import scripts

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")
TEXTS = ("", "lime", "The Limes!", "tea", "gin", "rum", "ale")
SHIPPED = [game for game in newest_games().values() if isinstance(game, ScriptGame)]
EVERY = [
    *SHIPPED,
    *[
        nc.game_of(one)()
        for one in (scripts.Bluff, scripts.Court, scripts.Tricks, scripts.Foreheads, scripts.Memory)
    ],
]


def line_ups(game):
    """Each line-up's smallest table and one near four, and a small crowd."""
    script, found = game.script, {}
    for teams in script.teams:
        sizes = table_sizes(script, teams)
        wanted = [sizes[0], min(sizes, key=lambda size: abs(size - 4)), script.crowd_from]
        options = {"teams": teams} if len(script.teams) > 1 else {}
        found |= {(teams, size): (size, options) for size in wanted if size in sizes}
    return list(found.values())


def begun(game, players, seed="", **options):
    state = game.setup(
        game.options_type(**options), [nc.Player(f"{n}", None) for n in range(players)]
    )
    return game.decide(state, nc.Actor("host"), nc.Begin(), nc.Luck(f"{seed}")).state


def answered(game, state, prompt, command):
    actor = nc.Actor("guest", prompt.seats[0], prompt.key)
    return game.decide(state, actor, command, nc.Luck("")).state


def any_strokes(rng):
    return tuple((rng.randrange(6), *rng.choices(range(400), k=6)) for _ in range(rng.randrange(4)))


def any_answer(prompt, rng):
    if prompt.kind == "sketch":
        return m.Sketch(any_strokes(rng))
    if prompt.choices is None:
        return m.Say(rng.choice(TEXTS))
    return prompt.choices[-1] if prompt.race and rng.random() < 0.7 else rng.choice(prompt.choices)


def random_game(game, players, seed, **options):
    """Every state of a game of random answers."""
    rng, states = random.Random(seed), [begun(game, players, seed, **options)]
    while prompts := game.prompts(states[-1]):
        states.append(answered(game, states[-1], prompts[0], any_answer(prompts[0], rng)))
    return states


def text(line):
    return (
        line
        if isinstance(line, str)
        else "".join([p if isinstance(p, str) else NAMES[p] for p in line])
    )


class Table:
    """A night of people, who answer by the labels on their screens."""

    def __init__(self, script, players, seed="seed", homies=(), **options):
        game = nc.find_game(script) if isinstance(script, str) else nc.game_of(script)()
        places = [nc.Place(name, guest=name) for name in NAMES[:players]]
        places += [nc.Place(f"Homie {n}", homie=level) for n, level in enumerate(homies)]
        night = nc.Night.open(game, "Ada", places, seed=seed, options=options)
        self.night = night.submit("Ada", {"type": "start"})

    def scene(self, name=None):
        return self.night.view(name).table.scene

    def ask(self, name):
        return self.scene(name).yours[0].ask

    def options(self, name):
        ask = self.ask(name)
        return [text(one) for at, one in enumerate(ask.options) if at not in ask.barred]

    def answer(self, name, label):
        ask, (prompt,) = self.ask(name), self.night.view(name).prompts
        labels = [text(option) for option in ask.options]
        command = m.command_for(labels.index(str(label)) if labels else label)
        self.night = self.night.submit(name, command, prompt=prompt.key)
        return self

    def time_out(self):
        self.night = self.night.advance(self.night.view().deadline)
        return self

    @property
    def asked(self):
        return [NAMES[seat] for seat in self.night.view().waiting]

    @property
    def news(self):
        return [text(line) for line in self.scene().news]

    @property
    def points(self):
        return [int(points) for _, points in self.scene().tally]
