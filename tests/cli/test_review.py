import csv
import json
from pathlib import Path

import numpy as np
import pytest

from nightcap_core.night.forks.branching import fork
from nightcap_replays import write_log
from nightcap_replays.datasets.spreadsheet import as_text
from tests.core.nights import lobby, order, played_out, send


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_review_of_a_night_and_of_its_file(nightcap, finished):
    nightcap("export", finished, "-o", "night.jsonl")
    found = json.loads(nightcap("review", finished[:8], "--json").stdout)
    assert json.loads(nightcap("review", "night.jsonl", "--json").stdout) == found
    text = nightcap("review", finished, "--seat", 0).stdout
    assert f"{found['totals'][1]['luck']:+.1f}" in text
    assert found["totals"][0]["verdict"] in text
    assert "buy 3 beer" in text.partition("Ada's orders")[2]
    coached = json.loads(nightcap("review", finished, "--json", "--seat", 1).stdout)
    assert (coached["coach"]["seat"], len(coached.pop("coach")["advice"])) == (1, 8)
    assert coached == found
    assert "no seat 4" in nightcap("review", finished, "--seat", 4, status=2).stderr


def test_a_running_night_gives_nothing_away(nightcap, played):
    night = played("buy 3 beer")
    assert "over" in nightcap("review", night, status=2).stderr
    assert "over" in nightcap("export", night, "-o", "night.csv", status=2).stderr
    assert not Path("night.csv").exists()


def test_verify_says_what_the_check_shows_and_holds_a_log_to_a_hash(nightcap, finished, view):
    promised = view(finished)["seed_hash"]
    nightcap("export", finished, "-o", "night.jsonl")
    said = nightcap("verify", "night.jsonl", "--seed-hash", promised[:16].upper()).stdout
    for words in promised, "every roll follows", "seed was chosen", "could read the seed":
        assert words in said
    assert promised in nightcap("verify", "night.jsonl", "--seed-hash", "0" * 16, status=1).stderr
    nightcap("verify", "night.jsonl", "--seed-hash", "", status=2)
    nightcap("verify", "--seed-hash", promised, status=2)


def test_csv_has_a_row_for_each_seat_and_round(nightcap, played):
    name = '=HYPERLINK("x"), 李'
    night = played("buy 3 beer", *["auto"] * 7, name=name)
    played("pass")
    assert "Left out 1 night" in nightcap("export", "--all", "-o", "nights.CSV").stderr
    rows, found = table("nights.CSV"), json.loads(nightcap("review", night, "--json").stdout)
    assert [(row["round"], row["seat"]) for row in rows] == [
        (f"{number}", f"{seat}") for number in range(1, 9) for seat in range(4)
    ]
    assert (rows[0]["name"], rows[0]["order_beer"], rows[0]["price_beer"]) == (
        f"'{name}",
        "3",
        "10",
    )
    reviewed = [own for one in found["rounds"] for own in one["seats"]]
    for column in "worth", "expected_worth", "trading", "luck", "win_chance":
        expected = [own[column] for own in reviewed]
        assert [float(row[column]) for row in rows] == pytest.approx(expected, abs=1e-4)
    manual = (Path(__file__).parents[2] / "docs/hosts/review.md").read_text("utf-8")
    names = {name.replace("_beer", "_DRINK") for name in rows[0] if name[-4:] != "wine"}
    assert {name for name in names if f"`{name}`" not in manual} == {
        name for name in names if name.endswith(("_cocktails", "_shots", "_soda"))
    }


