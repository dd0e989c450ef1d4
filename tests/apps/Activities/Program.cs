// Spins in several methods, each under another Activity or none, and prints for each
// "current METHOD TRACE SPAN".
using System;
using System.Diagnostics;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Activities;

static class Program
{
    const MethodImplOptions Own = MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization;

    static async Task Main()
    {
        using (new Activity("outer").Start())
        {
            Outer();
            using (new Activity("inner").Start())
                await Task.Run(Inner);
            OuterAgain();
            foreach (int i in Enumerable.Range(0, 8))
                new AsyncLocal<object>().Value = i;
            AmongOtherLocals();
        }
        Outside();
        using (new Activity("old").SetIdFormat(ActivityIdFormat.Hierarchical).Start())
            WithoutW3C();
    }

    static void Spin([CallerMemberName] string name = "")
    {
        for (long start = Stopwatch.GetTimestamp(); Stopwatch.GetElapsedTime(start).TotalMilliseconds < 200;)
            Thread.SpinWait(100);
        Activity? it = Activity.Current;
        Console.WriteLine($"current {name} {(it?.IdFormat == ActivityIdFormat.W3C ? $"{it.TraceId} {it.SpanId}" : "")}");
    }

    [MethodImpl(Own)] static void Outer() => Spin();
    [MethodImpl(Own)] static void Inner() => Spin();
    [MethodImpl(Own)] static void OuterAgain() => Spin();
    [MethodImpl(Own)] static void AmongOtherLocals() => Spin();
    [MethodImpl(Own)] static void Outside() => Spin();
    [MethodImpl(Own)] static void WithoutW3C() => Spin();
}
