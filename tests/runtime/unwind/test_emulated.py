"""arm64 has no trap flag. But qemu can let a signal in between any two instructions, not only after
a branch, so dense samples fall in the middle of prologs, epilogs and stubs."""

import pytest

from harness.record import record
from harness.stacks import UNKNOWN, callers, reaches_root, share, worst
from harness.target import ARM64, TARGET

pytestmark = pytest.mark.skipif(TARGET != ARM64, reason="needs qemu: make test-arm64")


def sample(program, folder):
    script = 'trap "" USR1 USR2; QEMU_SINGLESTEP=1 exec "$@"'
    profile = record(["sh", "-c", script, "sh", *program], folder, "-F", 50)
    assert share(profile, reaches_root) >= 99, worst(profile, lambda it: not reaches_root(it))
    assert share(profile, lambda it: UNKNOWN in it) < 1, worst(profile, lambda it: UNKNOWN in it)
    return profile


def test_calls_of_every_kind(app, tmp_path):
    profile = sample(app("Stacks", "calls", 20_000), tmp_path)
    assert callers(profile, "Take") | callers(profile, "Tiny") == {"Calls"}
    assert callers(profile, "ViaDelegate") == {"Calls"}
    assert callers(profile, "UnderCallback") == {"CalledBack"}
    assert callers(profile, "Calls") == {"Run"}
