"""Playouts and environment steps a second from Python, as the best of a few rounds."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np

import hayago
from hayago.gym import GoEnv, GoVectorEnv

ROUNDS = 5
GAMES_AT_ONCE = 256

dice = np.random.default_rng(1)


def playouts(size: int) -> float:
    count = 20_000_000 // size**2
    started = time.perf_counter()
    assert len(hayago.playouts(hayago.Game(size), count).margins) == count
    return count / (time.perf_counter() - started)


def steps(size: int, games: int | None) -> float:
    """Of random legal moves. The time that it takes to choose them is left out."""
    env = GoVectorEnv(games, size) if games else GoEnv(size)
    _, info = env.reset()
    count = 4 * size**2 if games else 20_000
    seconds = 0.0
    for _ in range(count):
        mask = info["action_mask"]
        action = (dice.random(mask.shape) * mask).argmax(-1)
        started = time.perf_counter()
        _, _, is_over, _, info = env.step(action)
        if not games and is_over:
            _, info = env.reset()
        seconds += time.perf_counter() - started
    return count * (games or 1) / seconds


MEASURES: dict[str, Callable[[int], float]] = {
    "playouts": playouts,
    "steps of one game": partial(steps, games=None),
    f"steps of {GAMES_AT_ONCE} games at once": partial(steps, games=GAMES_AT_ONCE),
}

if __name__ == "__main__":
    for name, measure in MEASURES.items():
        for side in (9, 19):
            print(
                f"{side}x{side}, {name}: {max(measure(side) for _ in range(ROUNDS)):,.0f} a second"
            )
