// Parks threads in known methods, and has the `stacks` test profiler walk them.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

internal static unsafe class Program
{
    private static readonly CountdownEvent Ready = new(3);
    private static long spins;

    private static void Main()
    {
        Start(Spin);
        Start(() => Descend(500));
        Start(() => Descend(70_000));
        Ready.Wait();

        nint library = NativeLibrary.Load(Environment.GetEnvironmentVariable("CORECLR_PROFILER_PATH"));
        fixed (long* counter = &spins)
            ((delegate* unmanaged<long*, void>)NativeLibrary.GetExport(library, "walk_threads"))(counter);
        Console.WriteLine("still running");
    }

    private static void Start(ThreadStart work) => new Thread(work, 64 << 20) { IsBackground = true }.Start();

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Spin()
    {
        Ready.Signal();
        while (true)
        {
            Volatile.Write(ref spins, spins + 1);
            // Wine cannot interrupt a loop that makes no call, whether or not it is profiled.
            if (OperatingSystem.IsWindows())
                Thread.Yield();
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization)]
    private static void Descend(int depth)
    {
        if (depth > 1)
            Descend(depth - 1);
        Ready.Signal();
        Thread.Sleep(Timeout.Infinite);
    }
}
