"""Names of classes, functions and tokens, against reflection and against known spellings."""

import re

import pytest

from harness.paths import profiler

pytestmark = pytest.mark.every_runtime

PROFILER = profiler("names")
REFERENCES = ("TypeSpec", "MethodSpec", "MemberRef")
FUNCTION_POINTER = r"delegate\*[^<]*<([^<>]|<[^<>]*>)*>"


def survey(profiled, runtime, anchor):
    """Returns how many names of each group were compared, and those that differ."""
    counts, differences = {}, []
    for line in profiled(PROFILER, "names", "survey", anchor).stdout.splitlines():
        group, *rest = line.split("\t")
        if len(rest) == 1:
            counts[group] = int(rest[0])
            continue
        expected, actual = rest
        if runtime.major == 6:  # Its reflection has no function pointer types.
            actual = re.sub(f"^{FUNCTION_POINTER}$", "System.IntPtr", actual)
            actual = re.sub(FUNCTION_POINTER, "nint", actual)
        if group in REFERENCES and re.sub(r"\b(out|in|ref readonly) ", "ref ", expected) == actual:
            continue  # A MemberRef does not say how a reference is passed.
        if expected != actual:
            differences.append((group, expected, actual))
    return counts, differences


@pytest.mark.slow
def test_all_of_corelib_agrees_with_reflection(profiled, runtime):
    counts, differences = survey(profiled, runtime, "System.Object")
    assert differences[:20] == []
    assert counts["class"] == counts["TypeDef"] > 2_000
    assert counts["function"] == counts["Method"] + counts["Constructor"] > 25_000
    assert min(counts[group] for group in (*REFERENCES, "Field", "Property")) > 300
    assert counts["Event"] > 10


def test_references_to_other_assemblies_agree_with_reflection(profiled, runtime):
    counts, differences = survey(profiled, runtime, "Program")
    assert differences[:20] == []
    assert counts["MemberRef"] > 100


@pytest.mark.soak
def test_a_large_assembly_with_references_agrees_with_reflection(profiled, runtime):
    anchor = "System.Linq.Expressions.Expression, System.Linq.Expressions"
    counts, differences = survey(profiled, runtime, anchor)
    assert differences[:20] == []
    assert counts["function"] > 3_000


def test_compiled_methods_have_distinct_readable_names(profiled, runtime):
    output = profiled(PROFILER, "names", "run", env={"NAMES_LOG": "1"}).stdout
    names = output.encode().decode().splitlines()  # Invalid UTF-8 would not encode.
    # Before .NET 10 the runtime gives no class for code that is shared, even in part.
    value = "long" if runtime.major >= 10 else "TValue"
    expected = [
        "Shop.Cart.Echo<Bare>(Bare)",
        "Shop.Cart.Echo<T>(T)",
        "Shop.Cart.Echo<System.Collections.Generic.KeyValuePair<TKey, Bare>>"
        "(System.Collections.Generic.KeyValuePair<TKey, Bare>)",
        "Shop.Outer<int>.Inner<Bare>.Put(int, Bare[])",
        f"Shop.Outer<TKey>.Inner<{value}>.Put(TKey, {value}[])",
        "Shop.Cart.Add(int)",
        "Shop.Cart.Add(int, string)",
        "Shop.Cart.Pass(ref int, out long, in decimal, byte**, int[][,])",
        "Shop.Cart.Call(delegate*<int, void>, delegate* unmanaged<nint>)",
        "Shop.Cart.Größe_計算()",
        "Shop.Cart.<>c.<Discount>b__8_0(int)",
        "Shop.Till.PayAsync()",
        "Shop.Till.<PayAsync>d__0.MoveNext()",
        "Made(Bare, System.Collections.Generic.List<Bare[]>, ref int)",
        "lone\ufffd(Bare, System.Collections.Generic.List<Bare[]>, ref int)",
        "lambda_method1(System.Runtime.CompilerServices.Closure, int)",
    ]
    assert [name for name in expected if name not in names] == []
    assert [name for name in names if not name.endswith(")") or re.search("[!?`]", name)] == []


def test_classes(profiled):
    assert profiled(PROFILER, "names", "classes").stdout.splitlines() == [
        "System.String",
        "Bare",
        "byte[]",
        "int[][,]",
        "System.Nullable<int>",
        "?*[]",
        "Shop.Outer<TKey>.Inner<TValue>",
        "Shop.Outer<string>.Inner<Bare[]>",
        "Shop.Outer<decimal>.Plain",
        "System.Collections.Generic.Dictionary<string, System.Collections.Generic.List<object>>"
        ".Enumerator[,,]",
        "CORPROF_E_CLASSID_IS_COMPOSITE",
    ]


@pytest.mark.runtimes(10)
def test_huge_names_are_cut(profiled):
    deep, wide = profiled(PROFILER, "names", "huge").stdout.splitlines()
    assert deep == "Shop.Outer<" * 64 + "..." + ">" * 64
    assert wide.startswith("System.Tuple<" * 12 + "Program.Größe, Program.Größe>")
    assert wide.endswith("...")
    assert 16_381 <= len(wide.encode()) <= 16_384


def test_tokens_without_a_context_and_tokens_that_are_not_there(profiled):
    rows = [f"{table:02x}{row:06x}" for table in (0x01, 0x1B, 0x0A) for row in range(1, 400)]
    wrong = ["02000000", "06ffffff", "70000001", "23000001", "ff000001"]
    names = profiled(PROFILER, "names", *rows, *wrong).stdout.splitlines()
    assert names[len(rows) :] == ["E_INVALIDARG"] * len(wrong)
    assert {
        "System.Collections.Generic.Dictionary<,>",
        "System.Collections.Generic.Dictionary<,>.Enumerator",
        "System.Linq.Enumerable.ToArray<!!0>(System.Collections.Generic.IEnumerable<!!0>)",
        "Shop.Cart.Log(string, __arglist)",
    } <= set(names)
