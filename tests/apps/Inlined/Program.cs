// Spends its time 70/30 in two inlined methods that do the same work for each step.
// With "wait", it says "ready" and starts when it reads a line.
using System;
using System.Runtime.CompilerServices;

namespace Inlined;

internal static class Program
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static ulong Heavy(ulong x, int steps)
    {
        for (int i = 0; i < steps; i++)
        {
            x = x * x | 1;
            x = ((((x * x | 1) * x | 1) * x | 1) * x | 1) * x | 1; // hottest
        }
        return x;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static ulong Light(ulong x, int steps)
    {
        for (int i = 0; i < steps; i++)
        {
            x = x * x | 1;
            x = ((((x * x | 1) * x | 1) * x | 1) * x | 1) * x | 1;
        }
        return x;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static ulong Middle(ulong x, int steps)
    {
        ulong result = Light(x, steps);
        return result;
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    private static ulong Round(ulong x, int scale)
    {
        x = Heavy(x, 7 * scale); // calls Heavy
        x = Middle(x, 3 * scale); // calls Middle
        return x;
    }

    private static void Main(string[] args)
    {
        ulong x = Round(3, 1);
        if (args is ["wait"])
        {
            Console.WriteLine("ready");
            Console.ReadLine();
        }
        for (int i = 0; i < 1500; i++)
            x = Round(x, 4000 + (i * 7919 % 2000));
        Console.WriteLine($"done {x}");
    }
}
