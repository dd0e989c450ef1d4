"""Edits, imports, refusals, ReJIT and revert, as the program sees them."""

import re

import pytest

from harness import apps
from harness.paths import profiler
from harness.process import run

pytestmark = pytest.mark.every_runtime

REFUSALS = {
    "Underflow": "new pop at the start takes more values than the stack holds",
    "BadText": 'expected :: at column 14 of "void Subjects:Greeting()"',
    "NoSuchType": "the module defines no type System.Console; write [Assembly] before another's",
    "NoSuchMethod": 'the module defines no "void Subjects::Greeting()"',
    "NoSuchToken": "new call at the start has a token of the wrong kind, or one that the module",
    "VoidLocal": "a local cannot be void",
    "Garbage": "ret at IL_0002 leaves values on the stack",
}

LISTING = r"""
  new      ldstr "\u001b[0m"
  new      pop
L2:
  IL_0000  ldarg 0
  IL_0001  ldc.i4 1
  IL_0002  bgt L7
  IL_0004  call Subjects.Throw()
  IL_0009  br L9
L7:
  IL_000b  ldstr "a\"b"
"""


def results(output):
    return dict(line.split("=", 1) for line in output.splitlines())


def test_edits_and_refusals(app, profiled):
    plain = results(run(app("IlEdit")).stdout)
    done = profiled(profiler("il_edit"), "IlEdit")
    assert results(done.stdout) == {
        "Greeting": "héllo 🌍",
        "Imports": "a+bSystem.Int64[,][]System.Numerics.Complex",
        "OwnMembers": "80",
        "Divide": "20 0",
        "Choose": "zero one plain",
        "Native": "4.5",
        "Doubled": "42",
        "Shared": "2 2 2 2 2",
        "Lines": plain["Lines"],
        "Listed": "3",
        "Tokens": "Twice counter",
        "Reloaded": " ".join(["héllo 🌍"] * 5),
    } | dict.fromkeys([*REFUSALS, "Declined"], "intact")
    assert re.fullmatch(r"Lines:\d\d:\d+ Lines:\d\d:\d+ Early:\d\d:0", plain["Lines"])
    for name, cause in REFUSALS.items():
        assert f"the IL of Subjects.{name}() [{cause}" in done.stderr
    assert "cameo: jit_compilation_started failed in the IL of Subjects.Underflow()" in done.stderr
    assert "Declined" not in done.stderr and "new rows" not in done.stderr
    assert "the core library's own type: 02" in done.stderr
    assert "no function: the IL of a method [cameo_get_function_info]" in done.stderr
    assert LISTING in "\n" + done.stderr
    assert "try L2 to L11 catch System.InvalidOperationException handler L11 to L15" in done.stderr


@pytest.mark.parametrize("tiered", [1, 0], ids=["tiered", "optimised"])
def test_rejit_and_revert(profiled, runtime, tiered):
    done = profiled(profiler("il_rejit"), "IlRejit", env={"DOTNET_TieredCompilation": tiered})
    source = apps.sources_of("IlRejit")[0].read_text().splitlines()
    line = 1 + next(n for n, text in enumerate(source) if "throw new" in text)
    steps = [row.rsplit("|", 1) for row in done.stdout.splitlines()]
    assert [outcome for outcome, _ in steps] == [
        "start|0|1 2 2 3 4",
        "add 100|0|101 102 102 103 104",
        "add 200|0|201 202 202 203 204",
        "revert|0|1 2 2 3 4",
        "malformed|0|1 2 2 3 4",
        "add 100 again|0|101 102 102 103 104",
        "revert again|0|1 2 2 3 4",
    ]
    # .NET 6 measures a rejitted frame from the start of the method's first code, so no map helps.
    checked = steps[::3] if runtime.major == 6 else steps
    assert {int(shown) for _, shown in checked} == {line}
    assert "the IL of Subjects.Plain() [new add" in done.stderr


# The probes that are wanted at each step, or that fire after it.
OUTER, INNER, BOTH = 1, 2, 3
STEPS = [OUTER, BOTH, INNER, BOTH, OUTER, 0]


@pytest.mark.parametrize("omitted", ["nothing", "callbacks", "inliners"])
def test_probes_of_an_inliner_and_its_inlinee_last_until_reverted(profiled, omitted):
    done = profiled(profiler("il_inliners"), "IlInliners", *STEPS, env={"OMIT": omitted})
    assert (done.stdout.splitlines(), done.stderr) == ([f"0 4 {bits}" for bits in STEPS], "")
