import pytest

from drafts import FILES


@pytest.fixture
def project(folder):
    folder.commit("Add the shared cache (#7)", FILES)
    return folder
