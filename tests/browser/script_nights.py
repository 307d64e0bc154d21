"""Every script game, played in Python to its end."""

import random
import time

from nightcap_core import Night, Place
from nightcap_core.games.napkin_art.sample import FISH
from nightcap_core.registry import newest_games

SCRIPTS = {name: game for name, game in newest_games().items() if game.reference.get("script")}
FACES = "fox", "frog", "panda", "owl"


def line_ups(game):
    """Each `(players, teams)`, from the fewest players to the most."""
    found = [(size, teams) for teams, sizes in game.reference["teams"].items() for size in sizes]
    return sorted(found, key=lambda one: one[0])


def steps(game, names, teams, texts, seed, **options):
    """For each step, the view halfway through its answers and the view after the last."""
    places = [
        Place(name, f"guest-{seat}", face=FACES[seat] if seat < len(FACES) else None)
        for seat, name in enumerate(names)
    ]
    options |= {"teams": teams} if len(game.reference["teams"]) > 1 else {}
    night = Night.open(
        game,
        "guest-0",
        places,
        at=int(1000 * time.time()),
        seed=seed,
        options=options,
        code="KFXLZK",
    )
    night, luck = night.submit("guest-0", {"type": "start"}), random.Random(seed)
    while not night.over:
        view = night.view()
        asked, step, nights = view.waiting, view.table.step, [night]
        for seat in asked:
            own = night.view(f"guest-{seat}")
            if own.table.step == step and own.prompts:
                prompt = own.prompts[0]
                answer = _answer(own.table.scene.yours[0].ask, prompt.kind, texts, luck)
                nights.append(night := night.submit(f"guest-{seat}", answer, prompt=prompt.key))
        yield nights[(len(nights) - 1) // 2].view(), night.view()


def _answer(ask, kind, texts, luck):
    if kind == "sketch":
        return {"type": "sketch", "strokes": FISH}
    if kind == "say":
        return {"type": "say", "text": texts(ask, luck)}
    return {"type": "pick", "option": luck.choice(_allowed(ask))}


def _allowed(ask):
    return [at for at in range(len(ask.options)) if at not in ask.barred]


def one_of_each_shape(played):
    """The last step of each kind, since a table fills up as a game goes on."""
    return sorted({_shape(*step): step for step in played}.values(), key=lambda one: one[0].seq)


def _shape(before, after):
    asked, then = before.table.scene, after.table.scene
    revealed = [one.kind for one in then.reveals if one.step == after.table.step]
    lying = asked.picture and asked.picture.kind
    # The moving scores look the same in every game, and come only before the end.
    has_scores = lying == "ballot" and after.phase != "over"
    return len(asked.asked) > 1, before.table.grace, lying, *revealed, has_scores
