using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Events;

// Programs that hang, thrash or exit slowly, which is when a profiler gets attached.
static class Problems
{
    const MethodImplOptions NoInlining = MethodImplOptions.NoInlining;

    static readonly List<Action> methods = [];
    static readonly object monitor = new(), pulsed = new(), brief = new();
    static readonly ManualResetEvent handle = new(false);
    static readonly TaskCompletionSource source = new();
    static Thread[] stuck = [];
    static Node? nodes;

    // Collects back to back, and says when that begins.
    public static void Thrash(int objects, int milliseconds)
    {
        for (int i = 0; i < objects; i++)
            nodes = new Node(nodes);
        Console.WriteLine("thrashing");
        for (long end = Environment.TickCount64 + milliseconds; Environment.TickCount64 < end;)
            GC.Collect();
    }

    [MethodImpl(NoInlining)]
    static void StuckOnMonitor()
    {
        lock (monitor) { }
    }

    [MethodImpl(NoInlining)]
    static void StuckOnPulse()
    {
        lock (pulsed)
            _ = Monitor.Wait(pulsed);
    }

    [MethodImpl(NoInlining)]
    static void StuckOnTask() => source.Task.Wait();

    [MethodImpl(NoInlining)]
    static void StuckOnHandle() => _ = handle.WaitOne() || true;

    [MethodImpl(NoInlining)]
    static void StuckOnAny() => _ = WaitHandle.WaitAny([handle]) + 1;

#if NET9_0_OR_GREATER
    static readonly Lock gate = new();

    [MethodImpl(NoInlining)]
    static void StuckOnLock()
    {
        lock (gate) { }
    }
#endif

    // Its stack still holds the remains of a wait for a monitor, which others now wait for.
    [MethodImpl(NoInlining)]
    static void SleepAfterWaiting()
    {
        _ = Monitor.TryEnter(monitor, 20);
        Thread.Sleep(Timeout.Infinite);
    }

    // Leaves a thread in each kind of wait, until Unstick.
    public static void Stick()
    {
        Monitor.Enter(monitor);
        List<ThreadStart> waits = [StuckOnMonitor, StuckOnPulse, StuckOnTask, StuckOnHandle, StuckOnAny];
#if NET9_0_OR_GREATER
        gate.Enter();
        waits.Add(StuckOnLock);
#endif
        Thread.CurrentThread.Name ??= "hog";
        stuck = [.. waits.Select(wait => Program.Start("stuck", wait))];
        Thread sleeper = Program.Start("sleeper", SleepAfterWaiting);
        while (!stuck.Append(sleeper).All(it => it.ThreadState.HasFlag(ThreadState.WaitSleepJoin)))
            Thread.Sleep(1);
        Thread.Sleep(100);
    }

    public static void Unstick()
    {
        Monitor.Exit(monitor);
#if NET9_0_OR_GREATER
        gate.Exit();
#endif
        lock (pulsed)
            Monitor.Pulse(pulsed);
        source.SetResult();
        _ = handle.Set();
        Array.ForEach(stuck, thread => thread.Join());
    }

    [MethodImpl(NoInlining)]
    static void WaitIntoExit()
    {
        lock (brief) { }
        Thread.Sleep(Timeout.Infinite);
    }

    // Its ProcessExit handler ends one wait, begins others, and collects.
    public static void ExitSlowly(int milliseconds)
    {
        using ManualResetEventSlim held = new();
        ManualResetEventSlim exiting = new();
        Program.Start("holder", () =>
        {
            lock (brief)
            {
                held.Set();
                exiting.Wait();
            }
        });
        held.Wait();
        Program.Start("waiter", WaitIntoExit);
        AppDomain.CurrentDomain.ProcessExit += (_, _) =>
        {
            exiting.Set();
            Stick();
            for (int i = 0; i < 5; i++)
                GC.Collect();
            Thread.Sleep(milliseconds);
        };
    }

    // Each has a long name, for the profiler to write.
    public static int ThrowFromNewMethods(int count)
    {
        for (int i = 0; i < count; i++)
        {
            DynamicMethod method = new($"{methods.Count}".PadRight(250, 'x'), null, null);
            method.GetILGenerator().ThrowException(typeof(InvalidOperationException));
            methods.Add(method.CreateDelegate<Action>());
            try { methods[^1](); }
            catch (InvalidOperationException) { }
        }
        return count;
    }
}
