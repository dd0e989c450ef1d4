using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading;

namespace Recorded;

// Programs whose native code manages stacks, signals, descriptors or sandboxes: see tests/native.
static class Host
{
    [DllImport("signals", EntryPoint = "signals_run_small_thread")] public static extern void SmallNativeThread();
    [DllImport("signals", EntryPoint = "signals_run_fibers")] public static extern int Fibers();
    [DllImport("signals", EntryPoint = "signals_take_all")] public static extern void TakeAllSignals();
    [DllImport("signals", EntryPoint = "signals_wait_for_any")] public static extern void WaitForAnySignal();
    [DllImport("signals", EntryPoint = "signals_wait_on_native_thread")] public static extern void WaitOnNativeThread();
    [DllImport("signals", EntryPoint = "signals_caught")] public static extern int SignalsCaught();
    [DllImport("signals", EntryPoint = "signals_hash_fault_actions")] public static extern int FaultActions();
    [DllImport("signals", EntryPoint = "signals_chain_fault_handler")] public static extern void ChainFaultHandler();
    [DllImport("signals", EntryPoint = "signals_cancel_and_set_group")] public static extern int CancelAndSetGroup();
    [DllImport("signals", EntryPoint = "signals_fill_queue")] public static extern int FillSignalQueue();
    [DllImport("daemon", EntryPoint = "daemon_enter_sandbox")] public static extern int Sandbox(int onAllThreads);
    [DllImport("daemon", EntryPoint = "daemon_take_descriptors")] public static extern int TakeDescriptors();
    [DllImport("daemon", EntryPoint = "daemon_count_intact")] public static extern int IntactDescriptors();
    [DllImport("ticks", EntryPoint = "ticks_alternate")] public static extern int AlternateWithTicks(int time);
    [DllImport("ticks", EntryPoint = "ticks_avoid")] public static extern void AvoidTicks(int time, int bursts);
    [DllImport("goroutines", EntryPoint = "Goroutines")] public static extern int Goroutines();
    [DllImport("signals")] static extern void signals_spin_near_limit();

    public static void ManagedThreadNearLimit() => Work.OnThreads(1, "deep", _ => signals_spin_near_limit());

    public static void FaultAndSpinNearLimit() => Work.OnThreads(1, "deep", _ =>
    {
        try { Hazards.Length(null); } catch (NullReferenceException) { }
        signals_spin_near_limit();
    });

    // Takes half a second over the last 64 KB of its stack.
    public static void OverflowSlowly()
    {
        var thread = new Thread(() => Descend(), 256 * 1024);
        thread.Start();
        thread.Join();
    }

    static int Descend()
    {
        Span<byte> frame = stackalloc byte[64];
        if (!System.Runtime.CompilerServices.RuntimeHelpers.TryEnsureSufficientExecutionStack())
            Native.hazards_spin(1000);
        return Descend() + frame[0];
    }

    public static void SpinOnThreads(int count, int time) => Work.OnThreads(count, "later", _ => Work.SpinLater(time));

    // The threads have their clocks by the time of the sandbox, but have not had a sample.
    public static void SandboxBeforeWork(int onAllThreads)
    {
        using var ready = new Barrier(4);
        Work.OnThreads(4, "early", i =>
        {
            ready.SignalAndWait();
            if (i == 0 || onAllThreads == 0)
                _ = Sandbox(onAllThreads);
            ready.SignalAndWait();
            Work.SpinLater(100);
            if (i == 0)
                _ = Fibers();
        });
    }

    // The threads work and then stay.
    public static void WorkAndPark(int count, int time, int inKernel)
    {
        using var worked = new CountdownEvent(count);
        for (int i = 0; i < count; i++)
        {
            new Thread(() =>
            {
                if (inKernel != 0)
                    Native.hazards_read_zeroes(time * 1000);
                else
                    Work.SpinLater(time);
                worked.Signal();
                Thread.Sleep(Timeout.Infinite);
            })
            { IsBackground = true }.Start();
        }
        worked.Wait();
    }

    public static int Descriptors() => Native.Descriptors;

    // Two threads hand a turn back and forth. Returns how many perf clocks were open at their end,
    // less those that were open before.
    public static int HandOver(int time)
    {
        static int PerfClocks() => Directory.GetFileSystemEntries("/proc/self/fd")
            .Count(link => new FileInfo(link).LinkTarget == "anon_inode:[perf_event]");

        int before = PerfClocks(), after = 0;
        using AutoResetEvent ping = new(false), pong = new(false);
        bool going = true;
        Work.OnThreads(2, "partner", i =>
        {
            for (double end = Native.ThreadTime + time; i == 0 && Native.ThreadTime < end;)
                WaitHandle.SignalAndWait(ping, pong);
            while (i == 1 && ping.WaitOne() && Volatile.Read(ref going))
                pong.Set();
            if (i == 1)
                return;
            after = PerfClocks();
            Volatile.Write(ref going, false);
            ping.Set();
        });
        return after - before;
    }

    public static void LongName(int letters) =>
        Work.OnThreads(1, new string('a', letters) + new string('é', 100), _ => Work.SpinLater(100));

    public static int NullReferences(int count)
    {
        int caught = 0;
        Work.OnThreads(1, "a thread that takes faults", _ =>
        {
            for (int i = 0; i < count; i++)
                try { Hazards.Length(null); } catch (NullReferenceException) { caught++; }
            Work.SpinLater(200);
        });
        return caught;
    }

    public static void HandleCtrlC() => Console.CancelKeyPress += (_, e) => e.Cancel = true;

    public static void Send(int signal)
    {
        _ = Native.raise(signal);
        Thread.Sleep(100);
    }
}
