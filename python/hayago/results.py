"""What the engine answers. All of it pickles, and every board's array has its top row first."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hayago import _core
from hayago.arguments import FilePath

Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Playouts:
    """How some playouts ended, for Black."""

    wins: int
    losses: int
    draws: int
    histogram: dict[float, int] = field(repr=False)  # How many ended with each lead, after komi.
    ownership: Floats = field(repr=False)  # From 1 if Black always owned the point, to -1.

    @property
    def win_rate(self) -> float:
        """A draw is half a win."""
        return (self.wins + self.draws / 2) / (self.wins + self.losses + self.draws)

    @cached_property
    def margins(self) -> Floats:
        """Black's lead in each playout, in rising order."""
        return np.repeat(np.array([*self.histogram], np.float32), [*self.histogram.values()])


@dataclass(frozen=True, eq=False)
class Answers:
    """What a network says of some positions, one to a row, for the side to move in each."""

    policy: Floats  # Laid out as Game.legal_mask(), and 0 for an illegal move.
    win_rate: Floats
    lead: Floats
    ownership: Floats


@dataclass(frozen=True)
class Candidate:
    """A move that was searched, for the side that would play it."""

    move: str
    visits: int
    win_rate: float
    lead: float
    prior: float
    line: list[str]


@dataclass(frozen=True, eq=False)
class Analysis:
    """What a search has found, for the side to move."""

    to_move: str
    visits: int
    win_rate: float
    lead: float
    candidates: list[Candidate] = field(repr=False)  # The best first.
    ownership: Floats = field(repr=False)


@dataclass(frozen=True, eq=False)
class Decision:
    move: str  # A point, "pass" or "resign", as Game.play takes them.
    analysis: Analysis


@dataclass(frozen=True, eq=False)
class Judgment:
    """How a game would end if both sides stopped now, for Black."""

    dead: list[str]
    seki: list[str]
    score: float
    is_finished: bool  # No point seems left to play for.
    ownership: Floats = field(repr=False)


@dataclass(frozen=True)
class ReviewedMove:
    number: int  # From 1.
    color: str
    move: str
    points_lost: float
    grade: str
    best_line: list[str]
    win_rate: float  # These two are Black's, after the move.
    lead: float


@dataclass(frozen=True)
class Lesson:
    """The moves, from number `first` to `last`, that miss one point."""

    move: ReviewedMove  # The one that mattered most.
    first: int
    last: int
    kind: str
    why: str
    marked: list[str]
    punishment: list[str]
    is_turning_point: bool


@dataclass(frozen=True)
class Review:
    terms: str  # The rules, komi and handicap.
    assumed: list[str]  # Those of them that the record does not name.
    lessons: list[Lesson]
    moves: list[ReviewedMove] = field(repr=False)
    sgf: bytes = field(repr=False)  # The whole record, with the review written in.

    def save(self, path: FilePath) -> None:
        """Replaces the file with `sgf`, in one step."""
        _core.save_record(Path(path), self.sgf)


@dataclass(frozen=True)
class Solution:
    """What the side to move achieves in a local fight."""

    verdict: str
    words: str
    is_proven: bool  # Otherwise it is a judgment.
    stones: list[str]  # What is at stake.
    moves: list[str]  # Those that work, the best first.
    line: list[str]
    refutations: list[list[str]]  # Each starts with a move that fails.
