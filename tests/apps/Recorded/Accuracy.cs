using System;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Recorded;

// Programs that time themselves, so that a profile can be held against what really happened.
static class Accuracy
{
    static object? sink;

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    static void Allocate(int time)
    {
        for (double end = Native.ThreadTime + time; Native.ThreadTime < end;)
        {
            for (int i = 0; i < 2000; i++)
                sink = new byte[200];
        }
    }

    // Three quarters of the time in Spin, then one in Allocate. Returns what each took.
    public static string Split(int time)
    {
        double start = Native.ThreadTime;
        Work.Spin(time * 3 / 4);
        double middle = Native.ThreadTime;
        Allocate(time / 4);
        return $"{middle - start} {Native.ThreadTime - middle}";
    }

    // Half in user code and half in system calls, by turns that are shorter than a kernel tick.
    public static void UserAndKernel(int rounds)
    {
        for (int i = 0; i < rounds; i++)
        {
            Native.hazards_spin(700);
            Native.hazards_read_zeroes(700);
        }
    }

    // Each thread works for less than a kernel tick, in user code or in system calls. Before that it
    // passes up to `lead` milliseconds of CPU time, evenly spread over the threads.
    public static void BriefThreads(int pairs, int lead)
    {
        for (int i = 0; i < pairs; i++)
        {
            double time = i * 0.618034 % 1 * lead;
            Work.OnThreads(1, "brief", _ => { Pass(time); Native.hazards_spin(1500); });
            Work.OnThreads(1, "brief", _ => { Pass(time); Native.hazards_read_zeroes(1500); });
        }
    }

    static void Pass(double time)
    {
        for (double end = Native.ThreadTime + time; Native.ThreadTime < end;) { }
    }

    // All are named before the first starts.
    public static void NamedThreads(int count) => Work.OnThreads(count, "a thread with a long name", _ => Work.Spin(2));

    public static void Collect(int time)
    {
        object[] kept = Enumerable.Range(0, 500_000).Select(_ => new object()).ToArray();
        for (double end = Native.ProcessTime + time; Native.ProcessTime < end;)
            GC.Collect();
        GC.KeepAlive(kept);
    }

    public static void NativeThread(int time, int blockSignals) => Native.hazards_run_thread(time * 1000, blockSignals);
}
