// Save and Send are given the results of inlined calls. Flush is called by an inlined method.
using System;
using System.Runtime.CompilerServices;

namespace InlinedArgument;

internal readonly struct Handle
{
    public readonly ulong Value;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Handle(ulong value)
    {
        Program.Count++;
        Value = value;
    }
}

internal static class Program
{
    public static volatile int Count;

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    private static ulong Save(ulong x, ulong name)
    {
        x += name;
        for (int i = 0; i < 20000; i++)
            x = x * x | 1;
        return x;
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    private static ulong Send(ulong x, Handle handle)
    {
        x += handle.Value;
        for (int i = 0; i < 20000; i++)
            x = x * x | 1;
        return x;
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    private static void Flush()
    {
        for (int i = 0; i < 20000; i++)
            Count++;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static ulong Next(ulong x) => x + 1;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static ulong Name(ulong x)
    {
        Count++;
        return x;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Finish()
    {
        Count++;
        Flush();
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    private static ulong Round(ulong x)
    {
        x = Save(Next(x), Name(x));
        Finish();
        x = Send(Next(x), new Handle(x));
        Count++;
        return x;
    }

    private static void Main()
    {
        ulong x = 3;
        for (int i = 0; i < 2000; i++)
            x = Round(x);
        Console.WriteLine($"done {x}");
    }
}
