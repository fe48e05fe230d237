import pytest

from planning import Planner


@pytest.fixture
def work(folder):
    return Planner.routed(folder.path)
