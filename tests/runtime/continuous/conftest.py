"""A receiver for each test, whose profiles all go to the real pprof at the end."""

import pytest

from harness.pyroscope import DIRECT, Receiver, make_certificate


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    for name, value in DIRECT.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def absent(tmp_path):
    """A receiver that has not come up."""
    with Receiver() as receiver:
        yield receiver
    receiver.check_with_pprof(tmp_path)


@pytest.fixture
def receiver(absent):
    return absent.come_up()


@pytest.fixture
def secure(tmp_path):
    with Receiver(make_certificate(tmp_path)) as receiver:
        yield receiver.come_up()
    receiver.check_with_pprof(tmp_path)
