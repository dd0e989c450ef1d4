// Spends its time 70/30 in two inlined methods that are each one expression, and so have no
// statements of their own. Around them are the calls that make .NET 8 lose its inline tree's links.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Expressions;

internal static class Program
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static ulong Heavy(ulong x) =>
        x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * // body
        x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static ulong Light<T>(ulong x) =>
        x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static ulong Middle(ulong x) => Light<int>(x);

    // The JIT starts to inline this, and gives up.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static unsafe ulong Refused(int size)
    {
        byte* bytes = stackalloc byte[size];
        return bytes[0];
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    private static ulong Round(ulong x, int steps, List<int> sizes)
    {
        for (int i = 0; i < steps; i++)
            x = Heavy(x); // calls Heavy
        for (int i = 0; i < steps; i++)
            x = Middle(x); // calls Middle
        x += Refused(sizes[0]);
        return x + (ulong)sizes.Count;
    }

    private static void Main()
    {
        ulong x = 3;
        for (int i = 0; i < 5000; i++)
            x = Round(x, 3000 + (i * 7919 % 2000), [8]);
        Console.WriteLine($"done {x}");
    }
}
