using System;
using System.Diagnostics;
using System.Reflection.Emit;
using System.Threading;

namespace Recorded;

// Ways for a program to end, and a child process.
static class Termination
{
    // Leaves threads compiling and running fresh code, for Main to return under.
    public static void KeepCompiling()
    {
        using var underWay = new CountdownEvent(2);
        for (int i = 0; i < underWay.InitialCount; i++)
            new Thread(() => Compile(underWay)) { IsBackground = true }.Start();
        underWay.Wait();
    }

    static void Compile(CountdownEvent underWay)
    {
        for (int n = 0; ; n++)
        {
            var method = new DynamicMethod($"Fresh{n}", typeof(int), Type.EmptyTypes);
            ILGenerator il = method.GetILGenerator();
            il.Emit(OpCodes.Ldc_I4, n);
            il.Emit(OpCodes.Ret);
            method.CreateDelegate<Func<int>>()();
            if (n == 100)
                underWay.Signal();
        }
    }

    public static void Pause(int milliseconds) => Thread.Sleep(milliseconds);

    public static void Throw() => throw new InvalidOperationException("nobody catches this");

    public static void FailFast() => Environment.FailFast("failing fast");

    public static void Overflow() => Work.SpinDeep(int.MaxValue, 0);

    public static void Raise(int signal)
    {
        _ = Native.raise(signal);
        Thread.Sleep(Timeout.Infinite);
    }

    // The id of a child process that has run SpinLater.
    public static int Child(int time)
    {
        using Process child = Process.Start(Environment.ProcessPath!, new[] { typeof(Termination).Assembly.Location, $"SpinLater:{time}" });
        child.WaitForExit();
        return child.Id;
    }
}
