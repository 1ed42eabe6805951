import pytest

from tests.personal.regular import Regular


@pytest.fixture
def ann(club):
    return Regular(club)
