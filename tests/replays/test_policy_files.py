import io
import json
import pickle
import random
import subprocess
import sys
import zipfile

import msgspec
import numpy as np
import pytest
import safetensors.numpy

from nightcap_core import Refusal
from nightcap_core.games.drink_exchange.features.observation import OBSERVATION_SIZE as INPUTS
from nightcap_core.games.drink_exchange.features.portfolios import PORTFOLIOS
from nightcap_core.games.drink_exchange.homies.learned import ACTOR, CRITIC
from nightcap_core.learning.networks import shapes
from nightcap_core.learning.policy import MAX_BYTES, Policy, _digest
from nightcap_replays import Unreadable
from nightcap_replays.policy_files import read_policy
from tests.core.nights import GAME
from tests.policies import about, layers, random_policy

OUTPUTS = len(PORTFOLIOS)
GOOD = random_policy().to_bytes()


def sealed(network=None, critic=(), **changes):
    """A file with a right checksum, whatever it holds."""
    network = layers(INPUTS, OUTPUTS) if network is None else network
    text = json.dumps(msgspec.to_builtins(about()) | changes)
    tensors = {}
    for prefix, part in ("", network), ("critic.", critic):
        for depth, (weights, biases) in enumerate(part):
            tensors |= {f"{prefix}{depth}.weight": weights, f"{prefix}{depth}.bias": biases}
    digest = _digest(text, [*network, *critic], None)
    return safetensors.numpy.save(tensors, {"nightcap": text, "sha256": digest})


def pooled(sizes, value=0.1, widths=(2,)):
    return [filled(value, *shape)[0] for shape in shapes(*sizes, widths)]


def sealed_pair(actor=None, critic=None, **changes):
    networks = actor or pooled(ACTOR), pooled(CRITIC) if critic is None else critic
    return sealed(*networks, **{"format": 2, "observation": 3, "actions": "factored"} | changes)


def filled(value, *sizes, dtype=np.float32):
    network = layers(*sizes or (INPUTS, OUTPUTS))
    return [(np.full(weights.shape, value, dtype), biases) for weights, biases in network]


def zipped():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("policy.pth", "")
    return data.getvalue()


def header_of(data):
    return data[8 : 8 + int.from_bytes(data[:8], "little")]


def with_header(header):
    return len(header).to_bytes(8, "little") + header + GOOD[8 + len(header_of(GOOD)) :]


