"""Takes a stack at every instruction of tests/apps/Shapes, and compares it with the calls made."""

import platform

import pytest

from harness.paths import BUILD
from harness.record import Profile
from harness.stacks import UNKNOWN, callers, method, share, worst

pytestmark = [
    pytest.mark.skipif(platform.machine() != "x86_64", reason="needs x64's trap flag"),
    pytest.mark.every_runtime,
]

TIERS = {
    "first tier": (2, {}),
    "last tier": (200, {}),
    "untiered": (2, {"DOTNET_TieredCompilation": "0", "DOTNET_ReadyToRun": "0"}),
}


def is_wrong(frames):
    return frames[-1] == "WRONG"


def is_resuming(frames):
    """In the native routines that end a throw by loading another frame's registers, one by one."""
    return any(it.startswith("_Unwind_") for it in frames) or "libcoreclr.so" in frames[-2]


@pytest.mark.parametrize("tier", TIERS)
def test_every_stack_is_right(profiled, tmp_path, tier):
    rounds, env = TIERS[tier]
    path = tmp_path / "steps.cameo"
    profiled(
        BUILD / "profilers/libstepper.so", "Shapes", rounds, env=env | {"STEPPER_OUTPUT": path}
    )
    steps = Profile(path)
    assert steps.total > 20_000

    assert not worst(steps, lambda it: is_wrong(it) and not is_resuming(it))
    in_runtime = share(steps, lambda it: is_wrong(it) and "libcoreclr.so" in it[-2])
    assert in_runtime * steps.total / 100 < 40, worst(steps, is_wrong)
    assert not worst(steps, lambda it: UNKNOWN in it and not is_wrong(it))

    for name in ("Frameless", "LargeFrame", "Allocating", "Switching", "Emitted", "Library"):
        assert "Everything" in callers(steps, name)
    assert callers(steps, "Leaf") >= {"Frameless", "LargeFrame", "Emitted", "Compare", "Replaced"}
    assert callers(steps, "Replaced") == {"Main"}
    assert callers(steps, "Area") == {"Dispatching"}
    for name in ("Throwing", "InFilter", "InFinally", "InCatch"):
        assert callers(steps, name) == {"Catching"}
    assert {"[call stub]", "[interface dispatch stub]", "[delegate stub]"} <= {
        method(frames[-1]) for frames, _ in steps.stacks
    }
