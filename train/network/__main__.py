"""Makes positions, has a teacher label them, and trains, exports and validates a network."""

import argparse
import functools
import math
import re
import subprocess
import sys
import time
from pathlib import Path

import torch

from network import network_file, positions, report, teacher
from network.errors import validate
from network.fit import Limit, Run, seed_all
from network.model import Network
from network.rows import read_rows

PROJECT = Path(__file__).resolve().parents[2]
BUILT_IN = PROJECT / "playout/network/network.bin"
VALIDATION_PLAYOUTS = ("--playouts", "1")  # As the engine plays.
EPOCHS_FOR_EACH_PLAYOUT = 3  # Making the inputs again takes a quarter as long as an epoch.

LARGEST_TRUNK = 96_000  # Blocks times the square of channels, for a file of 2 MiB.


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/train", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--out", type=Path, required=True, help="The run's folder; run again to resume")
    add("--teacher", help="A command line that speaks KataGo's JSON analysis protocol")
    add("--games", type=existing_file, nargs="+", default=[], help="SGF collections, or their .xz")
    add("--positions", type=positive, default=180_000, help="How many to label (180000)")
    add("--minutes", type=duration, default=60, help="How long to train (60)")
    add("--samples", type=positive, default=math.inf, help="Stop sooner, after this many samples")
    add("--start", type=existing_file, default=BUILT_IN, help="The network to go on from (ours)")
    add("--new", type=trunk, metavar="BLOCKSxCHANNELS", help="Start from random weights instead")
    add("--deepen", type=positive, metavar="PAIRS", help="First add that many pairs of blocks")
    add("--valid", type=existing_file, help="Positions to measure on (the run makes its own)")
    add(
        "--shard",
        type=shard,
        metavar="I/N",
        help="Only label the I-th of N shares of the positions",
    )
    add("--seed", type=int, default=1, help="Another seed gives another run (1)")
    add("--program", type=existing_file, default=PROJECT / "build/bin/hayago-train")
    return parser.parse_args()


def existing_file(text: str) -> Path:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"there is no file {text}")
    return Path(text)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return int(text)


def duration(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError("it must be above 0")
    return float(text)


def trunk(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([1-9]\d?)x(32|64|96|128)", text)
    if not match or int(match[1]) * int(match[2]) ** 2 > LARGEST_TRUNK:
        raise argparse.ArgumentTypeError("expected such as 6x32: channels in 32s, and under 2 MiB")
    return int(match[2]), int(match[1])


def shard(text: str) -> tuple[int, int]:
    index, count = map(int, text.split("/"))
    if not 1 <= index <= count:
        raise argparse.ArgumentTypeError("expected such as 2/3")
    return index, count


def label(command: str | None, files: list[Path]) -> None:
    missing = [path for path in files if not path.with_suffix(".npz").exists()]
    for number, path in enumerate(missing, 1):
        if not command:
            raise teacher.TeacherError(f"{path} has no labels, and there is no --teacher")
        started = time.monotonic()
        labels = teacher.label(command, path)
        labels.save(path.with_suffix(".npz"))
        rate = len(labels.lead) / (time.monotonic() - started)
        print(f"Labelled {path}, {number} of {len(missing)}, at {rate:.0f} a second", flush=True)


def train(flags: argparse.Namespace, start: Network, files: list[Path], valid: list[Path]) -> None:
    valid_rows = read_rows(flags.program, valid, 0, *VALIDATION_PLAYOUTS)
    run = Run(start, flags.out / "checkpoint.pt", flags.seed)
    progress = run.progress

    def show_progress() -> None:
        table = validate(run.network, valid_rows)
        progress.reports.append((progress.samples, table))
        minutes = f"{progress.seconds / 60:.1f} of {flags.minutes:g} minutes"
        report.print_table(f"{minutes}, {progress.samples} samples, epoch {progress.epochs}", table)
        report.plot(progress.reports, flags.out / "curves.png")

    print(f"Training on the {run.device.type}, from minute {progress.seconds / 60:.1f}", flush=True)
    limit = Limit(60 * flags.minutes, flags.samples)
    rows_for_seed = functools.lru_cache(1)(lambda seed: read_rows(flags.program, files, seed))
    run.train(limit, lambda epoch: rows_for_seed(epoch // EPOCHS_FOR_EACH_PLAYOUT), show_progress)
    exported = flags.out / "network.bin"
    network_file.save(run.network, exported)
    report.print_table(f"Wrote {exported}", validate(network_file.load(exported), valid_rows))


def starting_network(flags: argparse.Namespace) -> Network:
    network = Network(*flags.new) if flags.new else network_file.load(flags.start)
    if not flags.deepen:
        return network
    blocks = len(network.blocks)
    room = min(blocks, LARGEST_TRUNK // network.stem.out_channels**2 - blocks) // 2
    if flags.deepen > room:
        sys.exit(f"scripts/train: --deepen can be at most {room} for this network")
    return network.deepened(flags.deepen)


def main(flags: argparse.Namespace) -> None:
    seed_all(flags.seed)
    start = starting_network(flags)
    # Positions come from the moves of the network that is to be corrected.
    command = [str(flags.program), "--network", "none" if flags.new else str(flags.start)]
    parts = positions.plan(flags.out / "positions", flags.positions)
    if flags.shard:
        index, count = flags.shard
        parts = positions.shard(parts, index, count)
    positions.make(command, flags.games, parts, flags.seed)
    files = [part.path for part in parts]
    label(flags.teacher, files)
    if flags.shard:
        return

    if flags.valid:
        valid = positions.convert(flags.valid, flags.out / "valid")
    else:
        parts = positions.plan(flags.out / "valid", min(flags.positions // 10 + 1, 3000))
        positions.make(command, [], parts, flags.seed)
        valid = [part.path for part in parts]
    label(flags.teacher, valid)
    train(flags, start, files, valid)


if __name__ == "__main__":
    torch.set_flush_denormal(True)
    try:
        main(parse_flags())
    except (
        OSError,
        subprocess.CalledProcessError,
        teacher.TeacherError,
        network_file.FileError,
    ) as error:
        sys.exit(f"scripts/train: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from here.")
