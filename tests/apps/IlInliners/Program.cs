// Has the profiler probe two methods, one inlined into the other, and prints which probes fire.
// Each argument is a step: the methods to probe from then on, as bits.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static class Subjects
{
    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    public static int Outer(int x) => Inner(x) * 2;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int Inner(int x) => x + 1;
}

static unsafe class Program
{
    static void Main(string[] steps)
    {
        IntPtr profiler = NativeLibrary.Load(Environment.GetEnvironmentVariable("CORECLR_PROFILER_PATH"));
        var want = (delegate* unmanaged<int, int>)NativeLibrary.GetExport(profiler, "want");
        var takeFired = (delegate* unmanaged<int>)NativeLibrary.GetExport(profiler, "take_fired");
        Subjects.Outer(0);
        foreach (string step in steps)
        {
            int status = want(int.Parse(step, provider: null));
            Console.WriteLine($"{status:x} {Subjects.Outer(1)} {takeFired()}");
        }
    }
}