REFUSED = {
    "empty": (b"", "is empty"),
    "text": (b"version https://git-lfs", "not a safetensors file"),
    "pickle": (pickle.dumps({"weights": 1}), "zip or a pickle"),
    "zip": (zipped(), "zip or a pickle"),
    "foreign": (safetensors.numpy.save({"x": np.ones(2)}), "does not describe a Nightcap policy"),
    "cut in the header": (GOOD[:40], "cut short"),
    "cut in the weights": (GOOD[:-4], "cut short"),
    "longer": (GOOD + b"\n", "damaged"),
    "changed": (GOOD[:-1] + b"\x01", "checksum"),
    "deep": (with_header(b'{"a":' + b"[" * 50_000), "damaged"),
    "bfloat16": (with_header(header_of(GOOD).replace(b"F32", b"BF16")), "damaged"),
    "newer": (sealed(format=5, novelty=1), "format 5 needs a newer Nightcap"),
    "older": (sealed(format=0), "description is damaged"),
    "activation": (sealed(activation="gelu"), "description is damaged"),
    "game": (sealed(rules="chess/1"), "trained for 'chess/1'"),
    "observation": (sealed(observation=99), "observation version 99"),
    "actions": (sealed(actions="darts"), "actions 'darts' are unknown"),
    "inputs": (sealed(layers(3, OUTPUTS)), "maps 3 features"),
    "outputs": (sealed(layers(INPUTS, 3)), "to 3 actions"),
    "no layers": (sealed([]), "1 to 6 layers"),
    "seven layers": (sealed(layers(*[2] * 8)), "1 to 6 layers"),
    "empty layer": (sealed(layers(INPUTS, 0, OUTPUTS)), "weights and biases do not fit"),
    "biases": (sealed([(np.ones((2, 2), "f"), np.ones(3, "f"))]), "weights and biases do not fit"),
    "layers": (sealed(layers(INPUTS, 2) + layers(3, OUTPUTS)), "its layers do not fit"),
    "nan": (sealed(filled(np.nan)), "float32 numbers within"),
    "infinite": (sealed(filled(-np.inf)), "float32 numbers within"),
    "large": (sealed(filled(1e5)), "float32 numbers within"),
    "float64": (sealed(filled(1, dtype=np.float64)), "float32 numbers within"),
    "overflow": (sealed(filled(1e4, INPUTS, *[256] * 5, OUTPUTS)), "could overflow"),
    "plain and factored": (sealed(actions="factored"), "actions 'factored' are unknown"),
    "pooled and old": (sealed_pair(observation=1), "observation version 1"),
    "no critic": (sealed_pair(critic=[]), "1 to 35 layers"),
    "half a block": (sealed_pair(pooled(ACTOR)[:4]), "its layers do not fit"),
    "one pooled layer": (sealed_pair(pooled(ACTOR)[:1]), "its layers do not fit"),
    "two critics": (sealed_pair(pooled(CRITIC)), "networks do not fit its observation"),
    "pooled overflow": (sealed_pair(pooled(ACTOR, 1e4, [64] * 3)), "could overflow"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, case):
    data, cause = REFUSED[case]
    (tmp_path / "mine").write_bytes(data)
    with pytest.raises(Unreadable, match=f"mine: This policy cannot be used: .*{cause}"):
        read_policy(tmp_path / "mine", GAME.policy_homie)


def test_a_pooled_policy_comes_back_with_its_critic():
    policy = Policy.from_bytes(sealed_pair(critic=pooled(CRITIC, 0.5)))
    again = Policy.from_bytes(policy.to_bytes())
    np.testing.assert_equal([again.layers, again.critic], [pooled(ACTOR), pooled(CRITIC, 0.5)])
    assert GAME.policy_homie(again)


def test_a_folder_a_missing_file_and_a_huge_one(tmp_path):
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(MAX_BYTES * 16)
    for name, cause in (
        ("", "Is a directory"),
        ("absent", "No such file"),
        ("huge", "64 MB at most"),
    ):
        with pytest.raises(Unreadable, match=cause):
            read_policy(tmp_path / name, GAME.policy_homie)


def test_a_pickle_is_never_run(tmp_path):
    class Touch:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        with pytest.raises(Refusal):
            Policy.from_bytes(pickle.dumps(Touch(), protocol))
    assert not (tmp_path / "ran").exists()


def test_every_cut_and_every_changed_byte_is_refused():
    for at in range(len(GOOD)):
        for data in GOOD[:at], GOOD[:at] + bytes([GOOD[at] ^ 1 << at % 8]) + GOOD[at + 1 :]:
            with pytest.raises(Refusal):
                Policy.from_bytes(data)


def test_a_mangled_header_is_refused_or_means_the_same():
    luck, original, refused = random.Random(1), Policy.from_bytes(GOOD), 0
    pieces = [
        b"",
        b" ",
        b"0",
        b"-1",
        b"9" * 25,
        b"[]",
        b"{}",
        b"null",
        b'"',
        b"\xff",
        b"I32",
        b",1",
    ]
    for _ in range(5000):
        header = bytearray(header_of(GOOD))
        for _ in range(luck.randint(1, 2)):
            at = luck.randrange(len(header))
            header[at : at + luck.randint(0, 3)] = luck.choice(pieces)
        try:
            policy = Policy.from_bytes(with_header(bytes(header)))
        except Refusal:
            refused += 1
        else:
            assert policy.about == original.about
            np.testing.assert_equal(policy.layers, original.layers)
    assert refused > 4500


def test_a_policy_loads_and_plays_without_torch(tmp_path):
    (tmp_path / "mine").write_bytes(GOOD)
    script = """
import sys
from nightcap_core import find_game
from nightcap_replays.arena.matches import homies_night
from nightcap_replays.policy_files import read_policy
game = find_game("drink-exchange")
night = homies_night(game, ["mine"] * 2, "1", {"mine": read_policy("mine", game.policy_homie)})
print(night.over, {"torch", "numba", "gymnasium"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path) == b"True set()\n"


@pytest.mark.parametrize("activation", ["relu", "tanh"])
def test_a_draw_on_the_edge_of_an_action_does_not_depend_on_rounding(activation):
    policy = random_policy(hidden=64, activation=activation)
    seen = np.random.default_rng(1).uniform(-1, 1, (300, INPUTS)).astype(np.float32)
    odds = np.exp(policy.logits(seen.astype(np.float64))).cumsum(axis=1)
    edges = odds / odds[:, -1:] * 2**32
    draws = edges[:, OUTPUTS // 2].astype("<u4")
    whims = draws[:, None].view(np.uint8)
    expected = (edges <= draws[:, None]).sum(axis=1).tolist()
    assert policy.choose(seen, whims).tolist() == expected
    assert [policy.choose(seen[[n]], whims[[n]])[0] for n in range(300)] == expected


def test_one_policy_is_always_saved_as_the_same_bytes():
    told = msgspec.structs.replace(about(), training={"note": 'é "🍺"\n\x7f'})
    files = {Policy(told, random_policy().layers).to_bytes() for _ in range(20)}
    assert [Policy.from_bytes(data).about for data in files] == [told]
