// Spends CPU time in stacks of known shape. Arguments: the scenario, and the milliseconds of CPU
// time to spend. With a third, it warms up, prints "ready", and waits for a line before and after.
using System;
using System.Linq.Expressions;
using System.Numerics;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Stacks;

internal interface IStep
{
    long Take(long x);
}

internal sealed class Up : IStep
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public long Take(long x) => x + 3;
}

internal sealed class Down : IStep
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public long Take(long x) => x - 1;
}

internal static unsafe class Program
{
    private const MethodImplOptions NoInlining = MethodImplOptions.NoInlining;
    private const MethodImplOptions Optimised = NoInlining | MethodImplOptions.AggressiveOptimization;
    private const int ThreadClock = 3;

    private static readonly IStep[] Steps = [new Up(), new Down()];
    private static readonly Func<long, long> Delegated = ViaDelegate;
    private static readonly Func<long, long> Emitted = Emit("EmittedLoop");
    private static readonly Func<long, long> Compiled = Compile();
    private static long sink;

    [DllImport("libc", EntryPoint = "clock_gettime")]
    private static extern int GetTime(int clock, long* time);

    [DllImport("libc", EntryPoint = "qsort")]
    private static extern void Sort(
        int* items, nuint count, nuint size, delegate* unmanaged<int*, int*, int> compare);

    private static long CpuMicroseconds()
    {
        long* time = stackalloc long[2];
        return GetTime(ThreadClock, time) == 0 ? time[0] * 1_000_000 + time[1] / 1000 : 0;
    }

    private static void Main(string[] args)
    {
        if (args[0] == "exiting")
        {
            AppDomain.CurrentDomain.ProcessExit += (_, _) => AtExit(int.Parse(args[1], null));
            return;
        }
        if (args.Length > 2)
        {
            Run(args[0], 400);
            Console.WriteLine("ready");
            Console.ReadLine();
        }
        Run(args[0], int.Parse(args[1], null));
        Console.WriteLine("done");
        if (args.Length > 2)
            Console.ReadLine();
    }

    // All that this calls is compiled after the runtime has ended its EventPipe sessions.
    [MethodImpl(NoInlining)]
    private static void AtExit(int milliseconds)
    {
        Func<long, long> emitted = Emit("ExitLoop");
        for (long end = CpuMicroseconds() + milliseconds * 1000L; CpuMicroseconds() < end;)
            sink += emitted(3_000_000) + Depth50(2);
    }

    [MethodImpl(NoInlining)]
    private static void Run(string scenario, int milliseconds)
    {
        for (long end = CpuMicroseconds() + milliseconds * 1000L; CpuMicroseconds() < end;)
        {
            sink += scenario switch
            {
                "depths" => Depth50(49) + Depth500(499) + Depth5000(4999),
                "dynamic" => CallEmitted() + CallCompiled(),
                "calls" => Calls(),
                "split" => Split(),
                "interleaved" => Interleaved(),
                "library" => Library(),
                "faults" => Faults(),
                _ => throw new ArgumentException(scenario),
            };
        }
    }

    [MethodImpl(Optimised)]
    private static long Spin()
    {
        long x = sink;
        for (int i = 0; i < 2_000_000; i++)
            x = x * x + i;
        return x;
    }

    [MethodImpl(NoInlining)]
    private static long Depth50(int left) => (left == 0 ? Spin() : Depth50(left - 1)) ^ left;

    [MethodImpl(NoInlining)]
    private static long Depth500(int left) => (left == 0 ? Spin() : Depth500(left - 1)) ^ left;

    [MethodImpl(NoInlining)]
    private static long Depth5000(int left) => (left == 0 ? Spin() : Depth5000(left - 1)) ^ left;

    [MethodImpl(NoInlining)]
    private static long CallEmitted() => Emitted(1_000_000) + 1;

    [MethodImpl(NoInlining)]
    private static long CallCompiled() => Compiled(1_000_000) + 1;