@pytest.mark.parametrize(
    "name",
    [
        *("=1+1", "+44 20", "-2", "@SUM(A1)", "\uff1d1", " =1", "\u200b=1", "'Tis", "#N/A"),
        *("007", "1e5", "1/2", "50%", "$5", "8 pm", "3:15", "SEPT2", "May 4", "1-Mar", "TRUE"),
    ],
)
def test_what_a_spreadsheet_would_change_gets_an_apostrophe(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Ada", "May", "Guest 2", "R2-D2", "李", "🍺", "Jean-Luc", "a; b"])
def test_other_names_stay_as_they_are(name):
    assert as_text(name) == name


def test_a_semicolon_starts_no_formula():
    assert as_text('Bo;=1;"-2') == "Bo;'=1;'\"-2"


def test_arrays_from_a_folder_of_logs_count_each_night_once(nightcap):
    nightcap("arena", "--homies", "hard,easy", "--nights", 2, "--engine", "core", "--save", "logs")
    first = next(Path("logs").iterdir())
    assert "Wrote 2 nights" in nightcap("export", "logs", first, "-o", "nights.npz").stderr
    with np.load("nights.npz", allow_pickle=False) as arrays:
        assert {len(column) for column in arrays.values()} == {32}
        assert sorted(arrays["homie"][:16:8]) == ["easy", "hard"]
        assert arrays["win_share"].sum() == 16
    before = first.read_bytes()
    assert "overwrite" in nightcap("export", "logs", "--format=csv", "-o", first, status=2).stderr
    assert first.read_bytes() == before


@pytest.mark.parametrize("words", [[], ["--all"], ["a", "b"], ["a", "--all", "--format=csv"]])
def test_a_log_is_of_one_night(nightcap, words):
    assert "Usage" in nightcap("export", *words, status=2).stderr


def test_a_bots_orders_are_marked_in_exports_and_replays(nightcap):
    night = send(lobby("Ada", "Bo"), "bo", "declare_bot")
    night = order(order(send(night, "ada", "start"), "ada"), "bo")
    write_log(night, "running.jsonl")
    assert "Played by bots: Bo" in nightcap("replay", "running.jsonl").stdout
    assert "Seat 1: Bo (bot)" in nightcap("replay", "running.jsonl", "--step", 2).stdout
    write_log(played_out(order(night, "bo").move_in("cy", 1)), "night.jsonl")
    nightcap("export", "night.jsonl", "-o", "night.csv")
    nightcap("export", "night.jsonl", "-o", "night.npz")
    marks = [0, 1, 0, 1] + [0] * 12
    assert [int(row["bot"]) for row in table("night.csv")] == marks
    assert np.load("night.npz")["bot"].tolist() == marks[::2] + marks[1::2]


def test_a_bots_orders_stay_marked_where_a_fork_copies_or_repeats_them(nightcap):
    night = played_out(send(send(lobby("Ada", "Bo"), "bo", "declare_bot"), "ada", "start"))
    for seat, round_number, rounds in (0, 3, 8), (1, 6, 5), (0, 2, 5):
        night = played_out(
            fork(night, "0" * 64, "cy", round_number=round_number, seat=seat, others="as_played")
        )
        write_log(night, "fork.jsonl")
        nightcap("export", "fork.jsonl", "-o", "fork.csv")
        marks = [0, 1] * rounds + [0, 0] * (8 - rounds)
        assert [int(row["bot"]) for row in table("fork.csv")] == marks


def test_csv_with_decimal_commas_holds_the_same_cells(nightcap, played):
    night = played(*["auto"] * 8, name="J. R; Jr, 2.5")
    nightcap("export", night, "-o", "points.csv")
    nightcap("export", night, "-o", "commas.csv", "--decimal-comma")
    with Path("commas.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=";"))
    assert rows == [
        {name: cell if name == "name" else cell.replace(".", ",") for name, cell in row.items()}
        for row in table("points.csv")
    ]
    assert any("," in row["luck"] for row in rows)
    assert "for csv" in nightcap("export", night, "--decimal-comma", status=2).stderr


def test_a_longer_menu_holds_every_order_of_a_policy_that_uses_it(nightcap):
    nightcap("arena", "--homies", "learned-1,learned-1,learned-1", "--nights", 1, "--save", "logs")
    nightcap("export", "logs", "-o", "short.npz")
    nightcap("export", "logs", "-o", "long.npz", "--actions", "pushes")
    assert not np.load("short.npz")["on_menu"].all()
    assert np.load("long.npz")["on_menu"].all()
    refused = nightcap("export", "logs", "-o", "x.npz", "--actions", "wine", status=2)
    assert "'switches'" in refused.stderr
