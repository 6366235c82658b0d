"""Questions for the engine. Each lets other threads run meanwhile, and stops at Ctrl-C."""

import gzip
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, cast

from hayago import _core
from hayago.arguments import FilePath, limit_of, read_record, seed_of, threads_of, whole
from hayago.game import Game
from hayago.results import Analysis, Answers, Decision, Judgment, Playouts, Review, Solution


def playouts(
    game: Game,
    count: int,
    *,
    policy: Literal["uniform", "learned"] = "uniform",
    seed: int | None = None,
    threads: int = 1,
) -> Playouts:
    """Plays random games on from the position. A seed gives the same ones on any threads."""
    if policy not in ("uniform", "learned"):
        raise ValueError(f"policy must be 'uniform' or 'learned', not {policy!r}")
    arguments = whole("count", count, 1), policy == "learned", seed_of(seed), threads_of(threads)
    return cast(Playouts, _core.playouts(game, *arguments))


class Network:
    """The built-in network, or a file of hayago's or of KataGo's. It pickles as its path."""

    def __init__(self, path: FilePath | None = None) -> None:
        self.path = None if path is None else Path(path).absolute()
        self._weights = _core.Network() if self.path is None else _read_network(self.path)

    def evaluate(self, games: Iterable[Game], *, seed: int = 0) -> Answers:
        """Its answers with no search, for games on boards of one size."""
        batch = tuple(games)
        if not all(isinstance(game, Game) for game in batch):
            raise TypeError("games must hold only Game objects")
        if not batch:
            raise ValueError("there are no games to evaluate")
        return Answers(*_core.evaluate(batch, _settings(self, seed)))

    def __reduce__(self) -> tuple[type["Network"], tuple[Path | None]]:
        return Network, (self.path,)

    def __repr__(self) -> str:
        return f"hayago.Network({str(self.path)!r})" if self.path else "hayago.Network()"


def _read_network(path: Path) -> _core.Network:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        try:
            return _core.Network.read(file.read)
        except (ValueError, EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise ValueError(f"{path}: {error}") from None


_BUILT_IN = Network()


def _settings(network: Network | None, seed: int | None, threads: int = 1) -> _core.Settings:
    if not isinstance(network, Network | None):
        raise TypeError(f"network must be a hayago.Network or None, not {network!r}")
    weights = network._weights if network else None
    return _core.Settings(weights, seed_of(seed), threads_of(threads))


class Player:
    """Chooses moves, analyses and judges, for one thread at a time. It never changes a game.

    With `network=None`, playouts alone judge positions. `rank` is from "25k" to "5d".
    """

    def __init__(
        self,
        *,
        network: Network | None = _BUILT_IN,
        rank: str | None = None,
        resigns: bool = True,
        seed: int | None = None,
        threads: int = 1,
    ) -> None:
        self._player = _core.Player(_settings(network, seed, threads), rank, resigns)

    def choose(
        self, game: Game, *, seconds: float | None = None, visits: int | None = None
    ) -> Decision:
        """A move for the side to move. With neither limit it takes up to three seconds."""
        return cast(Decision, self._player.choose(game, limit_of(seconds, visits)))

    def analyze(
        self, game: Game, *, seconds: float | None = None, visits: int | None = None
    ) -> Analysis:
        """Searches at full strength. With neither limit it takes three seconds."""
        return cast(Analysis, self._player.analyze(game, limit_of(seconds, visits)))

    def judge(self, game: Game) -> Judgment:
        """Which stones are dead or in seki, and the score."""
        return cast(Judgment, self._player.judge(game))


def review(
    record: Game | FilePath | bytes,
    *,
    seconds: float | None = None,
    visits: int | None = None,
    network: Network | None = _BUILT_IN,
    seed: int | None = None,
    threads: int = 1,
) -> Review:
    """The lessons in a game, or in the first of a file, given by its path or as its bytes.

    The limits are for each position, on average. With neither, a 19x19 game takes about a minute.
    """
    if isinstance(record, Game):
        record = record._record()
    content = record if isinstance(record, bytes) else read_record(record)
    settings = _settings(network, seed, threads)
    return cast(Review, _core.review(content, settings, limit_of(seconds, visits)))


def solve(
    game: Game,
    *,
    target: str | None = None,
    region: tuple[str, str] | None = None,
    seconds: float | None = None,
    visits: int | None = None,
    network: Network = _BUILT_IN,
    seed: int | None = None,
) -> Solution:
    """Life and death, for the side to move. With neither limit it takes two seconds.

    `target` is a stone whose fate is asked, and `region` two corners of the area to play in.
    """
    limit = limit_of(seconds, visits)
    return cast(Solution, _core.solve(game, _settings(network, seed), limit, target, region))
