"""What every minigame must do, in Beer Run and by itself, so that a new one inherits its tests."""

import json
import random
from collections import Counter
from itertools import cycle

import msgspec
import pytest
from msgspec.structs import replace

import nightcap_core as nc
from nightcap_core.games.beer_run.rulebooks.v1 import V1
from nightcap_core.games.minigames.house import Minigame
from nightcap_core.script.game.options import table_sizes
from nightcap_core.script.game.settings import setting_for
from nightcap_core.script.homies.levels import LEVELS, Situation, answer_of
from nightcap_core.script.kit.script import sides_of
from nightcap_core.script.run.match import Match
from nightcap_core.script.run.runner import Setting
from nightcap_core.script.sentences import MAX_TEXT
from tests.core.minigames.rigged import RULES, SIDES, alone
from tests.core.script.tables import SHIPPED

SCRIPTS = {
    **RULES.minigames,
    **{
        f"{card}/1": script
        for card, script in V1.minigames.items()
        if type(script) is not type(RULES.minigames[card])
    },
}
FORMS = [(name, pile) for name, one in SCRIPTS.items() for pile in RULES.cards[one.id].piles]
FORMS += [(RULES.stand_in, pile) for pile in SIDES]
FOR_HOMIES = [(name, pile) for name, pile in FORMS if not SCRIPTS[name].people_only]
CROWDS = [name for name, script in SCRIPTS.items() if script.id in RULES.party]
BY_THEMSELVES = {game.id: game.script() for game in SHIPPED if issubclass(game.script, Minigame)}
MOST_STEPS = 70
TEXTS = [
    "…",
    "",
    " ",
    "s",
    "lime",
    "The LIMES",
    "tea",
    "{0}%s",
    "<b>",
    "İß",
    "柠檬",
    "\u202eab\x00\n",
    "\ud800",
    "🍋" * MAX_TEXT,
    "7",
]


def careless(script, asked, luck):
    choices = range(len(asked.options)) or TEXTS
    return choices[int(luck.random() * len(choices))]


def skilled(script, asked, luck):
    return script.strategy(asked, bytes(int(luck.random() * 256) for _ in range(8)))


def patchy(script, asked, luck):
    if luck.random() < 0.3:
        return None
    thinks = not script.people_only and luck.random() < 0.5
    return (skilled if thinks else careless)(script, asked, luck)


def begun(setting, seed):
    script, players = setting.script, sum(map(len, setting.sides))
    needed = script.questions_needed(players, setting.crowd)
    questions = tuple(script.content_for(setting.crowd)[seed : seed + needed])
    return Match(setting, f"secret {seed}", questions=questions)


def play(name, sides, seed, player, crowd=False):
    """One game after each step. Only `random()` is promised to repeat on every Python."""
    luck, match = random.Random(seed), begun(Setting(SCRIPTS[name], sides, crowd), seed)
    matches = [match]
    while asks := match.scene.asks:
        assert len(matches) <= MOST_STEPS
        for seat, asked in asks.items():
            answer = player(SCRIPTS[name], asked.ask, luck)
            assert answer is None or (
                answer in range(len(asked.labels)) if asked.labels else isinstance(answer, str)
            )
            match = match.answered(seat, answer)
        matches.append(match)
    return matches


def open_view(match):
    return match.view([seat for side in match.setting.sides for seat in side])


def asks_of(matches):
    return [asked.ask for match in matches for asked in match.scene.asks.values()]


def checked_texts(picture, seats):
    movers = [move.seat for move in picture.moves]
    assert len(set(movers)) == len(movers) or any(spot.by for spot in picture.spots)
    assert {*movers} <= seats
    places = {"faces": movers, "track": range(picture.span[0], 200) if picture.span else ()}
    for move in picture.moves:
        assert move.at is None or move.at in places.get(picture.kind, range(len(picture.spots)))
    notes = [text for move in picture.moves for text in (move.note, *move.cards)]
    return [*notes, *(spot.label for spot in picture.spots)]


def check(matches):
    sides, scenes = matches[0].setting.sides, [open_view(match) for match in matches]
    seats = {seat for side in sides for seat in side}
    assert [type(score) for score in matches[-1].scene.scores] == [int] * len(sides)
    assert scenes[-1].fresh
    assert scenes[-1].revealed > scenes[-2].revealed
    for scene in scenes:
        assert {*scene.asked, *dict(scene.tally)} <= seats
        lines = [*scene.news, *scene.shown]
        for part in scene.yours:
            lines += part.hand
            if asked := part.ask:
                assert repr(json.loads(msgspec.json.encode(asked.facts))) == repr(asked.facts)
                assert len(asked.options) <= matches[0].setting.script.most_options
                lines += [asked.question, *asked.options]
        pictures = [*scene.reveals[-1:], *filter(None, [scene.picture])]
        lines += [text for picture in pictures for text in checked_texts(picture, seats)]
        parts = [part for line in lines for part in ([line] if type(line) is str else line)]
        assert all(type(part) is str or (type(part) is int and part in seats) for part in parts)
        words = "".join([part for part in parts if type(part) is str])
        assert not {"\x00", "\n", "\u202e", "\ud800"} & set(words)


