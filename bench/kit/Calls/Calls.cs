// Prints a line, then for each line of input times a batch of calls: `native` ones to libc, which
// are two transitions each, or `managed` ones, which are entered and left.
using System;
using System.Diagnostics;
using System.Globalization;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static class Calls
{
    [DllImport("libc", EntryPoint = "abs")]
    static extern int Native(int n);

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    static int Managed(int n) => n + 1;

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    static void CallNative(int count)
    {
        for (int n = 0; n < count; n++)
            _ = Native(n);
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    static void CallManaged(int count)
    {
        for (int n = 0; n < count; n++)
            _ = Managed(n);
    }

    static void Main()
    {
        Console.WriteLine("Hello, World!");
        while (Console.ReadLine()?.Split() is [string kind, string number])
        {
            int count = int.Parse(number, CultureInfo.InvariantCulture);
            Action<int> batch = kind == "native" ? CallNative : CallManaged;
            long start = Stopwatch.GetTimestamp();
            batch(count);
            double nanoseconds = Stopwatch.GetElapsedTime(start).TotalNanoseconds;
            Console.WriteLine(FormattableString.Invariant($"each {nanoseconds / count}"));
        }
    }
}
