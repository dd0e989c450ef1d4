"""Scopes give whole names, stay off the heap for short ones, and release what they own."""

import re

import pytest

from harness.paths import profiler

LONG_NAME = "é名𝒳ñ-" * 1000


def records(done, kind):
    found = re.findall(rf"^{kind} (\d+) (.*)$", done.stdout, re.MULTILINE)
    return [(int(number), rest) for number, rest in found]


@pytest.mark.every_runtime
def test_a_5000_character_name_arrives_whole(profiled):
    assert len(LONG_NAME) == 5000
    done = profiled(profiler("scopes"), "LongNames", env={"LONG_NAME": LONG_NAME})
    for kind in ("assembly", "method", "dynamic", "thread"):
        allocations = [count for count, name in records(done, kind) if name == kind[0] + LONG_NAME]
        assert allocations, f"no {kind} has the whole name"
        assert allocations[0] > 0, "the count of allocations must be able to see one"


def test_short_names_allocate_nothing(profiled):
    done = profiled(profiler("scopes"), "hello")
    seen = [it for kind in ("assembly", "class", "method") for it in records(done, kind)]
    assert len(seen) > 100
    assert [name for count, name in seen if count > 0] == []


@pytest.mark.every_runtime
def test_each_metadata_reference_is_released(profiled):
    counts = records(profiled(profiler("scopes"), "hello"), "references")
    assert len(counts) > 100
    (before, during), *others = set(counts)
    assert others == []
    assert int(during) == before + 2
