"""The same decisions as NumPy arrays, as Parquet and as a Minari dataset."""

import gc
import json
import re
import shlex
import signal
import sys
import tracemalloc
import zipfile
from pathlib import Path

import gymnasium
import minari
import msgspec
import numpy as np
import pyarrow.parquet as pq
import pytest
from msgspec.structs import replace

import nightcap_gym
from nightcap_cli.exports import selection
from nightcap_core import find_game
from nightcap_replays import read_log, write_log
from nightcap_replays.datasets import decisions
from tests.cli.logs import saved, saved_many

ID = "nightcap/friday-v0"
TO_MINARI = "--format", "minari", "-o", ID
OUTPUTS = [("-o", "out.csv"), ("-o", "out.npz"), ("-o", "out.parquet"), TO_MINARI]


@pytest.fixture(autouse=True)
def own_datasets(monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", "minari")


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(decisions, "_BATCH_BYTES", 1)


@pytest.fixture
def dataset(nightcap):
    def export(*words):
        nightcap("export", *words, *TO_MINARI)
        return minari.load_dataset(ID)

    return export


@pytest.mark.parametrize("game", ["drink-exchange", "medusa"])
def test_every_format_holds_the_same_rows_and_names(nightcap, dataset, small_batches, game):
    for number, level in enumerate(["easy", "normal", "hard"]):
        saved(game, level=level, seed=str(number), name=f"night-{number}")
    nightcap("export", "logs", "-o", "out.npz")
    nightcap("export", "logs", "-o", "out.parquet")
    arrays, table, stored = dict(np.load("out.npz")), pq.read_table("out.parquet"), dataset("logs")
    assert table.to_pydict() == {name: column.tolist() for name, column in arrays.items()}
    assert list(dict.fromkeys(arrays["homie"])) == ["easy", "normal", "hard"]

    episodes = list(stored.iterate_episodes())
    for name in "actions", "rewards", "terminations", "truncations":
        assert np.array_equal(np.concatenate([getattr(e, name) for e in episodes]), arrays[name])
    seen = np.concatenate([one.observations[:-1] for one in episodes])
    assert np.array_equal(seen, arrays["observations"])
    levels = np.concatenate([one.infos["homie"][:-1] for one in episodes])
    assert [level.decode() for level in levels] == arrays["homie"].tolist()
    labels = stored.storage.get_episode_metadata(range(12))
    ends = arrays["terminations"]
    seats = zip(arrays["night"][ends], arrays["seat"][ends], strict=True)
    assert [(one["night"], one["seat"]) for one in labels] == list(seats)

    encoding = find_game(game).encoding()
    with zipfile.ZipFile("out.npz") as archive:
        about = json.loads(archive.comment)
    assert about == json.loads(table.schema.metadata[b"nightcap"])
    assert about == {name: stored.storage.metadata[name] for name in about}
    assert about["feature_names"] == list(encoding.features)
    assert about["action_names"] == list(encoding.actions)
    assert list(minari.list_local_datasets()) == [ID]


@pytest.mark.parametrize(
    ("named", "words"),
    [
        ({"game": "drink-exchange", "variant": {"actions": "pushes"}}, ["--actions", "pushes"]),
        ({"game": "flip-a-war"}, []),
        ({"game": "beer-run-mini", "options": {"rounds": 3}}, []),
        (
            {"game": "beer-run-mini", "options": {"rounds": 2}, "variant": {"card": "medusa"}},
            ["--card", "medusa"],
        ),
    ],
)
def test_the_recovered_environment_plays_an_episode_again(dataset, named, words):
    rivals = ["easy"] * (1 if named["game"] == "flip-a-war" else 3)
    env = gymnasium.make("nightcap_gym:Game-v0", opponents=rivals, seat=0, **named)
    (_, info), over = env.reset(seed=4), False
    while not over:
        *_, over, _, info = env.step(np.flatnonzero(info["action_mask"])[-1])
    env.unwrapped.save_log("night.jsonl")
    stored = dataset("night.jsonl", *words)
    again, episode = stored.recover_environment(seat=0), stored[0]
    assert again.spec.id == "Game-v0"
    named = re.findall(r"nightcap_[\w.:]+", stored.env_spec.to_json())
    assert named == ["nightcap_gym.minari_datasets:environment"]
    assert again.observation_space == stored.observation_space
    assert again.action_space == stored.action_space
    first, info = again.reset(seed=4)
    seen, rewards, ends, _, infos = zip(*map(again.step, episode.actions), strict=True)
    assert np.array_equal(episode.observations, [first, *seen])
    assert episode.rewards.tolist() == pytest.approx(rewards)
    assert episode.terminations.tolist() == list(ends)
    masks = [one["action_mask"].tolist() for one in (info, *infos[:-1])]
    assert episode.infos["action_mask"].tolist() == [*masks, [1] + [0] * (len(masks[0]) - 1)]


def test_an_episode_that_was_cut_short_ends_on_its_open_question(dataset):
    env = gymnasium.make("nightcap_gym:Game-v0", game="flip-a-war", seat=0)
    steps, over = [env.reset(seed=1)], False
    while not over:
        seen, _, over, _, info = env.step(np.flatnonzero(steps[-1][1]["action_mask"])[0])
        steps.append((seen, info))
    env.unwrapped.save_log("night.jsonl")
    whole = read_log("night.jsonl")
    own = [record for record in whole.records if record.seat == 0 and record.prompt]
    write_log(whole.at_step(own[2].seq - 1).submit(own[2].guest, {"type": "end"}), "night.jsonl")
    episode = dataset("night.jsonl")[0]
    assert episode.truncations.tolist() == [False, True]
    assert np.array_equal(episode.observations, [seen for seen, _ in steps[:3]])
    assert np.array_equal(episode.infos["action_mask"][-1], steps[2][1]["action_mask"])


@pytest.mark.parametrize(
    ("nights", "why"),
    [
        ([("drink-exchange", 2), ("drink-exchange", 3)], "number of seats"),
        ([("drink-exchange-table", 2)], "has no encoding"),
    ],
)
def test_nights_that_fit_no_one_environment_are_a_dataset_without_one(nightcap, nights, why):
    for game, seats in nights:
        saved(game, seats, name=f"of-{seats}")
    assert why in nightcap("export", "logs", *TO_MINARI).stderr
    stored = minari.load_dataset(ID)
    assert (stored.env_spec, len(list(stored))) == (None, sum(seats for _, seats in nights))


def test_a_dataset_holds_no_question_of_a_pack_and_no_seed(dataset):
    game, secret = find_game("guess-who"), "hides the spare key"
    pack = msgspec.to_builtins(game.read_pack(f'name = "Ours"\n[[question]]\ntext = "{secret}"'))
    saved("guess-who", seed="a-telling-seed", pack=pack)
    assert dataset("logs").env_spec is not None
    stored = b"".join(path.read_bytes() for path in Path("minari").rglob("*.*"))
    assert secret.encode() in Path("logs/guess-who.jsonl").read_bytes()
    assert secret.encode() not in stored
    assert b"a-telling-seed" not in stored


def test_the_manuals_examples_run_and_it_names_every_column(nightcap):
    manual = (Path(__file__).parents[2] / "docs/hosts/review.md").read_text("utf-8")
    section = manual.partition("### A dataset")[2]
    commands, program = re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)[:2]
    medusa = find_game("beer-run-mini").encoding(card="medusa")
    saved("beer-run-mini", **medusa.options, rounds=1)
    saved("drink-exchange", 2)
    nightcap("import", "logs")
    for line in commands.splitlines():
        nightcap(*shlex.split(line, comments=True)[1:])
    exec(program, {})
    nightcap("export", "logs", "-o", "orders.npz")
    columns = {*np.load("picks.npz"), *np.load("orders.npz")}
    assert [name for name in columns if f"`{name}`" not in section] == []


