"""Checks that give Python's usual exceptions, and name the argument."""

import operator
import os
import secrets
from pathlib import Path
from typing import SupportsIndex

from hayago import _core

FilePath = str | os.PathLike[str]

MOST_THREADS = 1024
MOST_SECONDS = 10**9


def whole(name: str, value: SupportsIndex, least: int, most: int = 2**63 - 1) -> int:
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def seed_of(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else whole("seed", seed, 0, 2**64 - 1)


def threads_of(threads: int) -> int:
    return whole("threads", threads, 1, MOST_THREADS)


def limit_of(seconds: float | None, visits: int | None) -> _core.Limit:
    if seconds is not None and not 0 < seconds <= MOST_SECONDS:
        raise ValueError(f"seconds must be above 0, and finite, not {seconds}")
    return _core.Limit(seconds, None if visits is None else whole("visits", visits, 1))


def read_record(path: FilePath) -> bytes:
    """Enough of the file for its first game, and for the engine to see if it is too large."""
    with Path(path).open("rb") as file:
        return file.read(_core.MOST_RECORD_BYTES + 1)
