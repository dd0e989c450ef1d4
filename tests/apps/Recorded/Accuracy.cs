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
            // 700 us on average. A fixed length could fall in step with the sampling period.
            int length = 500 + i * 37 % 401;
            Native.hazards_spin(length);
            Native.hazards_read_zeroes(length);
        }
    }

    // Each thread works for 1.5 ms, in user code or in system calls, and ends. Returns, for each of
    // the two kinds of work, its CPU time and the length of the kernel's ticks that fell in it.
    public static string BriefThreads(int pairs)
    {
        BriefWork user = new(Native.hazards_spin), kernel = new(Native.hazards_read_zeroes);
        for (int i = 0; i < pairs; i++)
        {
            Work.OnThreads(1, "brief", _ => user.Run());
            Work.OnThreads(1, "brief", _ => kernel.Run());
        }
        return $"{user} {kernel}";
    }

    sealed class BriefWork(Action<int> work)
    {
        double cpuTime, tickTime;

        // In short steps, so that a tick which falls while the thread waits for a core is not counted.
        internal void Run()
        {
            for (double end = cpuTime + 1.5; cpuTime < end;)
            {
                double start = Native.ThreadTime, wallStart = Native.WallTime;
                work(100);
                double time = Native.ThreadTime - start;
                cpuTime += time;
                tickTime += NextTick(wallStart + time) - NextTick(wallStart);
            }
        }

        // Ticks fall on whole multiples of their length.
        static double NextTick(double time) => Math.Ceiling(time / Native.TickLength) * Native.TickLength;

        public override string ToString() => $"{cpuTime} {tickTime}";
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
