"""Go as a Gymnasium environment. Importing this registers it as "hayago/Go-v0".

An action is an index into Game.legal_mask(), which is `info["action_mask"]`. An observation is four
planes: the mover's stones, the opponent's, whether Black moves, and whether the last move passed.
A game ends at two passes or after `max_moves`, and is counted as it stands. An illegal move loses.
The last reward is 1, 0 or -1, for the side that made the step.
"""

import operator
from collections.abc import Callable
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from hayago import _core
from hayago.arguments import whole
from hayago.game import Game, Move

Planes = NDArray[np.int8]
Flags = NDArray[np.bool_]
Info = dict[str, Any]

MOST_GAMES = 100_000


class _Tables:
    """What the two forms share."""

    def __init__(
        self,
        count: int,
        size: int | tuple[int, int] = 9,
        rules: str = "tromp_taylor",
        komi: float | None = None,
        max_moves: int | None = None,
    ) -> None:
        self.start = Game(size, rules=rules, komi=komi)
        width, height = self.start.size
        most = 2 * width * height if max_moves is None else whole("max_moves", max_moves, 2)
        self.games = _core.Games(self.start, whole("num_envs", count, 1, MOST_GAMES), most)
        self.observations = spaces.Box(0, 1, (_core.PLANES, height, width), np.int8)
        self.actions: spaces.Discrete[np.int64] = spaces.Discrete(width * height + 1)

    def game(self, index: int) -> Game:
        return self.start._become(self.games.game(index))


class GoEnv(gymnasium.Env[Planes, np.int64]):
    """One game, of `size`, `rules`, `komi` and `max_moves`.

    The agent plays both sides, unless there is an `opponent`: a function from a game to a move.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        size: int | tuple[int, int] = 9,
        *,
        opponent: Callable[[Game], Move] | None = None,
        color: str = "black",
        render_mode: str | None = None,
        **terms: Any,
    ) -> None:
        if color not in ("black", "white"):
            raise ValueError(f"color must be 'black' or 'white', not {color!r}")
        self._tables = _Tables(1, size, **terms)
        self._opponent = opponent
        self._color = color
        self._is_over = True
        self.render_mode = render_mode
        self.observation_space = self._tables.observations
        self.action_space = self._tables.actions

    @property
    def game(self) -> Game:
        """A copy of the game so far."""
        return self._tables.game(0)

    def action_masks(self) -> Flags:
        return self._tables.games.look()[1].reshape(-1)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Planes, Info]:
        super().reset(seed=seed)
        self._tables.games.reset()
        self._is_over = False
        if self._opponent and self._color == "white":
            self._reply(self._opponent)
        return self._look()

    def step(self, action: np.int64 | int) -> tuple[Planes, float, bool, bool, Info]:
        if self._is_over:
            raise gymnasium.error.ResetNeeded("there is no game in progress: call reset()")
        reward = self._play(whole("action", action, 0))
        if self._opponent and not self._is_over:
            reward = 0.0 - self._reply(self._opponent)
        planes, info = self._look()
        return planes, reward, self._is_over, False, info

    def render(self) -> Any:
        return str(self.game) if self.render_mode == "ansi" else None

    def _play(self, action: int) -> float:
        rewards, ended = self._tables.games.step(np.array([action], np.int64))
        self._is_over = bool(ended[0])
        return float(rewards[0])

    def _reply(self, opponent: Callable[[Game], Move]) -> float:
        move = opponent(self.game)
        if move != "resign":
            return self._play(self._tables.start.index(move))
        self._is_over = True
        return -1

    def _look(self) -> tuple[Planes, Info]:
        planes, masks = self._tables.games.look()
        return planes[0], {"action_mask": masks[0].view(np.int8)}


class GoVectorEnv(VectorEnv[Planes, Any, NDArray[Any]]):
    """Many games of self-play, stepped in one call. The step after an ending starts anew."""

    metadata: ClassVar[Info] = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # type: ignore[misc]

    def __init__(self, num_envs: int = 1, size: int | tuple[int, int] = 9, **terms: Any) -> None:
        self._tables = _Tables(num_envs, size, **terms)
        self.num_envs = num_envs
        self.single_observation_space = self._tables.observations
        self.single_action_space = self._tables.actions
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def game(self, index: int) -> Game:
        """A copy of one of the games."""
        return self._tables.game(range(self.num_envs)[operator.index(index)])

    def action_masks(self) -> Flags:
        return self._tables.games.look()[1]

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Planes, Info]:
        if options:
            raise ValueError(f"reset takes no options, such as {next(iter(options))!r}")
        super().reset(seed=seed)
        self._tables.games.reset()
        return self._look()

    def step(self, actions: ArrayLike) -> tuple[Planes, NDArray[np.float32], Flags, Flags, Info]:
        moves = np.asarray(actions).astype(np.int64, casting="same_kind")
        if moves.shape != (self.num_envs,):
            raise ValueError(f"expected {self.num_envs} actions, not the shape {moves.shape}")
        rewards, ended = self._tables.games.step(moves)
        planes, info = self._look()
        return planes, rewards, ended, np.zeros_like(ended), info

    def _look(self) -> tuple[Planes, Info]:
        planes, masks = self._tables.games.look()
        # Gymnasium samples under a mask of int8, and flags each entry of an info that is present.
        present = np.ones(self.num_envs, bool)
        return planes, {"action_mask": masks.view(np.int8), "_action_mask": present}


gymnasium.register(
    "hayago/Go-v0", entry_point="hayago.gym:GoEnv", vector_entry_point="hayago.gym:GoVectorEnv"
)
