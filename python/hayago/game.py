"""A game of Go."""

from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from hayago import _core
from hayago.arguments import FilePath, read_record, whole
from hayago.drawing import svg

Move = str | int | tuple[int, int]

_Game = TypeVar("_Game", bound="Game")
# What makes a game's start again: a static method of _core.Game, by name, and its arguments.
_Origin = tuple[str, tuple[Any, ...]]


class Game(_core.Game):
    """A board with its history, rules and komi.

    `size` is from 2 to 25, or a (width, height). Komi is by default that of the rules, or 0.5 with
    a handicap, whose stones are placed.
    """

    def __init__(
        self,
        size: int | tuple[int, int] = 19,
        *,
        rules: str = "chinese",
        komi: float | None = None,
        handicap: int = 0,
    ) -> None:
        width, height = size if isinstance(size, tuple | list) else (size, size)
        sides = whole("size", width, 2, 25), whole("size", height, 2, 25)
        stones = whole("handicap", handicap, 0, sides[0] * sides[1] - 1)
        self._start(("_new", (*sides, rules, komi, stones)))

    def _start(self: _Game, origin: _Origin, made: _core.Game | None = None) -> _Game:
        maker, arguments = origin
        _core.Game.__init__(self, made or getattr(_core.Game, maker)(*arguments))
        self._origin = origin
        return self

    def _become(self: _Game, later: _core.Game) -> _Game:
        """A game with this one's start, and the state of `later`."""
        return self.__new__(type(self))._start(self._origin, later)

    @classmethod
    def from_board(
        cls: type[_Game],
        board: str | ArrayLike,
        to_move: str = "black",
        *,
        rules: str = "chinese",
        komi: float | None = None,
    ) -> _Game:
        """From an array like `board`, or from rows of `X` for Black, `O` for White and `.`."""
        if not isinstance(board, str):
            stones = np.asarray(board)
            if stones.ndim != 2 or not np.isin(stones, (-1, 0, 1)).all():
                raise ValueError("a board has rows and columns of 1, -1 and 0")
            board = "\n".join("".join(".XO"[int(stone)] for stone in row) for row in stones)
        return cls.__new__(cls)._start(("_set_up", (board, to_move, rules, komi)))

    @classmethod
    def from_sgf(cls: type[_Game], record: str | bytes, moves: int | None = None) -> _Game:
        """The main line of a record's first game, or only that many of its moves."""
        content = record.encode() if isinstance(record, str) else record
        before_move = None if moves is None else whole("moves", moves, 0) + 1
        return cls.__new__(cls)._start(("_replay", (content, before_move)))

    @classmethod
    def load(cls: type[_Game], path: FilePath, moves: int | None = None) -> _Game:
        """As `from_sgf`, for a file of SGF, GIB, NGF or UGF."""
        return cls.from_sgf(read_record(path), moves)

    def save(self, path: FilePath) -> None:
        """Replaces the file in one step. All else in a record that it came from is kept."""
        _core.save_record(Path(path), self._record())

    def _record(self) -> bytes:
        maker, arguments = self._origin
        return self._merged(*arguments) if maker == "_replay" else self.to_sgf().encode()

    def copy(self: _Game) -> _Game:
        """An independent game, with the same history."""
        twin = self._become(self)
        vars(twin).update(vars(self))
        return twin

    __copy__ = copy

    def __getstate__(self) -> tuple[Any, ...]:
        return vars(self), self.moves, self.result, self._marks()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        attributes, moves, result, marks = state
        self._start(attributes["_origin"])._follow(moves)
        vars(self).update(attributes)
        if result and result.endswith("R"):
            self.play("resign")
        elif result:
            self.finish(*marks)

    def __repr__(self) -> str:
        width, height = self.size
        state = self.result or ("over" if self.is_over else f"{self.to_move} to move")
        return f"<hayago.Game {width}x{height}, {len(self.moves)} moves, {state}>"

    def _repr_svg_(self) -> str:
        return svg(self.board, self.index(self.moves[-1][1]) if self.moves else None)
