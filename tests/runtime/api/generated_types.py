"""Builds tests/apps/Api, with generated types whose names and lists outgrow a first buffer."""

import os
from pathlib import Path

from harness import apps
from harness.dotnet import Runtime
from harness.paths import BUILD

# As in tests/profilers/api/check.h.
LONG = "é" * 300
MANY, MANY_TYPE_ARGS, MANY_PARAMS = 200, 70, 140


def _each(pattern: str, count: int = MANY, separator: str = "\n") -> str:
    return separator.join(pattern.replace("#", str(n)) for n in range(count))


SOURCE = f"""
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Api;

{_each("class Type# {}")}
class Wide<{_each("T#", MANY_TYPE_ARGS, ",")}> {{}}
interface IWide {{ {_each("void Method#();")} }}
static class Counter {{ public static int Value; }}

[StructLayout(LayoutKind.Explicit)]
class Wide : IWide
{{
    {_each("[FieldOffset(4 * #)] public int Field#;")}
    {_each("void IWide.Method#() {}")}
    public static void Generic<{_each("T#", MANY_TYPE_ARGS, ",")}>() {{}}
    public static void Params({_each("int p#", MANY_PARAMS, ",")}) {{}}
    public static string[] Literals() => new[] {{ {_each('"literal #"', separator=",")} }};

    [MethodImpl(MethodImplOptions.NoOptimization)]
    public static void Steps() {{ {_each("Counter.Value = 1000 + #;")} }}

    [DllImport("{"0" * 258}", EntryPoint = "entry{LONG}")]
    static extern void Native();
}}

class Type{LONG}<T{LONG}>
{{
    public int Field{LONG};
    public int Property{LONG} => 0;
    public event Action Event{LONG} {{ add {{}} remove {{}} }}
    public void Method{LONG}(int param{LONG}) {{}}
}}
"""


def build(runtime: Runtime) -> Path:
    source = BUILD / "api" / f"net{runtime.major}" / "Wide.cs"
    source.parent.mkdir(parents=True, exist_ok=True)
    # Another worker may be compiling it.
    draft = source.with_suffix(f".{os.getpid()}")
    draft.write_text(SOURCE)
    draft.replace(source)
    options = [f"-linkresource:{source},resource{LONG}"]
    return apps.compile_app("Api", runtime, [*apps.sources_of("Api"), source], options)
