// Has the profiler rewrite and revert methods that are in use, and prints their results each time.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

static class Subjects
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Plain() => 1;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Generic<T>() => 2;

    public static int Inlined() => 3;

    // The profiler adds 4 to this one at first JIT.
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Twice(bool fail)
    {
        if (fail)
            throw new InvalidOperationException();
        return 0;
    }
}

static unsafe class Program
{
    static volatile bool done;

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    static int Inliner() => Subjects.Inlined();

    static void Main()
    {
        IntPtr profiler = NativeLibrary.Load(Environment.GetEnvironmentVariable("CORECLR_PROFILER_PATH"));
        var request = (delegate* unmanaged<int, int>)NativeLibrary.GetExport(profiler, "request");
        var busy = new Thread(() =>
        {
            while (!done)
            {
                if (Subjects.Plain() is not (1 or 101 or 201))
                    Environment.Exit(3);
                Thread.Yield();
            }
        });
        Show("start", 0);
        busy.Start();
        Show("add 100", request(100));
        Show("add 200", request(200));
        Show("revert", request(0));
        Show("malformed", request(-1));
        Show("add 100 again", request(100));
        Show("revert again", request(0));
        done = true;
        busy.Join();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Show(string step, int status)
    {
        int line = 0;
        try
        {
            Subjects.Twice(true);
        }
        catch (InvalidOperationException e)
        {
            line = new StackTrace(e, true).GetFrame(0).GetFileLineNumber();
        }
        Console.WriteLine($"{step}|{status:x}|{Subjects.Plain()} {Subjects.Generic<int>()} {Subjects.Generic<string>()} {Inliner()} {Subjects.Twice(false)}|{line}");
    }
}
