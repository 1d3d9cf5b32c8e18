"""Film a real fight for the README: python examples/film.py docs/ambush.gif [SEED]"""

import sys

import gymnasium as gym
import numpy as np
from PIL import Image

from redash_env import load_policy


def main(file, seed="0"):
    env = gym.make("redash/Encounter-v0", opponent=None, render_mode="rgb_array")
    policy, generator = load_policy("champion", "ambush"), np.random.default_rng(int(seed))
    (observation, info), over, frames = env.reset(seed=int(seed)), False, []
    turn = env.unwrapped.feature_names.index("decision.turn")
    while not over:
        if observation[turn]:
            frames.append(Image.fromarray(env.render()))
        chances = policy.probabilities(observation, info["action_mask"])
        observation, _, over, _, info = env.step(generator.choice(len(chances), p=chances))
    frames.append(Image.fromarray(env.render()))
    # One palette for every frame lets the file store only what changes.
    palette = frames[len(frames) // 2].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    first.save(file, save_all=True, append_images=rest, duration=[500] * len(rest) + [3000], loop=0)


if __name__ == "__main__":
    main(*sys.argv[1:])
