import pytest

from tests.events.evening import Evening


@pytest.fixture
def evening(club):
    return Evening(club)
