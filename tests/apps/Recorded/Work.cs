using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Recorded;

// Times are milliseconds of the thread's own CPU time.
static class Work
{
    static ulong sink;

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    public static void Spin(int time)
    {
        ulong x = 1;
        for (double end = Native.ThreadTime + time; Native.ThreadTime < end;)
        {
            for (int i = 0; i < 100_000; i++)
                x = x * 6364136223846793005 + 1;
        }
        sink = x;
    }

    // Returns the time that it took.
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static double SpinLater(int time)
    {
        double start = Native.ThreadTime;
        Spin(time);
        return Native.ThreadTime - start;
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization)]
    public static int SpinDeep(int depth, int time)
    {
        if (depth > 0)
            return SpinDeep(depth - 1, time) + 1;
        Spin(time);
        return 0;
    }

    public static void Park(int count)
    {
        for (int i = 0; i < count; i++)
            new Thread(Sleeper) { IsBackground = true }.Start();
    }

    static void Sleeper() => Thread.Sleep(Timeout.Infinite);

    public static void Status(int status) => Environment.ExitCode = status;

    internal static void OnThreads(int count, string name, Action<int> body)
    {
        Thread[] threads = Enumerable.Range(0, count)
            .Select(i => new Thread(() => body(i)) { Name = $"{name} {i}" }).ToArray();
        Array.ForEach(threads, thread => thread.Start());
        Array.ForEach(threads, thread => thread.Join());
    }
}
