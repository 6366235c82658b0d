"""Joins the engine's inputs to the teacher's labels."""

import random
import subprocess
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from network.model import PLANES, SCALARS, Inputs
from network.teacher import Labels


@dataclass
class Rows(Inputs):
    """Labelled positions of one size."""

    policy: Tensor
    win_rate: Tensor
    lead: Tensor
    ownership: Tensor

    def __len__(self) -> int:
        return len(self.planes)

    @property
    def area(self) -> int:
        return self.planes.shape[1] * self.planes.shape[2]

    def pick(self, indices: Tensor, device: torch.device) -> "Rows":
        return Rows(**{name: values[indices].to(device) for name, values in vars(self).items()})

    def turned(self, symmetry: int) -> "Rows":
        """Under one of the eight rotations and reflections."""

        def turn(boards: Tensor) -> Tensor:
            boards = boards.flip([axis for axis in (1, 2) if symmetry & axis])
            return (boards.transpose(1, 2) if symmetry & 4 else boards).contiguous()

        moves = turn(self.policy[:, :-1].view(self.ownership.shape)).flatten(1)
        changes = {
            "planes": turn(self.planes),
            "ownership": turn(self.ownership),
            "policy": torch.cat([moves, self.policy[:, -1:]], 1),
        }
        return Rows(**vars(self) | changes)


def parse_inputs(content: bytes, height: int, width: int) -> Inputs:
    """What `hayago-train --rows` writes."""
    layout = np.dtype(
        [("planes", "u1", (height, width, PLANES)), ("scalars", "<f4", SCALARS), ("bonus", "<f4")]
    )
    rows = np.frombuffer(content, layout)
    return Inputs(*(torch.from_numpy(rows[name].copy()) for name in layout.names or ()))


def read_rows(program: Path, files: Iterable[Path], seed: int, *flags: str) -> list[Rows]:
    """One set for each size. Another seed gives other playouts."""
    by_size: dict[tuple[int, ...], list[Rows]] = defaultdict(list)
    for positions in files:
        labels = Labels.load(positions.with_suffix(".npz"))
        with positions.open("rb") as lines:
            command = [str(program), "--rows", "--seed", str(seed), *flags]
            content = subprocess.run(
                command, stdin=lines, stdout=subprocess.PIPE, check=True
            ).stdout
        size = labels.ownership.shape[1:]
        answers = {name: torch.from_numpy(values) for name, values in vars(labels).items()}
        by_size[size].append(Rows(**vars(parse_inputs(content, *size)), **answers))
    return [
        Rows(**{name: torch.cat([vars(part)[name] for part in parts]) for name in vars(parts[0])})
        for parts in by_size.values()
    ]


def shuffled_batches(sets: list[Rows], points: int) -> list[tuple[Rows, Tensor]]:
    """Every row once, in batches of one size and about that many points."""
    batches = [
        (rows, indices)
        for rows in sets
        for indices in torch.split(torch.randperm(len(rows)), max(points // max(rows.area, 64), 1))
    ]
    random.shuffle(batches)
    return batches
