"""A receiver for each test, whose profiles all go to the real pprof at the end."""

import pytest

from harness.pyroscope import DIRECT, Receiver, make_certificate


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    for name, value in DIRECT.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def stopped_receiver(tmp_path):
    """A receiver that refuses connections until it is started."""
    with Receiver() as receiver:
        yield receiver
    receiver.check_with_pprof(tmp_path)


@pytest.fixture
def receiver(stopped_receiver):
    return stopped_receiver.start()


@pytest.fixture
def tls_receiver(tmp_path):
    with Receiver(make_certificate(tmp_path)) as receiver:
        yield receiver.start()
    receiver.check_with_pprof(tmp_path)
