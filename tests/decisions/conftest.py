import pytest

from deciding import project_in


@pytest.fixture
def project(folder):
    return project_in(folder)
