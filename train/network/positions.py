"""Decides which files of positions a run has, and has the engine make them."""

import json
import lzma
import subprocess
import zlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from network.files import replacing

ROUND = 9000  # Positions. A kill loses the labels of at most one file of a round.
SHARES = {"9x9": 0.55, "13x13": 0.08, "19x19": 0.34}
# One of these in each round takes the rest. Their positions are all from the engine's own games.
OTHER_SIZES = (
    *("7x7", "11x11", "15x15", "5x5", "9x13", "17x17", "8x8"),
    *("6x6", "13x19", "10x10", "12x12", "7x9", "16x5", "14x14"),
)


@dataclass(frozen=True)
class Part:
    path: Path
    size: str
    count: int


def plan(folder: Path, positions: int) -> list[Part]:
    """A larger run begins with the same parts as a smaller one, so a run can be extended."""
    parts = []
    for number in range(-(-positions // ROUND)):
        shares = SHARES | {OTHER_SIZES[number % len(OTHER_SIZES)]: 1 - sum(SHARES.values())}
        for size, share in shares.items():
            count = max(round(share * min(positions, ROUND)), 1)
            parts.append(Part(folder / f"{number + 1:03}-{size}.jsonl", size, count))
    return parts


def shard(parts: list[Part], index: int, count: int) -> list[Part]:
    """Deals the parts out so that each shard gets some of every size."""
    in_a_round = len(SHARES) + 1
    return [part for i, part in enumerate(parts) if sum(divmod(i, in_a_round)) % count == index - 1]


def make(command: list[str], games: list[Path], parts: Iterable[Part], seed: int) -> None:
    """Writes the parts that are missing. `command` starts hayago-train."""
    by_size = defaultdict(list)
    for part in parts:
        if not part.path.exists():
            by_size[part.size].append(part)
    for size, missing in by_size.items():
        count = sum(part.count for part in missing)
        print(f"Making {count} positions on {size}", flush=True)
        own_seed = zlib.crc32(
            f"{seed} {missing[0].path.parent.name} {missing[0].path.name}".encode()
        )
        lines = (
            subprocess.run(
                [*command, "--positions", str(count), "--size", size, "--seed", str(own_seed), "-"],
                input=b"".join(map(_read, games)) if size in SHARES else b"",
                stdout=subprocess.PIPE,
                check=True,
            )
            .stdout.decode()
            .splitlines()
        )
        for part in missing:
            _write(part.path, lines[: part.count])
            del lines[: part.count]


def convert(source: Path, folder: Path) -> list[Path]:
    """Splits by size a file of lines such as {"size": 9, "komi": 7, "moves": "E5 C3"}."""
    by_size = defaultdict(list)
    for line in filter(str.strip, _read(source).decode("utf-8-sig").splitlines()):
        position = json.loads(line)
        side = position["size"]
        query = {
            "boardXSize": side,
            "boardYSize": side,
            "rules": "chinese",
            "komi": position["komi"],
            "moves": [["BW"[ply % 2], move] for ply, move in enumerate(position["moves"].split())],
        }
        by_size[folder / f"000-{side}x{side}.jsonl"].append(json.dumps(query))
    for path, lines in by_size.items():
        _write(path, lines)
    return list(by_size)


def _read(path: Path) -> bytes:
    return lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()


def _write(path: Path, lines: list[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(("\n".join(lines) + "\n").encode())
