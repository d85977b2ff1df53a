"""Trains an agent to find a ball and touch it, from its pictures alone, with Stable-Baselines3's PPO.

The same training with grey pictures is the control. Both are then scored in buildings that neither has seen.
The reward is privileged, and only the trainer gets it. It needs `pip install stable-baselines3`.
"""

import argparse
import csv
import json
from pathlib import Path

import gymnasium
import matplotlib.pyplot as plt
import numpy as np
import torch
from gymnasium.wrappers import TransformAction, TransformObservation
from stable_baselines3 import PPO
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor

from simyard.stats.suites import TaskResults, mean_of_tasks, on_tasks_like_these
from simyard.tools import TwinEnv
from simyard.twin import load_config

SETTINGS = {"camera.width": 64, "camera.height": 32, "agents.actions": "discrete", "agents.forward_step": 0.4}
BUILDINGS = 12
FIRST_VALIDATION = 1000  # training tasks from here on are in other buildings than the pool's
GREY = 128
CURVE_EPISODES = 100
SETTLING_EPISODES = 30  # a rate of fewer is mostly noise


class SmallNetwork(BaseFeaturesExtractor):
    """Learns which colours matter, and tells the policy how strongly each shows in each part of the picture."""

    def __init__(self, space: gymnasium.spaces.Box) -> None:
        super().__init__(space, features_dim=16 * 2 * 8)
        self.layers = torch.nn.Sequential(torch.nn.Conv2d(3, 16, 1), torch.nn.MaxPool2d((16, 8)), torch.nn.ReLU())

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        return self.layers(4 * (pictures - 0.5)).flatten(1)


def make_env(**options: object) -> gymnasium.Env:
    """Makes the task with nothing to observe but the picture, and three actions: forward, left and right."""
    env = TwinEnv(load_config(None, SETTINGS), suite="twin_approach", **options)
    env = TransformObservation(env, lambda seen: seen["image"], env.observation_space["image"])
    return TransformAction(env, lambda action: action + 1, gymnasium.spaces.Discrete(3))


def greyed(picture: np.ndarray) -> np.ndarray:
    return np.full_like(picture, GREY)


def train(env: gymnasium.Env, steps: int, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    model = PPO(
        "CnnPolicy",
        Monitor(env, str(folder), info_keywords=("success",)),
        learning_rate=2e-3,
        n_steps=512,
        batch_size=128,
        n_epochs=4,
        gamma=0.9,
        gae_lambda=0.8,
        ent_coef=0.01,
        policy_kwargs={"features_extractor_class": SmallNetwork},
        seed=0,
    )
    model.save(folder / "untrained")
    model.learn(steps)
    model.save(folder / "trained")


def succeeds(env: gymnasium.Env, model: PPO, episode: int, is_grey: bool) -> tuple[str, bool]:
    """Plays one episode, and returns its building and whether the ball was touched."""
    torch.manual_seed(episode)
    picture, start = env.reset(seed=episode)
    while True:
        action, _ = model.predict(greyed(picture) if is_grey else picture)
        picture, _, terminated, truncated, info = env.step(action)
        if terminated or truncated:
            return start["scene"], info["success"]


def score(folder: Path, split: str, episodes: range) -> dict[str, object]:
    """Gives each agent's success rate, and the trained agent's gain over the other two."""
    files = {"untrained": "colour/untrained", "grey": "grey/trained", "trained": "colour/trained"}
    models = {name: PPO.load(folder / file) for name, file in files.items()}
    results: dict[str, list[tuple[str, float]]] = {name: [] for name in models}
    with make_env(split=split) as env:
        for episode in episodes:
            for name, model in models.items():
                results[name].append(succeeds(env, model, episode, is_grey=name == "grey"))
    figures = {name: summary(own, lowest=0) for name, own in results.items()}
    for other in ("untrained", "grey"):
        pairs = zip(results["trained"], results[other], strict=True)
        gains = [(building, ours - theirs) for (building, ours), (_, theirs) in pairs]
        figures[f"gain over {other}"] = summary(gains, lowest=-1)
    return figures


def summary(results: list[tuple[str, float]], lowest: float) -> dict[str, object]:
    """Gives the mean and its 95% interval. Tasks of one building are alike, so the interval counts buildings."""
    tasks = [TaskResults(building, [(result, result)]) for building, result in results]
    interval = on_tasks_like_these(tasks, (lowest, 1)).interval()
    return {"mean": round(mean_of_tasks(tasks), 3), "interval": [round(end, 3) for end in interval]}


def plot_curves(folder: Path) -> None:
    figure, axes = plt.subplots(figsize=(5, 2.8), layout="constrained")
    for arm, colour in (("colour", "tab:green"), ("grey", "tab:grey")):
        log = list(csv.DictReader((folder / arm / "monitor.csv").read_text().splitlines()[1:]))
        steps = np.cumsum([int(episode["l"]) for episode in log])
        successes = [episode["success"] == "True" for episode in log]
        rates = [100 * np.mean(successes[:end][-CURVE_EPISODES:]) for end in range(1, len(log) + 1)]
        axes.plot(steps[SETTLING_EPISODES:], rates[SETTLING_EPISODES:], color=colour, label=f"{arm} pictures")
    axes.set(xlabel="Training steps", ylabel=f"Success, last {CURVE_EPISODES} episodes (%)", xlim=0, ylim=(-2, 100))
    axes.legend(frameon=False)
    figure.savefig(folder / "curve.png", dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=25_000, help="for each of the two trainings")
    parser.add_argument("--episodes", type=int, default=100, help="to score each agent on")
    parser.add_argument("--validate", action="store_true", help="score on unseen training tasks, for tuning")
    parser.add_argument("--output-dir", type=Path, default=Path("runs/train_from_pictures"))
    args = parser.parse_args()
    torch.set_num_threads(1)

    with make_env(split="train", buildings=BUILDINGS, privileged=["reward"]) as env:
        grey_env = TransformObservation(env, greyed, env.observation_space)
        train(env, args.steps, args.output_dir / "colour")
        train(grey_env, args.steps, args.output_dir / "grey")
    plot_curves(args.output_dir)
    split, first = ("train", FIRST_VALIDATION) if args.validate else ("test", 0)
    print(json.dumps(score(args.output_dir, split, range(first, first + args.episodes)), indent=2))


if __name__ == "__main__":
    main()