def test_a_dataset_needs_a_free_id(nightcap, dataset):
    saved("drink-exchange", 2)
    dataset("logs")
    for output, why in [(ID, "there already"), ("friday", "no Minari id"), ("-", "an id")]:
        assert why in nightcap("export", "logs", *TO_MINARI[:3], output, status=2).stderr
    assert len(minari.load_dataset(ID)) == 2


@pytest.mark.parametrize(("words", "library"), [(OUTPUTS[2], "pyarrow"), (TO_MINARI, "minari")])
def test_a_missing_library_names_its_extra(nightcap, monkeypatch, words, library):
    for module in "nightcap_replays.datasets.parquet", "nightcap_gym.minari_datasets":
        monkeypatch.delitem(sys.modules, module, raising=False)
    monkeypatch.delitem(vars(nightcap_gym), "minari_datasets", raising=False)
    monkeypatch.setitem(sys.modules, library, None)
    saved("drink-exchange", 2)
    assert 'pip install ".[datasets]"' in nightcap("export", "logs", *words, status=2).stderr


@pytest.mark.parametrize("words", [*OUTPUTS, ("--format", "csv")])
@pytest.mark.parametrize("status", [1, 130])
def test_an_export_that_stops_half_way_writes_nothing(
    nightcap, monkeypatch, small_batches, words, status
):
    saved_many("drink-exchange", 2, seats=2)
    Path("logs/last.jsonl").write_bytes(Path("logs/000.jsonl").read_bytes()[:-99])
    for name in "out.csv", "out.npz", "out.parquet":
        Path(name).write_text("from last week")
    before, read = files(), selection.named_file

    def interrupted(name):
        if name.endswith("last.jsonl"):
            assert signal.getsignal(signal.SIGTERM) != signal.SIG_DFL
            signal.raise_signal(signal.SIGTERM)
        return read(name)

    if status == 130:
        monkeypatch.setattr(selection, "named_file", interrupted)
    assert not nightcap("export", "logs", *words, status=status).stdout
    assert files() == before


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("words", OUTPUTS[1:])
def test_the_rows_of_earlier_nights_are_not_held(nightcap, monkeypatch, small_batches, words):
    monkeypatch.setattr("nightcap_gym.minari_datasets._NIGHTS_AT_ONCE", 1)
    night, held, read = saved("drink-exchange"), [], selection.named_file
    for number in range(16):
        write_log(replace(night, id=f"night-{number}"), f"logs/{number:02}.jsonl")

    def measured(name):
        if name.endswith("03.jsonl"):
            tracemalloc.start()
        if name.endswith(("05.jsonl", "15.jsonl")):
            gc.collect()
            held.append(tracemalloc.get_traced_memory()[0])
        return read(name)

    monkeypatch.setattr(selection, "named_file", measured)
    try:
        nightcap("export", "logs", *words)
    finally:
        tracemalloc.stop()
    a_night = next(decisions.decisions_of([night], {})).columns["observations"].nbytes
    assert held[1] - held[0] < 10 * a_night / 2
