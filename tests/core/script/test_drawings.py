"""Drawing as a kind of answer, and the game that is made of it."""

import msgspec
import pytest

import nightcap_core as nc
from nightcap_core.games.napkin_art import SUBJECTS
from nightcap_core.script.drawings import MAX_POINTS
from nightcap_core.testing import check_game
from nightcap_replays import read_log, verify, write_log
from tests.core.script.tables import NAMES, Table, text

HOUSE = (0, 50, 350, 50, 150, 200, 30, 350, 150, 350, 350), (1, 200, 250)
SUN, SEA = ((2, 387, 13, 371, 29),), ((4, 0, 399, 399, 399),)
FULL = ((5, *[399] * 2 * MAX_POINTS),)


def drawn(*drawings, **options):
    """The table once each has drawn, and their subjects."""
    table = Table("napkin-art", len(drawings), **options)
    subjects = [table.ask(name).about["subject"].upper() for name in NAMES[: len(drawings)]]
    for name, strokes in zip(NAMES, drawings, strict=False):
        table.answer(name, strokes)
    return table, subjects


def on_display(table, name=None):
    scene = table.scene(name)
    return next(one for one in scene.drawings if one.id == scene.drawing)


def test_the_artist_the_finders_and_the_liars_score():
    table, (truth, *_) = drawn(HOUSE, SUN, SEA, SUN)
    assert (on_display(table).strokes, table.asked) == (HOUSE, ["Bo", "Cy", "Di"])
    table.answer("Bo", "a kennel").answer("Cy", "a tent").answer("Di", truth.lower())
    assert {"A TENT", truth} < {*table.options("Bo")}
    assert len(table.options("Bo")) == 3
    table.answer("Bo", truth).answer("Cy", "A KENNEL").answer("Di", truth)
    assert table.points == [4, 3, 0, 4]
    assert f"Ada drew {truth}." in table.news
    ballot = table.scene().reveals[0]
    assert (ballot.kind, ballot.drawing) == ("ballot", nc.Drawing(HOUSE).id)
    assert [one.strokes for one in table.scene().drawings] == [HOUSE, SUN]


def test_three_people_each_choose_among_three_titles_and_draw_anew_in_each_lap():
    table, seen = Table("napkin-art", 3, laps=2), []
    while table.asked:
        ask = table.ask(name := table.asked[0])
        seen += [ask.about["subject"]] if ask.sketch else []
        assert not ask.options or len(table.options(name)) == 3
        table.answer(name, SUN if ask.sketch else table.options(name)[0] if ask.options else name)
    assert len({*seen}) == 6


def test_nobody_is_shown_a_subject_or_a_drawing_before_its_time():
    one, other = (Table("napkin-art", 3, seed) for seed in "ab")
    assert one.scene() == other.scene()
    own, *others = [one.ask(name).about["subject"] for name in NAMES[:3]]
    assert one.night.view("Ada").table.memory[0][1:] == (own,)
    assert not [s for s in others if s.encode() in msgspec.json.encode(one.night.view("Ada"))]
    one.answer("Bo", SUN)
    assert [one.scene(name).drawings for name in (None, "Ada")] == [(), ()]
    assert [shown.strokes for shown in one.scene("Bo").drawings] == [SUN]
    one.answer("Ada", HOUSE).answer("Cy", SEA)
    assert [shown.strokes for shown in one.scene("Cy").drawings] == [HOUSE]


def test_a_rival_may_have_any_subject_in_a_seats_worlds():
    table = Table("napkin-art", 3)
    worlds = [nc.resampled(table.night, 0, seed) for seed in range(8)]
    asked = [[w.seat_view(n).table.scene.yours[0].ask.question for w in worlds] for n in (0, 1)]
    assert {*asked[0]} == {table.ask("Ada").question}
    assert len({*asked[1]}) > 4


def test_a_hidden_drawing_is_at_no_step_of_any_view_and_scores_as_before(tmp_path):
    table, (_, truth, _) = drawn((), SUN, SEA)
    hide = {"type": "hide_drawing", "drawing": on_display(table).id}
    with pytest.raises(nc.Refusal, match="host"):
        table.night.submit("Bo", hide)
    with pytest.raises(nc.Refusal, match="Nobody drew"):
        table.night.submit("Ada", hide | {"drawing": "0" * 16})
    table.night = table.night.submit("Ada", hide)
    assert table.night.submit("Ada", hide).seq == table.night.seq
    assert on_display(table, "Bo").hidden
    table.answer("Ada", "x").answer("Cy", "y").answer("Ada", truth).answer("Cy", "X")
    assert table.points == [3, 2, 0]
    assert on_display(table).strokes == SEA
    night = table.time_out().time_out().night
    for step in range(1, night.seq + 1):
        for eyes in "all", 1, None:
            assert b"387,13" not in msgspec.json.encode(night.replay("Bo", step, eyes))
    write_log(night, tmp_path / "night.jsonl")
    verify(again := read_log(tmp_path / "night.jsonl"))
    assert again.view().table == night.view().table


