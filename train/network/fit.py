"""Trains up to a limit, and can be killed and started again at any point."""

import math
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import torch
from torch import Tensor

from network import fast_trunk
from network.errors import loss
from network.files import replacing
from network.model import Inputs, Network
from network.optimizer import Optimizer
from network.rows import Rows, shuffled_batches

REPORTS = 12
SECONDS_BETWEEN_SAVES = 30


@dataclass
class Progress:
    seconds: float = 0
    epochs: int = 0  # That have begun.
    samples: int = 0
    reports: list[tuple[int, dict[str, dict[str, float]]]] = field(default_factory=list)


@dataclass
class Limit:
    """A run ends at whichever comes first."""

    seconds: float
    samples: float = math.inf

    def share_done(self, progress: Progress) -> float:
        return max(progress.seconds / self.seconds, progress.samples / self.samples)


def seed_all(*keys: int) -> None:
    random.seed(str(keys))
    torch.manual_seed(random.getrandbits(63))


class Run:
    """A network in training, kept in a checkpoint."""

    def __init__(self, network: Network, checkpoint: Path, seed: int) -> None:
        self.seed = seed
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.network: Network = network.to(self.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.optimizer = Optimizer(self.network)
        self.progress = Progress()
        self.checkpoint = checkpoint
        if checkpoint.exists():
            state = torch.load(checkpoint, map_location=self.device)
            self.network.load_state_dict(state["network"])
            self.optimizer.restore(state["optimizer"])
            self.progress = Progress(**state["progress"])

    def save(self) -> None:
        state = {
            "network": self.network.state_dict(),
            "optimizer": self.optimizer.state(),
            "progress": vars(self.progress),
        }
        with replacing(self.checkpoint) as file:
            torch.save(state, file)

    def train(
        self,
        limit: Limit,
        rows_for_epoch: Callable[[int], list[Rows]],
        report: Callable[[], None],
    ) -> None:
        """Goes on until the run has reached the limit, counting its earlier starts."""
        progress = self.progress
        batches = self._batches(rows_for_epoch)
        trunk = self._quickest_trunk()
        started = time.monotonic() - progress.seconds
        while (done := limit.share_done(progress)) < 1:
            batch = next(batches)
            loss(self.network.heads(batch, trunk(batch)), batch).backward()  # type: ignore[no-untyped-call]
            self.optimizer.step(_pace(done))
            progress.samples += len(batch)

            before, progress.seconds = progress.seconds, time.monotonic() - started
            is_over = limit.share_done(progress) >= 1
            if is_over or int(done * REPORTS) < int(limit.share_done(progress) * REPORTS):
                report()
            if (
                is_over
                or before // SECONDS_BETWEEN_SAVES < progress.seconds // SECONDS_BETWEEN_SAVES
            ):
                self.save()

    def _quickest_trunk(self) -> Callable[[Inputs], Tensor]:
        """A rough one is good enough to learn from."""
        if self.device.type == "cuda":
            rough: Callable[[Inputs], Tensor] = torch.autocast("cuda", torch.bfloat16)(
                self.network.trunk_of
            )
            return rough
        if kinds := fast_trunk.usable_kinds():
            return fast_trunk.FastTrunk(self.network, kinds[-1])
        return self.network.trunk_of

    def _batches(self, rows_for_epoch: Callable[[int], list[Rows]]) -> Iterator[Rows]:
        points = 9000 if self.device.type == "cpu" else 100_000
        while True:
            self.progress.epochs += 1
            seed_all(self.seed, self.progress.epochs)
            for rows, indices in shuffled_batches(rows_for_epoch(self.progress.epochs), points):
                yield rows.pick(indices, self.device).turned(random.randrange(8))


def _pace(done: float) -> float:
    """A short warm-up, and then straight down to nothing."""
    return min(0.05 + 50 * done, 1 - done)
