"""Reviews a folder of games on a Dask cluster, and writes each beside its record.

The workers need only hayago: records go to them as bytes. Run it again to go on after a stop.
"""

import argparse
import sys
from pathlib import Path

from distributed import Client, as_completed

import hayago

SUFFIX = ".review.sgf"


def review_file(record: bytes, visits: int | None) -> hayago.Review:
    return hayago.review(record, visits=visits)


def review_folder(client: Client, folder: Path, visits: int | None) -> bool:
    """False if a record could not be reviewed."""
    records = sorted(path for path in folder.glob("*.sgf") if not path.name.endswith(SUFFIX))
    paths = {
        client.submit(review_file, path.read_bytes(), visits, pure=False): path
        for path in records
        if not path.with_suffix(SUFFIX).exists()
    }
    is_all_good = True
    for future in as_completed(list(paths)):
        path = paths.pop(future)
        try:
            review = future.result()
        except hayago.SgfError as error:
            print(f"{path.name}: {error}", file=sys.stderr)
            is_all_good = False
            continue
        review.save(path.with_suffix(SUFFIX))
        print(f"{path.name}: {len(review.lessons)} lessons")
    return is_all_good


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scheduler", help="Its address. By default, a cluster on this machine")
    parser.add_argument("--visits", type=int, help="For each position, on average")
    flags = parser.parse_args()
    if not flags.folder.is_dir():
        parser.error(f"there is no folder {flags.folder}")
    local = {} if flags.scheduler else {"host": "127.0.0.1", "dashboard_address": None}
    with Client(flags.scheduler, **local) as cluster:
        sys.exit(not review_folder(cluster, flags.folder, flags.visits))
