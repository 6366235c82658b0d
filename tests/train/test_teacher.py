import json

import pytest

from network import teacher


@pytest.mark.parametrize("count", [1, 60, 3000])
def test_a_teacher_that_stops_at_once_is_blamed_however_much_has_been_asked(count, tmp_path):
    positions = tmp_path / "positions.jsonl"
    positions.write_text((json.dumps({"boardXSize": 9, "boardYSize": 9}) + "\n") * count)
    for _ in range(30):  # It stops at another point of the asking each time.
        with pytest.raises(teacher.TeacherError, match=f"stopped after 0 of {count}"):
            teacher.label("false", positions)
