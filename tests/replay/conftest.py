import shutil

import pytest

from tests.replay.samples import SMALL, record


@pytest.fixture(scope="session")
def _won(tmp_path_factory):
    folder = tmp_path_factory.mktemp("won")
    assert record(SMALL, folder).pairs == 12
    return folder


@pytest.fixture
def won(_won, tmp_path):
    """A recording of a small game won in 12 moves, which the test may spoil."""
    return shutil.copytree(_won, tmp_path / "won")
