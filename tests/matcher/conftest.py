import runpy
from types import SimpleNamespace

import pytest


@pytest.fixture
def referee(shared):
    """A third party's statement of the rules."""
    return SimpleNamespace(**runpy.run_path(str(shared / "tools" / "referee.py")))
