"""A game that has no text of its own can be played and replayed."""

from nightcap_cli.commands.play import GUEST
from nightcap_core import Game, Homie, Message, Night, Place, Prompt
from nightcap_core.records.commands import Start
from nightcap_replays import open_store
from nightcap_replays.store.rows import Write


class NoOptions(Message, frozen=True):
    pass


class Take(Message, frozen=True, tag="take"):
    mats: int


class Taken(Message, frozen=True, tag="taken"):
    mats: int


class Pile(Message, frozen=True):
    left: int
    turn: int


class LastMat(Game):
    id, version, title, min_seats, max_seats = "last-mat", 1, "Last Mat", 2, 2
    options_type, table_type, command_types, event_types = NoOptions, Pile, (Take,), (Taken,)
    autopilot = "easy"

    def __init__(self):
        self.homies = {"easy": Homie(lambda table, prompt, whims: prompt.choices[0])}

    def setup(self, options, seats):
        return Pile(5, 0)

    def prompts(self, state):
        turn = state.turn
        return [Prompt(f"take-{turn}", (turn % 2,), "take", turn, choices=(Take(1), Take(2)))]

    def decide(self, state, actor, command, luck):
        return [Taken(command.mats)] if isinstance(command, Take) else []

    def evolve(self, state, event):
        return Pile(state.left - event.mats, state.turn + 1)

    def view(self, state, viewer):
        return state

    def outcome(self, state):
        return None if state.left > 0 else ((state.turn - 1) % 2,)


def test_choices_are_picked_by_number(nightcap, register):
    game = register(LastMat)
    night = Night.open(game, GUEST, [Place("Ada", GUEST), Place("Gus", homie="easy")])
    with open_store("nightcap.db") as store:
        store.write(Write.between(None, night.submit(GUEST, Start())))
    output = nightcap("play", "--resume", night.id, typed="3\n2\nchart\n2\n").stdout
    for expected in "left: 5", "2  take mats=2", "a number from 1 to 2", "left: 2", "Winner: Ada":
        assert expected in output
    assert "Gus: take mats=1" in nightcap("replay", night.id, "--step", 4).stdout
