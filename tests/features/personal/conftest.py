import pytest

from tests.features.personal.regular import Regular


@pytest.fixture
def ann(club):
    return Regular(club)
