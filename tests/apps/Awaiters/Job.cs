using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Reflection.Emit;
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
    None, // none that is measured or judged: the same as Cpu, but not under ForFirst or ForSecond
}

// The work of one caller. It is done under a frame such as In_Plain, and then ForFirst or ForSecond,
// so that each sample itself says which awaiters are the right ones.
public sealed class Job(Work work, string shape, bool isFirst, int steps)
{
    const int StepsInRound = 25;
    const MethodImplOptions KeepFrame = MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization;

    static readonly List<byte[]> kept = [];
    static object? sink;

    readonly object gate = new();
    readonly Func<Func<double>, double> inShape = MakeFrame($"In_{shape}");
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
        if (work == Work.None)
            return Spin() > 0;
        double amount = inShape(isFirst ? ForFirst : ForSecond);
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

    // A method of that name which calls its argument, and not as a tail call.
    static Func<Func<double>, double> MakeFrame(string name)
    {
        var method = new DynamicMethod(name, typeof(double), [typeof(Func<double>)]);
        ILGenerator il = method.GetILGenerator();
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Callvirt, typeof(Func<double>).GetMethod("Invoke")!);
        il.Emit(OpCodes.Ldc_R8, 0.0);
        il.Emit(OpCodes.Add);
        il.Emit(OpCodes.Ret);
        return method.CreateDelegate<Func<Func<double>, double>>();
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