def test_a_blank_napkin_is_left_out_and_drawing_has_three_times_the_timer():
    table = Table("napkin-art", 3)
    assert (table.night.view().table.seconds, table.night.view().table.grace) == (90, 5)
    table.night = table.night.submit("Ada", {"type": "autopilot", "seat": 0})
    table.answer("Cy", SEA).time_out()
    assert (on_display(table).strokes, table.asked) == (SEA, ["Ada", "Bo"])
    assert [line.split(" did not draw ")[0] for line in table.news] == ["Ada", "Bo"]


@pytest.mark.parametrize(
    ("strokes", "cause"),
    [
        ([[0, 1, 2, 3]], "x without its y"),
        ([[6, 1, 2]], "colour from 0 to 5"),
        ([[0, 400, 2]], "399"),
        ([[0, -1, 2]], "0"),
        ([[0]], "3"),
        ([[0, 1.5, 2]], "int|whole"),
        ([[0, True, 2]], "int|whole"),
        ([[0, "1", '2"/><script>']], "int|whole"),
        ([*FULL, [0, 1, 1]], "up to 6,000 points, and this has 6,001"),
    ],
)
def test_anything_but_a_drawing_is_refused_with_its_cause(strokes, cause):
    night = Table("napkin-art", 3).night
    with pytest.raises(nc.Refusal, match=cause):
        night.submit("Ada", {"type": "sketch", "strokes": strokes}, prompt="sketch-0-0")


def test_a_text_is_no_drawing_and_a_drawing_no_text():
    with pytest.raises(nc.Refusal, match="`sketch` command"):
        Table("napkin-art", 3).answer("Ada", "a house")
    with pytest.raises(nc.Refusal, match="`say` command"):
        drawn(SUN, SUN, SUN)[0].answer("Bo", SUN)


def test_a_game_of_the_largest_drawings_keeps_its_views_and_its_log_small(tmp_path):
    dots = [tuple((n % 6, 399, 100 + n // 6) for _ in range(MAX_POINTS)) for n in range(8)]
    assert len(msgspec.json.encode(dots[0])) < 256_000 / 3
    table, sizes = drawn(*dots)[0], []
    while table.asked:
        sizes.append(len(msgspec.json.encode(table.night.view("Bo"))))
        table.time_out()
    assert 72_000 < max(sizes) < 256_000 * 1.5
    write_log(table.night, tmp_path / "night.jsonl")
    assert (tmp_path / "night.jsonl").stat().st_size < 1_300_000


def test_the_subjects_can_be_told_apart_and_a_pack_adds_to_them():
    assert len({*map(nc.gist, SUBJECTS)}) == len(SUBJECTS) >= 150
    pack = {"question": [{"text": "Oma auf dem Einrad"}]}
    assert drawn(SUN, SUN, SUN, pack=pack)[1][0] == "OMA AUF DEM EINRAD"


def test_no_title_is_not_the_truth_of_a_subject_without_letters():
    table = drawn(SUN, SUN, SUN, pack={"question": [{"text": "🦄"}]})[0].time_out()
    assert len(table.options("Bo")) == 4
    assert table.time_out().points == [0, 0, 0]


def test_a_terminal_shows_a_drawing_and_can_pass():
    table = Table("napkin-art", 3)
    terminal, view = table.night.state.game.terminal, table.night.view("Ada")
    passed = terminal.parse("Pass", view.table, view.prompts[0])
    table.night = table.night.submit("Ada", passed, prompt=view.prompts[0].key)
    table.answer("Bo", ((0, 0, 0, 0, 399, 399, 399),)).answer("Cy", SUN)
    lines = terminal.table_lines(table.night.view("Ada").table, NAMES)
    assert [line for line in lines if "#" in line] == [f"|#{' ' * 39}|"] * 19 + [f"|{'#' * 40}|"]


class Portraits(nc.Script):
    """All draw the landlord, and vote for the best."""

    id, title, seats = "portraits", "Portraits", range(3, 6)

    async def play(self, table):
        art = await table.together(p.sketch("Draw the landlord") for p in table.players)
        votes = await table.vote(
            table.players, "Which is best?", dict.fromkeys(art.values()).keys()
        )
        for player, drawing in art.items():
            player.score([*votes.values()].count(drawing))


def test_a_plug_in_gets_a_gallery_of_open_drawings_and_a_vote_among_them():
    table = Table(Portraits, 3).answer("Ada", HOUSE).answer("Bo", SUN).answer("Cy", SEA)
    scene, ids = table.scene("Cy"), tuple(nc.Drawing(one).id for one in (HOUSE, SUN, SEA))
    assert tuple(spot.drawing for spot in scene.reveals[0].spots) == ids
    assert tuple(spot.drawing for spot in scene.picture.spots) == table.ask("Cy").drawings == ids
    assert [one.strokes for one in scene.drawings] == [HOUSE, SUN, SEA]
    assert text(table.ask("Cy").options[0]) == "(a drawing)"
    assert nc.resampled(table.night, 2, 0).view("Cy").table == table.night.view("Cy").table
    check_game(Portraits, seats=[(3, 0)])


def test_the_example_draws_then_gives_a_title_then_votes():
    frames = nc.find_game("napkin-art").lesson("", "alone").example.frames
    asked = [text(frame.scene.headline) for frame in frames[:3]]
    assert asked == [
        "a fish in a top hat",
        "Make up a title for Ada's drawing",
        "What did Ada draw?",
    ]
    assert all(frame.scene.drawings[0].strokes for frame in frames)
