using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Awaiters;

// What a step does, and so the unit of Job.Measured.
public enum Work
{
    Cpu, // 1 ms of the thread's CPU time
    Wall, // sleeps for 2 ms
    Alloc, // 1 MB, in bytes
    Live, // keeps 256 KB, in bytes
    Lock, // waits 2 ms for a lock
    Exception, // throws and catches one
}

// The work of one caller. It is done under ForFirst or ForSecond, so that each sample itself says
// which caller is the right one.
public sealed class Job(Work work, bool isFirst, int steps)
{
    const int StepsInRound = 25;
    const MethodImplOptions KeepFrame = MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization;

    static readonly List<byte[]> kept = [];
    static object? sink;

    readonly object gate = new();
    int leftInRound;

    public double Measured { get; private set; }

    // A round is one call of the shape.
    public bool StartRound()
    {
        leftInRound = Math.Min(steps, StepsInRound);
        steps -= leftInRound;
        return leftInRound > 0;
    }

    // Does nothing, and returns false, once the round is over. Branches may call it at once.
    [MethodImpl(KeepFrame)]
    public bool Step()
    {
        if (Interlocked.Decrement(ref leftInRound) < 0)
            return false;
        double amount = isFirst ? ForFirst() : ForSecond();
        lock (gate)
            Measured += amount;
        return true;
    }

    // The rest of the round, after a pause in which the caller gets to its `await`.
    public void Finish()
    {
        Thread.Sleep(1);
        while (Step()) { }
    }

    [MethodImpl(KeepFrame)]
    double ForFirst() => Do();

    [MethodImpl(KeepFrame)]
    double ForSecond() => Do();

    double Do() => work switch
    {
        Work.Cpu => Spin(),
        Work.Wall => Sleep(),
        Work.Alloc => Allocate(1000, keep: false),
        Work.Live => Allocate(250, keep: true),
        Work.Lock => Contend(),
        _ => Throw(),
    };

    [DllImport("libc")]
    static extern unsafe int clock_gettime(int clock, long* time);

    static unsafe double ThreadTime()
    {
        long* time = stackalloc long[2];
        _ = clock_gettime(3, time);
        return time[0] * 1e3 + time[1] / 1e6;
    }

    static double Since(long start) => (Stopwatch.GetTimestamp() - start) * 1e3 / Stopwatch.Frequency;

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    static double Spin()
    {
        double start = ThreadTime(), now;
        ulong x = 1;
        do
        {
            for (int i = 0; i < 50_000; i++)
                x = x * 6364136223846793005 + 1;
        }
        while ((now = ThreadTime()) < start + 1 || x == 0);
        return now - start;
    }

    static double Sleep()
    {
        long start = Stopwatch.GetTimestamp();
        Thread.Sleep(2);
        return Since(start);
    }

    static double Allocate(int count, bool keep)
    {
        long start = GC.GetAllocatedBytesForCurrentThread();
        var arrays = new byte[count][];
        for (int i = 0; i < count; i++)
            sink = arrays[i] = new byte[1000];
        long bytes = GC.GetAllocatedBytesForCurrentThread() - start;
        if (keep)
        {
            lock (kept)
                kept.AddRange(arrays);
        }
        return bytes;
    }

    static double Contend()
    {
        object contended = new();
        bool isHeld = false;
        new Thread(() =>
        {
            lock (contended)
            {
                Volatile.Write(ref isHeld, true);
                Thread.Sleep(3);
            }
        }).UnsafeStart();
        while (!Volatile.Read(ref isHeld))
            Thread.Yield();
        long start = Stopwatch.GetTimestamp();
        lock (contended)
            return Since(start);
    }

    static double Throw()
    {
        try { throw new FormatException(); }
        catch (FormatException) { return 1; }
    }
}
