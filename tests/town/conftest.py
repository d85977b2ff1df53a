import pytest

from simyard.town import Town


@pytest.fixture
def town():
    with Town() as made:
        yield made
