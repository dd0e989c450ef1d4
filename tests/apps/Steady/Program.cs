// For the benchmarks: Steady WORK [PARKED]. Parks that many threads; then, for each line that it
// reads, works 30 frames deep for that many milliseconds, and prints how much it got done.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

namespace Steady;

static class Program
{
    const MethodImplOptions Optimised = MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization;
    const int SigProf = 27;

    static readonly object[] kept = new object[64];
    static ulong sink = 3;

    [DllImport("libc.so.6")]
    static extern nint signal(int number, nint handler);

    [DllImport("libc.so.6")]
    static extern int sched_getcpu();

    [DllImport("libc.so.6")]
    static extern int sched_setaffinity(int thread, nint size, byte[] cpus);

    static void Main(string[] args)
    {
        signal(SigProf, NativeLibrary.GetExport(NativeLibrary.Load("libc.so.6"), "abs")); // does nothing
        Action work = args[0] switch
        {
            "compute" => Compute,
            "allocate" => Allocate,
            "await" => Await,
            "split" => Split,
            "handover" => StartPartner(),
            _ => throw new ArgumentException(args[0]),
        };
        for (int i = args.Length > 1 ? int.Parse(args[1]) : 0; i > 0; i--)
            new Thread(() => Thread.Sleep(Timeout.Infinite)) { IsBackground = true }.Start();
        while (Console.ReadLine() is string line)
        {
            var watch = Stopwatch.StartNew();
            long done = Descend(30, work, watch, int.Parse(line)) - 30;
            Console.WriteLine($"did {done} {watch.Elapsed.TotalSeconds}");
        }
    }

    [MethodImpl(Optimised)]
    static long Descend(int depth, Action work, Stopwatch watch, int milliseconds)
    {
        if (depth > 0)
            return Descend(depth - 1, work, watch, milliseconds) + 1;
        long done = 0;
        for (; watch.ElapsedMilliseconds < milliseconds; done++)
            work();
        return done;
    }

    // One chain of dependent steps, so that its speed does not depend on where its code lands.
    [MethodImpl(Optimised)]
    static void Compute()
    {
        ulong x = sink;
        for (int i = 0; i < 100_000; i++)
            x = (x ^ (x >> 29)) * 0xBF58476D1CE4E5B9 + 1;
        sink = x;
    }

    [MethodImpl(Optimised)]
    static void Allocate()
    {
        for (int i = 0; i < 10_000; i++)
            kept[i % kept.Length] = new byte[40 + i % 100];
    }

    // Three async methods suspend and are resumed, all on this thread.
    static void Await()
    {
        static async Task Pass(Task task, int depth) => await (depth > 1 ? Pass(task, depth - 1) : task);

        for (int i = 0; i < 1000; i++)
        {
            var source = new TaskCompletionSource();
            _ = Pass(source.Task, 3);
            source.SetResult();
        }
    }

    // Returns work that only passes a turn to a second thread on the same core, and waits for it.
    static Action StartPartner()
    {
        int cpu = sched_getcpu();
        byte[] cpus = new byte[128];
        cpus[cpu / 8] = (byte)(1 << cpu % 8);
        _ = sched_setaffinity(0, cpus.Length, cpus);
        AutoResetEvent there = new(false), back = new(false);
        new Thread(() =>
        {
            _ = sched_setaffinity(0, cpus.Length, cpus);
            while (there.WaitOne())
                back.Set();
        })
        { IsBackground = true }.Start();
        return () => WaitHandle.SignalAndWait(there, back);
    }

    // Two leaves with no loop and one with, which take 60, 30 and 10 in a hundred steps of a chain.
    [MethodImpl(Optimised)]
    static void Split()
    {
        ulong x = sink;
        for (int i = 0; i < 1000; i++)
            x = Ten(Thirty(Sixty(x)), 2);
        sink = x;
    }

    [MethodImpl(Optimised)]
    static ulong Sixty(ulong x) => Tenth(Tenth(Tenth(Tenth(Tenth(Tenth(x))))));

    [MethodImpl(Optimised)]
    static ulong Thirty(ulong x) => Tenth(Tenth(Tenth(x)));

    [MethodImpl(Optimised)]
    static ulong Ten(ulong x, int halves)
    {
        for (int i = 0; i < halves; i++)
            x = Twentieth(x);
        return x;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static ulong Tenth(ulong x) => Twentieth(Twentieth(x));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static ulong Twentieth(ulong x)
    {
        x *= x; x *= x; x *= x; x *= x; x *= x;
        x *= x; x *= x; x *= x; x *= x; x *= x;
        return x;
    }
}
