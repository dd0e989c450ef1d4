// Methods to be compiled, rewritten and hooked.
using System;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;
using static Api.Probe;

namespace Api;

static class Code
{
    [MethodImpl(NoInlining)]
    static int Depth() => new StackTrace().FrameCount + 1;

    [MethodImpl(AggressiveInlining)]
    public static int Small() => Depth() + 1;

    [MethodImpl(NoInlining)]
    static int Allowed() => Small() + 1;

    [MethodImpl(NoInlining)]
    static int Vetoed() => Small() + 1;

    public static void Run()
    {
        Type wide = Generated("Wide");
        Describe(typeof(Code), typeof(Sample), wide);
        PublishFunction("Echo<int>", typeof(Sample).GetMethod("Echo").MakeGenericMethod(typeof(int)));
        PublishFunction("Generic<...>", wide.GetMethod("Generic").MakeGenericMethod(ManyTypeArgs()));
        Confirm("jit_inlining", -Allowed() + Vetoed(), 1);
        typeof(ISOWeek).GetMethod("GetWeeksInYear").Invoke(null, new object[] { 2020 });
        typeof(ISOWeek).GetMethod("GetYearEnd").Invoke(null, new object[] { 2020 });
        Sample.Add(1, 2);
        foreach (var method in wide.GetMethods(Declared).Where(it => it.IsVirtual).Take(40))
            method.Invoke(Activator.CreateInstance(wide), null);
        wide.GetMethod("Steps").Invoke(null, null);
        Step("functions");
        Step("native_code");
        CollectUntilDead(RunDynamicMethod());
    }

    [MethodImpl(NoInlining)]
    static WeakReference RunDynamicMethod()
    {
        var method = new DynamicMethod(Long("Dynamic"), typeof(int), null, typeof(Code).Module);
        ILGenerator il = method.GetILGenerator();
        il.Emit(OpCodes.Ldc_I4_S, (sbyte)42);
        il.Emit(OpCodes.Ret);
        method.CreateDelegate<Func<int>>()();
        Step("dynamic_method");
        GC.KeepAlive(method);
        return new WeakReference(method, trackResurrection: true);
    }
}

static class Rewrite
{
    [MethodImpl(NoInlining)]
    static int CallersOffset() => new StackFrame(1).GetILOffset();

    [MethodImpl(NoInlining | NoOptimization)]
    static int AtFirstJit() => -1;

    [MethodImpl(NoInlining | NoOptimization)]
    static int Mapped() => -1;

    [MethodImpl(NoInlining)]
    static int Replaced() => -1;

    [MethodImpl(NoInlining)]
    static int Refused() => -1;

    [MethodImpl(NoInlining)]
    static int Unoptimised() => Code.Small() + 1;

    static int Inlined() => -1;

    [MethodImpl(NoInlining)]
    static int Inliner() => Inlined() + 100;

    [MethodImpl(NoOptimization)]
    public static void Run()
    {
        Describe(typeof(Rewrite));
        int offset = AtFirstJit();
        Confirm("get_il_function_body_allocator method_malloc_alloc set_il_function_body", offset > 0, true);
        Confirm("set_il_instrumented_code_map", offset, 71);

        int depth = Unoptimised();
        Confirm("request_rejit", (Replaced(), Mapped(), Refused(), Inliner()), (-1, -1, -1, 99));
        StepOnNativeThread("rejit");
        Confirm("request_rejit control_set_il_function_body", Replaced(), 42);
        Confirm("control_set_il_instrumented_code_map", Mapped(), 71);
        Confirm("control_set_codegen_flags", Unoptimised(), depth + 1);
        Confirm("request_rejit_with_inliners", Inliner(), 142);
        Confirm("rejit_error", Refused(), -1);
        Step("versions");
        StepOnNativeThread("revert");
        Confirm("request_revert", Replaced(), -1);

        for (int i = 0; i < 70; i++)
        {
            StepOnNativeThread("rejit_often");
            Replaced();
        }
        Step("many_versions");
    }
}

static class Hooks
{
    [MethodImpl(NoInlining)]
    static int Twice(int value) => 2 * value;

    [MethodImpl(AggressiveOptimization)]
    static int Jump(int value) => Twice(value + 1);

    public static void Run(string form)
    {
        Describe(typeof(Hooks));
        Func<int, int> jump = Jump;
        Publish("jumped", jump(20));
        var many = Generated("Wide").GetMethod("Params");
        PublishFunction("Wide.Params", many);
        if (form == "hooks_with_info")
            many.Invoke(null, Enumerable.Range(0, 140).Cast<object>().ToArray());
        Step(form);
    }
}
