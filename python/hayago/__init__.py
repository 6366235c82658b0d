"""A fast Go engine: the rules, playouts, a player, networks, reviews, and life and death."""

from importlib.metadata import version

from hayago._core import IllegalMove, SgfError
from hayago.engine import Network, Player, playouts, review, solve
from hayago.game import Game, Move
from hayago.results import (
    Analysis,
    Answers,
    Candidate,
    Decision,
    Judgment,
    Lesson,
    Playouts,
    Review,
    ReviewedMove,
    Solution,
)

__version__ = version("hayago")
__all__ = [
    "Analysis",
    "Answers",
    "Candidate",
    "Decision",
    "Game",
    "IllegalMove",
    "Judgment",
    "Lesson",
    "Move",
    "Network",
    "Player",
    "Playouts",
    "Review",
    "ReviewedMove",
    "SgfError",
    "Solution",
    "playouts",
    "review",
    "solve",
]
