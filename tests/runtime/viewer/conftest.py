"""A recording with known figures, a browser to show pages in, and a way to export."""

import pytest

from harness.known_profile import known_profile
from harness.page import Page
from harness.paths import CAMEO
from harness.process import run


@pytest.fixture(scope="session")
def known(tmp_path_factory):
    return known_profile().save(tmp_path_factory.mktemp("known") / "known.cameo")


@pytest.fixture(scope="session")
def shared_page():
    page = Page()
    yield page
    page.close()


@pytest.fixture
def page(shared_page):
    """Fails the test if the page throws, or asks for anything but itself."""
    shared_page.prefer(reduced_motion="reduce", color_scheme="light")
    shared_page.problems.clear()
    shared_page.requests.clear()
    yield shared_page
    assert shared_page.problems == []
    assert all(".html?" in url or url.startswith("data:") for url in shared_page.requests)


@pytest.fixture
def export(tmp_path):
    """export(recording, "out.html", *options): runs `cameo report`, and returns the file."""

    def export(recording, name, *options):
        if not hasattr(recording, "exists"):
            recording = recording.save(tmp_path / "made.cameo")
        run([CAMEO, "report", recording, "-o", tmp_path / name, *options])
        return tmp_path / name

    return export
