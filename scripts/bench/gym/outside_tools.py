"""Runs Gymnasium's RecordVideo and Minari's collector, unchanged, on every registered id.

It needs `pip install "minari[create,hdf5]" moviepy`. docs/researchers/gym.md describes it.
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
ARGUMENTS: dict[str, dict[str, Any]] = {
    "BeerRun-v0": {"full_info": True},
    "DrinkExchange-v0": {"full_info": True},
}


def played(env: gymnasium.Env[Any, Any], seed: int) -> list[float]:
    """The rewards of a night of random legal actions."""
    (_, info), rewards, over = env.reset(seed=seed), [], False
    env.action_space.seed(seed)
    while not over:
        mask = info["action_mask"].astype(np.int8) if "action_mask" in info else None
        _, reward, over, _, info = env.step(env.action_space.sample(mask))
        rewards.append(float(reward))
    return rewards


def recorded(name: str, folder: Path) -> str:
    made = gymnasium.make(name, render_mode="rgb_array", **ARGUMENTS.get(name, {}))
    with RecordVideo(made, str(folder / name), lambda _: True) as env:
        steps = len(played(env, 0))
    (video,) = (folder / name).glob("*.mp4")
    _, *frames = importlib.import_module("imageio_ffmpeg").read_frames(str(video))
    if len(frames) != steps + 1:
        raise SystemExit(f"{video} has {len(frames)} frames for {steps} steps.")
    height, width, _ = np.shape(made.render())
    Image.frombytes("RGB", (width, height), frames[len(frames) // 2]).save(folder / f"{name}.png")
    return f"a video of {len(frames)} frames"


def collected(name: str) -> str:
    minari = importlib.import_module("minari")
    env = minari.DataCollector(gymnasium.make(name, **ARGUMENTS.get(name, {})), record_infos=True)
    wanted = [played(env, seed) for seed in range(NIGHTS)]
    env.create_dataset(label := f"nightcap/{name.lower()}", algorithm_name="random")
    dataset = minari.load_dataset(label)
    again = dataset.recover_environment()
    for seed, (episode, rewards) in enumerate(zip(dataset, wanted, strict=True)):
        stored = episode.rewards.tolist(), episode.infos["win_share"][1:].tolist()
        if not stored[0] == stored[1] == rewards == played(again, seed):
            raise SystemExit(f"Episode {seed} of {label} is not the night that was played.")
    return f"a dataset of {dataset.total_steps} steps"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a new folder for the videos and the datasets")
    keep = parser.parse_args().keep
    # Minari asks for an author and the like, and Gymnasium for the newest version of an id.
    warnings.filterwarnings("ignore", ".*(is set to None|is out of date)")
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        os.environ["MINARI_DATASETS_PATH"] = str(folder.absolute() / "minari")
        for name, spec in gymnasium.registry.items():
            if str(spec.entry_point).startswith(nightcap_gym.__name__):
                print(f"{name}: {recorded(name, folder)}, and {collected(name)}")


if __name__ == "__main__":
    main()
