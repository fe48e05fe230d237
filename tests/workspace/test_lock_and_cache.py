import pytest

from intent_router.workspace.cache import keep, recall
from intent_router.workspace.writes import holding


def test_a_lock_has_one_holder_at_a_time(tmp_path):
    for _ in range(2):
        with holding(tmp_path / "lock", 0), pytest.raises(TimeoutError), holding(tmp_path / "lock", 0.02):
            pass


def test_the_cache_keeps_a_places_last_key(tmp_path):
    keep("things", str(tmp_path), "old", b"1")
    keep("things", str(tmp_path), "new", b"2")
    assert [recall("things", str(tmp_path), key) for key in ("old", "new", "")] == [b"", b"2", b""]
