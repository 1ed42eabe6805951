import pytest

from tests.features.events.evening import Evening


@pytest.fixture
def evening(club):
    return Evening(club)