    private static Func<long, long> Emit(string name)
    {
        var method = new DynamicMethod(name, typeof(long), [typeof(long)]);
        ILGenerator il = method.GetILGenerator();
        Label top = il.DefineLabel();
        il.MarkLabel(top);
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ldc_I8, 1L);
        il.Emit(OpCodes.Sub);
        il.Emit(OpCodes.Dup);
        il.Emit(OpCodes.Starg_S, (byte)0);
        il.Emit(OpCodes.Brtrue, top);
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ret);
        return method.CreateDelegate<Func<long, long>>();
    }

    private static Func<long, long> Compile()
    {
        ParameterExpression left = Expression.Parameter(typeof(long));
        LabelTarget end = Expression.Label(typeof(long));
        Expression isDone =
            Expression.Equal(Expression.PreDecrementAssign(left), Expression.Constant(0L));
        Expression loop =
            Expression.Loop(Expression.IfThen(isDone, Expression.Break(end, left)), end);
        return Expression.Lambda<Func<long, long>>(loop, "CompiledLoop", [left]).Compile();
    }

    [MethodImpl(NoInlining)]
    private static long Calls()
    {
        long x = 0;
        int* items = stackalloc int[2];
        for (int i = 0; i < 20_000; i++)
        {
            x = Tiny(Delegated(Steps[i & 1].Take(x)));
            if (i % 8 == 0)
                Sort(items, 2, sizeof(int), &CalledBack);
        }
        return x;
    }

    [MethodImpl(NoInlining)]
    private static long Tiny(long x) => x + 1;

    [MethodImpl(NoInlining)]
    private static long ViaDelegate(long x) => x ^ 5;

    [UnmanagedCallersOnly]
    private static int CalledBack(int* a, int* b) => (int)UnderCallback(*a) - *b;

    [MethodImpl(NoInlining)]
    private static long UnderCallback(long x) => x * 3;

    // Three callers take their turns, and print the CPU time that each took.
    [MethodImpl(NoInlining)]
    private static long Split()
    {
        long start = CpuMicroseconds();
        long x = Sixty(start + 900_000);
        long first = CpuMicroseconds();
        x += Thirty(first + 450_000);
        long second = CpuMicroseconds();
        x += Ten(second + 150_000);
        Console.WriteLine($"split {first - start} {second - first} {CpuMicroseconds() - second}");
        return x;
    }

    [MethodImpl(NoInlining)]
    private static long Sixty(long end)
    {
        double x = 1;
        while (CpuMicroseconds() < end)
            for (int i = 0; i < 50_000; i++)
                x = LeafA(x);
        return (long)x;
    }

    [MethodImpl(NoInlining)]
    private static long Thirty(long end)
    {
        double x = 1;
        while (CpuMicroseconds() < end)
            for (int i = 0; i < 50_000; i++)
                x = Frameless(x);
        return (long)x;
    }

    [MethodImpl(NoInlining)]
    private static long Ten(long end)
    {
        double x = 1;
        while (CpuMicroseconds() < end)
            for (int i = 0; i < 50_000; i++)
                x = Math.Sqrt(x + 7);
        return (long)x;
    }

    [MethodImpl(Optimised)]
    private static double Frameless(double x) => LeafB(x) + 1;

    // Two leaves of the same cost, called two to one in one loop.
    [MethodImpl(Optimised)]
    private static long Interleaved()
    {
        double x = 1;
        for (int i = 0; i < 50_000; i++)
            x = LeafA(LeafB(LeafA(x)));
        return (long)x;
    }

    // Slow instructions that wait for each other, so that the calls around them cost next to nothing.
    [MethodImpl(Optimised)]
    private static double LeafA(double x) => Math.Sqrt(Math.Sqrt(Math.Sqrt(x + 3) + 5) + 7);

    [MethodImpl(Optimised)]
    private static double LeafB(double x) => Math.Sqrt(Math.Sqrt(Math.Sqrt(x + 2) + 4) + 6);

    [MethodImpl(NoInlining)]
    private static long Library() => BigInteger.Pow(3, 5000).ToString(null, null).Length;

    [MethodImpl(NoInlining)]
    private static long Faults()
    {
        try
        {
            return Dereference(null) + 1;
        }
        catch (NullReferenceException)
        {
            return 1;
        }
    }

    [MethodImpl(Optimised)]
    private static int Dereference(int[]? items) => items!.Length;
}
