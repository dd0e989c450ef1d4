using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

namespace Events;

// One thread's waits, timed from both sides, because the runtime does not report the spinning that
// comes first. Prints as the time for which the thread was seen blocked, and the time of its calls.
sealed class Wait
{
    volatile Thread? waiter;
    string statusFile = "";
    double blocked, called;

    internal void Make(Action call)
    {
        statusFile = $"/proc/{new FileInfo("/proc/thread-self").LinkTarget}/stat";
        waiter = Thread.CurrentThread;
        called += Waits.Time(call);
        waiter = null;
    }

    // For the thread that will end the wait.
    internal void Prolong(Action delay)
    {
        while (!IsBlocked())
            Thread.Sleep(1);
        blocked += Waits.Time(delay);
    }

    // The runtime alone says so of a thread that yields as it spins, too.
    bool IsBlocked() => waiter?.ThreadState.HasFlag(System.Threading.ThreadState.WaitSleepJoin) == true
        && File.ReadAllText(statusFile).Contains(") S ", StringComparison.Ordinal);

    public override string ToString() => $"{blocked} {called}";
}

// Results are in milliseconds, by the program's own stopwatch.
static class Waits
{
    const MethodImplOptions NoInlining = MethodImplOptions.NoInlining;

    static long sink;

    [DllImport("libc")]
    static extern int poll(IntPtr descriptors, nuint count, int milliseconds);

    internal static double Time(Action action)
    {
        long start = Stopwatch.GetTimestamp();
        action();
        return (Stopwatch.GetTimestamp() - start) * 1e3 / Stopwatch.Frequency;
    }

    static string Contend(int rounds, Action<Action> hold, Action enter)
    {
        Wait wait = new();
        using var turn = new Barrier(2);
        Thread waiter = Program.Start("waiter", () =>
        {
            for (int i = 0; i < rounds; i++)
            {
                turn.SignalAndWait();
                wait.Make(enter);
                turn.SignalAndWait();
            }
        });
        Program.Together("holder", () =>
        {
            for (int i = 0; i < rounds; i++)
            {
                hold(() =>
                {
                    turn.SignalAndWait();
                    wait.Prolong(() => Thread.Sleep(250));
                });
                turn.SignalAndWait();
            }
        });
        waiter.Join();
        return $"{wait}";
    }

    [MethodImpl(NoInlining)]
    static void EnterMonitor(object gate)
    {
        lock (gate) { }
    }

    public static string OnMonitor(int rounds)
    {
        object gate = new();
        return Contend(rounds, work => { lock (gate) work(); }, () => EnterMonitor(gate));
    }

#if NET9_0_OR_GREATER
    [MethodImpl(NoInlining)]
    static void EnterLock(Lock gate)
    {
        lock (gate) { }
    }

    public static string OnLock(int rounds)
    {
        Lock gate = new();
        return Contend(rounds, work => { lock (gate) work(); }, () => EnterLock(gate));
    }

    [MethodImpl(NoInlining)]
    static void TryLock(Lock gate) => _ = gate.TryEnter(300) || true;

    [MethodImpl(NoInlining)]
    static void BeInterrupted(WaitHandle handle)
    {
        try { _ = handle.WaitOne(); }
        catch (ThreadInterruptedException) { }
    }

    // Waits that the runtime reports no end of, on a thread that then sleeps forever.
    public static string GiveUp()
    {
        Lock gate = new();
        gate.Enter();
        using var never = new ManualResetEvent(false);
        double tried = 0, blocked = 0;
        Wait interrupted = new();
        bool isDone = false;
        Thread quitter = Program.Start("quitter", () =>
        {
            tried = Time(() => TryLock(gate));
            blocked = Time(() => BlockOnHandle(never));
            interrupted.Make(() => BeInterrupted(never));
            Volatile.Write(ref isDone, true);
            Nap(Timeout.Infinite);
        });
        interrupted.Prolong(() => Thread.Sleep(300));
        quitter.Interrupt();
        SpinWait.SpinUntil(() => Volatile.Read(ref isDone));
        return $"{tried} {blocked} {interrupted}";
    }
#endif

    [MethodImpl(NoInlining)]
    static void BlockOnTask(Task task) => task.Wait();

