// Threads, exceptions, calls to and from native code, and events.
using System;
using System.Diagnostics.Tracing;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;
using static System.Runtime.CompilerServices.MethodImplOptions;
using static Api.Probe;

namespace Api;

static class Threads
{
    [DllImport("libc")]
    static extern int gettid();

    [MethodImpl(NoInlining)]
    static void Inner()
    {
        Publish("os_thread", gettid());
        Step("on_worker");
        StepOnNativeThread("beside_worker");
        Step("enumerators");
    }

    [MethodImpl(NoInlining)]
    static void Outer() => Inner();

    public static void Run()
    {
        Describe(typeof(Threads));
        using var done = new ManualResetEventSlim();
        Thread[] idle = Enumerable.Range(0, 70).Select(_ => new Thread(() => done.Wait())).ToArray();
        Array.ForEach(idle, thread => thread.Start());
        var worker = new Thread(Outer) { Name = Long("Worker") };
        worker.Start();
        worker.Join();
        done.Set();
        Array.ForEach(idle, thread => thread.Join());
    }
}

static class Exceptions
{
    [MethodImpl(NoInlining)]
    static void Thrower(Exception exception) => throw exception;

    [MethodImpl(NoInlining)]
    static void Middle(Exception exception)
    {
        try
        {
            Thrower(exception);
        }
        finally
        {
            Publish("finally", 0);
        }
    }

    static bool Filter()
    {
        Publish("filter", 0);
        return true;
    }

    public static void Run()
    {
        var exception = new FormatException();
        PublishObject("exception", exception);
        try
        {
            Middle(exception);
        }
        catch (FormatException) when (Filter())
        {
            Publish("catch", 0);
        }

        // One that the processor raises, and one that the runtime itself catches.
        Swallow(() => ((Sample)null).Number++);
        Swallow(() => RuntimeHelpers.RunClassConstructor(typeof(Broken).TypeHandle));
    }

    public static void Swallow(Action action)
    {
        try
        {
            action();
        }
        catch (SystemException)
        {
        }
    }

    static class Broken
    {
        static Broken() => Thrower(new FormatException());
    }
}

static unsafe class Interop
{
    [DllImport("libc")]
    static extern void qsort(int* items, nuint count, nuint size, delegate* unmanaged<int*, int*, int> compare);

    [UnmanagedCallersOnly]
    static int Compare(int* left, int* right) => *left - *right;

    public static void Run()
    {
        int* items = stackalloc int[] { 2, 1 };
        qsort(items, 2, sizeof(int), &Compare);
        if (OperatingSystem.IsWindows())
            Marshal.GetIUnknownForObject(new Sample());
    }
}

[EventSource(Name = "Api-Late")]
class LateEvents : EventSource
{
    [Event(5)]
    public void Number(int value) => WriteEvent(5, value);
}

[EventSource(Name = "Api-Program")]
class Events : EventSource
{
    [Event(5)]
    public void Number(int value) => WriteEvent(5, value);

    [NonEvent]
    public static void Run()
    {
        Step("start_session");
        using var source = new Events();
        source.Number(12345);
        using var late = new LateEvents();
        late.Number(1);
        StepOnNativeThread("stop_session");
    }
}