@pytest.mark.parametrize(("name", "pile"), FORMS)
def test_any_answers_end_the_game_with_a_score_for_each_side(name, pile):
    # Seats need not start from 0, nor come in order.
    sides = tuple(tuple(7 - 2 * seat for seat in side) for side in SIDES[pile])
    for seed in range(8):
        check(play(name, sides, seed, careless))


@pytest.mark.parametrize(("name", "pile"), FORMS)
@pytest.mark.parametrize("end", [0, -1])
def test_stubborn_players_end_the_game_too(name, pile, end):
    def stubborn(script, asked, luck):
        return range(len(asked.options))[end] if asked.options else "…"

    check(play(name, SIDES[pile], 0, stubborn))


@pytest.mark.parametrize(("name", "pile"), FOR_HOMIES)
def test_a_strategy_gives_legal_answers_and_few_are_needed(name, pile):
    asked = Counter()
    for seed in range(8):
        matches = play(name, SIDES[pile], seed, skilled)
        check(matches)
        asked.update(seat for match in matches for seat in match.scene.asks)
    assert 2 <= asked.total() / len(asked) / 8 <= 8


@pytest.mark.parametrize(("name", "pile"), FOR_HOMIES)
def test_facts_are_few(name, pile):
    facts = [asked.facts for asked in asks_of(play(name, SIDES[pile], 0, skilled))]
    assert len({fact for some in facts for fact in some}) <= 4
    assert all(json.dumps(fact).count(",") < 16 for some in facts for fact in some.values())


@pytest.mark.parametrize("name", CROWDS)
@pytest.mark.parametrize("size", [1, 2, 3, 5, 6, 99])
def test_a_crowd_plays_in_a_few_short_steps_whoever_is_silent(name, size):
    matches = play(name, alone(size), size, patchy, crowd=True)
    check(matches)
    assert len(matches) - 1 <= 5
    assert len(matches[0].scene.asks) == size
    assert all(match.view(()).fresh <= 4 for match in matches)
    assert all(len(asked.options) <= 10 for asked in asks_of(matches))


@pytest.mark.parametrize("name", CROWDS)
def test_a_crowd_in_which_nobody_answers_still_ends(name):
    check(play(name, alone(9), 0, lambda *_: None, crowd=True))


EVERY_FORM = pytest.mark.parametrize(("name", "pile"), [*FORMS, *((name, None) for name in CROWDS)])


@EVERY_FORM
def test_a_script_that_runs_on_leaves_its_earlier_scenes_as_they_were(name, pile):
    for seed in range(3):
        for match in play(name, SIDES.get(pile, alone(9)), seed, careless, crowd=not pile):
            assert open_view(match) == open_view(replace(match))


@EVERY_FORM
def test_a_world_of_beer_runs_forms_looks_the_same_to_its_seat(name, pile):
    sides, content = SIDES.get(pile, alone(9)), SCRIPTS[name].content_for(not pile)
    seats = cycle([seat for side in sides for seat in side])
    matches = play(name, sides, 0, careless if pile else patchy, crowd=not pile)
    for match, seat in zip(matches[:-1], seats, strict=False):
        assert match.resampled(seat, nc.Luck(""), content).view([seat]) == match.view([seat])


def test_every_phone_form_is_a_game_of_its_own():
    assert {*BY_THEMSELVES} == {*RULES.minigames}


@pytest.mark.parametrize("script", BY_THEMSELVES.values(), ids=BY_THEMSELVES)
def test_homies_finish_at_every_table_and_line_up_within_the_bounds(script):
    luck = random.Random(0)
    for teams in script.teams:
        sizes = table_sizes(type(script), teams)
        for size in [one for one in sizes if one <= 10 or one == sizes[-1]]:
            setting, levels = setting_for(script, sides_of(teams, size)), cycle(LEVELS)
            matches = [begun(setting, size)]
            while asks := (match := matches[-1]).scene.asks:
                for seat, asked in asks.items():
                    whims = luck.randbytes(16)
                    answer = answer_of(
                        Situation(next(levels), setting, seat, asked.ask, None, whims)
                    )
                    match = match.answered(seat, answer)
                matches.append(match)
            check(matches)
            turns = Counter(seat for step in match.steps for seat, _ in step)
            assert max(turns.values()) <= script.most_turns
