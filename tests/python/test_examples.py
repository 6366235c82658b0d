import re
import subprocess
import sys
from pathlib import Path

import pytest

import hayago

PROJECT = Path(__file__).parents[2]


def test_the_package_under_test_is_not_the_checkouts():
    assert PROJECT not in Path(hayago.__file__).parents


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_programs_run(page, tmp_path, blunder):
    programs = re.findall(r"```python\n(.*?)```", (PROJECT / page).read_text(), re.DOTALL)
    (tmp_path / "game.sgf").write_bytes(blunder)
    assert programs
    for program in programs:
        assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path)


def test_dask_reviews_what_is_new_in_a_folder_and_names_what_is_bad(tmp_path, blunder):
    (tmp_path / "a.sgf").write_bytes(blunder)
    (tmp_path / "b.sgf").write_bytes(blunder)
    (tmp_path / "bad.sgf").write_text("(;B[")
    (tmp_path / "done.sgf").write_bytes(blunder)
    (tmp_path / "done.review.sgf").write_text("(;C[mine])")
    example = PROJECT / "python/examples/review_folder.py"
    command = [sys.executable, example, tmp_path, "--visits", "30"]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert ran.returncode == 1 and "bad.sgf" in ran.stderr
    assert all("hayago review" in (tmp_path / f"{name}.review.sgf").read_text() for name in "ab")
    assert (tmp_path / "done.review.sgf").read_text() == "(;C[mine])"
