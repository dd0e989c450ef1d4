"""Questions about the shape of a profile's stacks."""

from collections.abc import Callable

from harness.record import Profile

UNKNOWN = "[unknown]"
TRUNCATED = "[truncated]"


def method(frame: str) -> str:
    """`Ns.Type.Method(int)` as `Method`; any other frame as it is."""
    return frame.split("(")[0].split(".")[-1] if "(" in frame else frame


def share(profile: Profile, test: Callable[[list[str]], object]) -> float:
    """The percentage of the profile in stacks that pass `test`."""
    return 100 * sum(value for frames, value in profile.stacks if test(frames)) / profile.total


def reaches_root(frames: list[str]) -> bool:
    return frames[0] not in (UNKNOWN, TRUNCATED)


def callers(profile: Profile, name: str) -> set[str]:
    """The methods that are seen to call the method `name`."""
    named = ([method(frame) for frame in frames] for frames, _ in profile.stacks)
    return {it[i - 1] for it in named for i in range(1, len(it)) if it[i] == name}


def worst(profile: Profile, test: Callable[[list[str]], object]) -> str:
    """The heaviest stacks that pass `test`, for a failed assertion."""
    found = sorted((it for it in profile.stacks if test(it[0])), key=lambda it: -it[1])
    return "\n".join(f"{value} {frames[0]} ... {frames[-5:]}" for frames, value in found[:10])
