"""An edit reaches every copy of its method, or its call fails."""

import pytest

from harness import apps
from harness.paths import profiler

pytestmark = pytest.mark.every_runtime


@pytest.mark.parametrize("tiered", [1, 0], ids=["tiered", "optimised"])
def test_an_edit_takes_effect_or_fails(profiled, tiered):
    done = profiled(profiler("il_copies"), "IlCopies", env={"DOTNET_TieredCompilation": tiered})
    source = apps.sources_of("IlCopies")[0].read_text().splitlines()
    again, without_il, *shown, compiled, inlined = done.stdout.splitlines()
    assert shown == [
        "inlined=badcfe",
        "generic=dcdc",
        "precompiled=p",
        "precompiled inliner=n",
        f"line={1 + source.index('        Divide(n);')}",
    ]
    assert "it has had this edit" in again
    assert "Subjects.WithoutIl" in without_il
    assert "has code already" in compiled and "has code already" in inlined
    assert done.stderr == ""


def test_a_method_that_the_profiler_let_be_inlined_is_refused(profiled):
    done = profiled(profiler("il_copies"), "IlCopies", env={"ALLOW_INLINING": 1})
    assert "inlined=bafe" in done.stdout
    assert "AfterInlining(int) [it has been inlined already" in done.stdout
