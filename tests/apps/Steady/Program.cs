// For bench/overhead.py: parks as many threads as its argument says, then does the same work, 30
// frames deep, for each line that it reads, and prints how many seconds that took.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Steady;

static class Program
{
    static ulong sink;

    static void Main(string[] args)
    {
        for (int i = 0; i < int.Parse(args[0]); i++)
            new Thread(() => Thread.Sleep(Timeout.Infinite)) { IsBackground = true }.Start();
        while (Console.ReadLine() != null)
        {
            long start = Stopwatch.GetTimestamp();
            sink += Descend(30);
            Console.WriteLine($"took {(Stopwatch.GetTimestamp() - start) / (double)Stopwatch.Frequency}");
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static ulong Descend(int depth) => depth > 0 ? Descend(depth - 1) + 1 : Mix();

    // One chain of dependent steps, so that its speed does not hang on where its code lands.
    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    static ulong Mix()
    {
        ulong x = sink;
        for (int i = 0; i < 60_000_000; i++)
            x = (x ^ (x >> 29)) * 0xBF58476D1CE4E5B9 + 1;
        return x;
    }
}
