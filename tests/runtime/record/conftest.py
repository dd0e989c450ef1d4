"""The tests of `cameo record` all run tests/apps/Recorded."""

import pytest

from harness.paths import NATIVE


@pytest.fixture
def program(app, monkeypatch):
    """program("Spin:100", ...): the command line that runs those scenarios."""
    monkeypatch.setenv("LD_LIBRARY_PATH", str(NATIVE))
    return lambda *scenarios: app("Recorded", *scenarios)
