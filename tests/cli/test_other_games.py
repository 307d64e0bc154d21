"""A game that has no text of its own can be played and replayed."""

from nightcap_cli.commands.play import GUEST
from nightcap_core import Game, Homie, Message, Night, Place, Prompt
from nightcap_core.games.drink_exchange.homies import learned
from nightcap_core.records.commands import Start
from nightcap_replays import open_store, read_log, write_log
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
    replayed = nightcap("replay", night.id, "--step", 4, "--seat", 1).stdout
    assert "Gus plays “take mats=1”." in replayed


def test_a_game_with_one_level_gets_enough_homies(nightcap, register):
    register(type("ForFour", (LastMat,), {"min_seats": 4, "max_seats": 4}))
    assert nightcap("play", "--game", "last-mat").stdout.count("(easy)") == 3


def test_without_choices_it_shows_what_to_type(nightcap, register):
    class Unlisted(LastMat):
        def __init__(self):
            self.homies = {"easy": Homie(lambda table, prompt, whims: Take(1))}

        def prompts(self, state):
            return [Prompt(f"take-{state.turn}", (state.turn % 2,), "take", state.turn)]

    register(Unlisted)
    example = '{"type":"take","mats":1}'
    output = nightcap("play", "--game", "last-mat", typed=f"{example}\n").stdout
    assert f"such as: {example}" in output
    assert "left: 3" in output


def test_a_night_that_stalls_is_no_loss_for_all(nightcap, register):
    register(type("Stalls", (LastMat,), {"prompts": lambda self, state: []}))
    failed = nightcap("arena", "--game", "last-mat", "--homies", "easy,easy", status=2)
    assert "no prompt is open" in failed.stderr


def test_its_levels_do_not_take_the_names_of_another_games_policies(nightcap, register):
    class Mine(LastMat):
        def __init__(self):
            self.homies = {"easy": Homie(max), "mine": Homie(max)}

    register(Mine)
    assert "mine (mine)" in nightcap("play", "--homie", f"mine={learned.FILE}").stdout


def test_a_dict_with_numbers_as_keys_survives_json(register):
    class Handicaps(Message, frozen=True):
        by_seat: dict[int, int] = {}  # noqa: RUF012

    game = register(type("Uneven", (LastMat,), {"options_type": Handicaps}))
    night = Night.open(game, GUEST, [], options={"by_seat": {1: 2}})
    night = night.submit(GUEST, {"type": "set_options", "options": {"by_seat": {"0": 3}}})
    write_log(night, "night.jsonl")
    assert read_log("night.jsonl").records == night.records
    assert night.view().options == Handicaps({0: 3})
