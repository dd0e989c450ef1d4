// Runs code of every shape that the JIT makes, between two signals that tell the stepper profiler
// to take a stack at each instruction. The argument is how often to run it beforehand.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Shapes;

internal interface IShape
{
    int Area();
}

internal class Square : IShape
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public virtual int Area() => 4;
}

internal sealed class Cube : Square
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public override int Area() => 24;
}

internal readonly struct Dot : IShape
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public int Area() => 0;
}

internal static unsafe class Program
{
    private const MethodImplOptions NoInlining = MethodImplOptions.NoInlining;
    private const int StartStepping = 10;
    private const int StopStepping = 12;

    private static readonly IShape[] All = [new Square(), new Cube(), new Dot()];
    private static readonly Func<int, int> Static = Leaf;
    private static readonly Func<int, int> Emitted = Emit();
    private static readonly object[] Cells = new object[1];
    private static object? kept;
    private static int sum;

    [DllImport("libc", EntryPoint = "raise")]
    private static extern int Raise(int signal);

    [DllImport("libc", EntryPoint = "qsort")]
    private static extern void Sort(
        int* items, nuint count, nuint size, delegate* unmanaged<int*, int*, int> compare);

    private static void Main(string[] args)
    {
        int rounds = int.Parse(args[0], null);
        for (int i = 0; i < rounds; i++)
        {
            Everything();
            if (i % 40 == 39)
                Thread.Sleep(20); // lets the next tier be compiled
        }
        sum += Raise(StartStepping);
        Everything();
        sum += Raise(StopStepping);
        sum += Replaced(200_000);
        sum += Raise(StopStepping);
    }

    [MethodImpl(NoInlining)]
    private static void Everything()
    {
        sum += Frameless(1) + TailCall(2) + LargeFrame(3) + Allocating(40) + Switching(sum & 3);
        sum += Dispatching() + Static(1) + Emitted(2) + Sorting() + Library() + Catching();
        kept = Cells[0] = new Square();
    }

    [MethodImpl(NoInlining)]
    private static int Leaf(int x) => x + 1;

    [MethodImpl(NoInlining)]
    private static int Frameless(int x) => Leaf(x) + 1;

    [MethodImpl(NoInlining)]
    private static int TailCall(int x) => Frameless(Leaf(x) + Leaf(x));

    [MethodImpl(NoInlining)]
    [SkipLocalsInit]
    private static int LargeFrame(int x)
    {
        Unsafe.SkipInit(out Large large);
        large.Items[x] = x;
        return Leaf(large.Items[x]) + 1;
    }

    [MethodImpl(NoInlining)]
    private static int Allocating(int count)
    {
        int* items = stackalloc int[count];
        return Leaf(items[count - 1]) + 1;
    }

    [MethodImpl(NoInlining)]
    private static int Switching(int x) => x switch
    {
        0 => Leaf(5) + 1,
        1 => Leaf(7) * 3,
        2 => Leaf(9) ^ 5,
        3 => Leaf(2) - 7,
        _ => 0,
    };

    [MethodImpl(NoInlining)]
    private static int Dispatching()
    {
        int total = 0;
        foreach (IShape shape in All)
            total += shape.Area() + (shape is Square square ? square.Area() : 0);
        return total;
    }

    [UnmanagedCallersOnly]
    private static int Compare(int* a, int* b) => Leaf(*a) - *b - 1;

    [MethodImpl(NoInlining)]
    private static int Sorting()
    {
        int* items = stackalloc int[] { 3, 1, 2 };
        Sort(items, 3, sizeof(int), &Compare);
        return items[0];
    }

    [MethodImpl(NoInlining)]
    private static int Library()
    {
        var lengths = new Dictionary<string, int>();
        foreach (string word in "b a c".Split(' ').OrderBy(word => word, StringComparer.Ordinal))
            lengths[$"{word}{sum:x}"] = word.Length;
        return lengths.Count;
    }

    [MethodImpl(NoInlining)]
    private static void Throwing() => throw new InvalidOperationException();

    [MethodImpl(NoInlining)]
    private static int Catching()
    {
        try
        {
            try
            {
                Throwing();
            }
            finally
            {
                sum += InFinally();
            }
        }
        catch (InvalidOperationException) when (InFilter())
        {
            return InCatch();
        }
        return 0;
    }

    [MethodImpl(NoInlining)]
    private static int InFinally() => 1;

    [MethodImpl(NoInlining)]
    private static bool InFilter() => true;

    [MethodImpl(NoInlining)]
    private static int InCatch() => 1;

    // By its last turns, the loop has moved to code made by on-stack replacement.
    [MethodImpl(NoInlining)]
    private static int Replaced(int turns)
    {
        int total = 0;
        for (int i = 0; i < turns; i++)
            total += i == turns - 3 ? Raise(StartStepping) : Leaf(i);
        return total;
    }

    private static Func<int, int> Emit()
    {
        var method = new DynamicMethod("Emitted", typeof(int), [typeof(int)], typeof(Program));
        ILGenerator il = method.GetILGenerator();
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Call, Static.Method);
        il.Emit(OpCodes.Neg);
        il.Emit(OpCodes.Ret);
        return method.CreateDelegate<Func<int, int>>();
    }

    private struct Large
    {
        public fixed int Items[20_000];
    }
}