    [MethodImpl(NoInlining)]
    static void BlockOnHandle(WaitHandle handle) => _ = handle.WaitOne(300) || true;

    public static string OnHandles()
    {
        using var never = new ManualResetEvent(false);
        Wait onTask = new();
        _ = Task.Delay(1); // starts the timer's thread, which then idles as the pool's gate does
        Task task = Task.Run(() => onTask.Prolong(() => Thread.Sleep(500)));
        onTask.Make(() => BlockOnTask(task));
        return $"{onTask} {Time(() => BlockOnHandle(never))}";
    }

    // Leaves a thread waiting forever.
    public static void Deadlock()
    {
        object gate = new();
        Monitor.Enter(gate);
        Thread stuck = Program.Start("stuck", () => EnterMonitor(gate));
        while (!stuck.ThreadState.HasFlag(System.Threading.ThreadState.WaitSleepJoin))
            Thread.Sleep(1);
        Thread.Sleep(300);
    }

    // Returns the longest that it was held up.
    [MethodImpl(NoInlining)]
    static long Compute(int milliseconds)
    {
        var watch = Stopwatch.StartNew();
        long stall = 0;
        for (long now = 0; now < milliseconds;)
        {
            for (int i = 0; i < 100_000; i++)
                sink += i ^ sink;
            long before = now;
            now = watch.ElapsedMilliseconds;
            stall = Math.Max(stall, now - before);
        }
        return stall;
    }

    [MethodImpl(NoInlining)]
    static int Nap(int milliseconds)
    {
        Thread.Sleep(milliseconds);
        return 0;
    }

    [MethodImpl(NoInlining)]
    static int Poll(int milliseconds) => poll(IntPtr.Zero, 0, milliseconds) == 0 ? 0 : 1;

    [MethodImpl(NoInlining)]
    static void ReadSilence(Socket socket) => socket.Receive(new byte[1], SocketFlags.None, out _);

    // Four threads spend the time on one job each. Returns how long the poll, the read and the whole
    // took, the longest that the computation was held up, and whether the poll was interrupted.
    public static string Spend(int milliseconds)
    {
        using var server = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
        using var client = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
        server.Bind(new IPEndPoint(IPAddress.Loopback, 0));
        server.Listen();
        client.Connect(server.LocalEndPoint!);
        client.ReceiveTimeout = milliseconds;
        double polled = 0, read = 0;
        long stall = 0;
        int interrupted = 0;
        double whole = Time(() => Program.Together("spender",
            () => stall = Compute(milliseconds),
            () => Nap(milliseconds),
            () => polled = Time(() => interrupted = Poll(milliseconds)),
            () => read = Time(() => ReadSilence(client))));
        return $"{polled} {read} {whole} {stall} {interrupted}";
    }

    [MethodImpl(NoInlining)]
    static int TakeTurns(int rounds)
    {
        int interrupted = 0;
        for (int i = 0; i < rounds; i++)
        {
            _ = Compute(1);
            interrupted += Poll(2);
        }
        return interrupted;
    }

    // A thread that only works and waits by turns, with no retry of an interrupted wait. Returns how
    // long that took, how much of it the thread was asleep, how long the whole took, how many
    // polls were interrupted, and the thread's CPU time.
    public static string Alternate(int rounds)
    {
        double turns = 0, asleep = 0, onCpu = 0;
        int interrupted = 0;
        double whole = Time(() => Program.Together("alternator", () =>
        {
            double before = SchedulerTimes().Sum();
            turns = Time(() => interrupted = TakeTurns(rounds));
            asleep = turns - (SchedulerTimes().Sum() - before);
            onCpu = SchedulerTimes()[0];
        }));
        return $"{turns} {asleep} {whole} {interrupted} {onCpu}";
    }

    // This thread's time on a CPU and in the queue for one, by the scheduler's count.
    static double[] SchedulerTimes() =>
        File.ReadAllText("/proc/thread-self/schedstat").Split(' ').Take(2)
            .Select(it => long.Parse(it) / 1e6).ToArray();

    public static void Pause(int milliseconds) => Thread.Sleep(milliseconds);

    public static void Park(int threads)
    {
        foreach (int i in Enumerable.Range(0, threads))
            Program.Start($"parked {i}", () => Nap(Timeout.Infinite));
    }
}
