"""Runs Gymnasium's RecordVideo and Minari's collector, unchanged, on every registered id.

It needs `pip install "minari[create,hdf5]" moviepy`. The tests cannot have those: the collector
brings JAX, and MoviePy wants an older Pillow. They run the other tools, in tests/gym/envs.
"""

import argparse
import importlib
import os
import tempfile
import warnings
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.wrappers import RecordVideo
from PIL import Image

import nightcap_gym

NIGHTS = 2
EVERY_KEY: dict[str, dict[str, Any]] = {"DrinkExchange-v0": {"full_info": True}}
"""To record infos, Minari needs the same keys in each."""


def played(env: gymnasium.Env[Any, Any], seed: int) -> list[float]:
    """The rewards of a night of random legal actions."""
    (_, info), rewards, over = env.reset(seed=seed), [], False
    env.action_space.seed(seed)
    while not over:
        _, reward, over, _, info = env.step(env.action_space.sample(info.get("action_mask")))
        rewards.append(float(reward))
    return rewards


def recorded(name: str, folder: Path) -> str:
    made = gymnasium.make(name, render_mode="rgb_array")
    with RecordVideo(made, str(folder / name), lambda _: True) as env:
        steps = len(played(env, 0))
    (video,) = (folder / name).glob("*.mp4")
    _, *frames = importlib.import_module("imageio_ffmpeg").read_frames(str(video))
    if len(frames) != steps + 1:
        raise SystemExit(f"{video} has {len(frames)} frames for {steps} steps.")
    height, width, _ = np.shape(made.render())
    Image.frombytes("RGB", (width, height), frames[len(frames) // 2]).save(folder / f"{name}.png")
    return f"a video of {len(frames)} frames"


def collected(name: str, infos: bool) -> str:
    minari = importlib.import_module("minari")
    made = gymnasium.make(name, **EVERY_KEY.get(name, {}) if infos else {})
    env = minari.DataCollector(made, record_infos=infos)
    wanted = [played(env, seed) for seed in range(NIGHTS)]
    env.create_dataset(
        label := f"{'infos' if infos else 'plain'}/{name.lower()}", algorithm_name="random"
    )
    dataset = minari.load_dataset(label)
    again = dataset.recover_environment()
    for seed, (episode, rewards) in enumerate(zip(dataset, wanted, strict=True)):
        shares = episode.infos["win_share"][1:].tolist() if infos else rewards
        if not episode.rewards.tolist() == shares == rewards == played(again, seed):
            raise SystemExit(f"Episode {seed} of {label} is not the night that was played.")
    return f"a dataset of {dataset.total_steps} steps {'with' if infos else 'without'} infos"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a new folder for the videos and the datasets")
    keep = parser.parse_args().keep
    # Minari asks for an author and the like.
    warnings.filterwarnings("ignore", ".*is set to None")
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        os.environ["MINARI_DATASETS_PATH"] = str(folder.absolute() / "minari")
        for name, spec in gymnasium.registry.items():
            if str(spec.entry_point).startswith(nightcap_gym.__name__):
                datasets = collected(name, infos=False), collected(name, infos=True)
                print(f"{name}: {recorded(name, folder)}", *datasets, sep=", ")


if __name__ == "__main__":
    main()
