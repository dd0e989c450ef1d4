using System;
using System.Diagnostics;
using System.Net;
using System.Net.Sockets;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading;

namespace Recorded;

// Programs that samplers have been known to kill, hang or starve.
static class Hazards
{
    static volatile bool churning;
    static Thread? churner;

    [MethodImpl(MethodImplOptions.NoInlining)]
    internal static int Length(string? text) => text!.Length;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Divide(int a, int b) => a / b;

    // The threads then spin one at a time: the kernel's tick can keep missing threads that compete
    // for a core, and what a thread runs after its last tick is in no sample of the timer's.
    public static int Faults(int time)
    {
        int caught = 0;
        using var faulted = new Barrier(4);
        object turn = new();
        Work.OnThreads(4, "a thread that takes faults", _ =>
        {
            for (double end = Native.ThreadTime + time; Native.ThreadTime < end;)
            {
                try { Divide(1, 0); } catch (DivideByZeroException) { }
                try { Length(null); } catch (NullReferenceException) { Interlocked.Increment(ref caught); }
            }
            faulted.SignalAndWait();
            lock (turn)
                Work.SpinLater(100);
        });
        return caught;
    }

    // The most descriptors and timers seen on the way.
    public static string ShortThreads(int count)
    {
        int finished = 0, descriptors = 0, timers = 0;
        for (int i = 0; i < count / 4; i++)
        {
            Work.OnThreads(4, "short", _ =>
            {
                Native.hazards_churn_heap(1000);
                Interlocked.Increment(ref finished);
            });
            if (i % 100 == 0)
            {
                descriptors = Math.Max(descriptors, Native.Descriptors);
                timers = Math.Max(timers, Native.Timers);
            }
        }
        return $"{finished} {descriptors} {timers}";
    }

    // The least that any of the three did in a step, which is so much of the process's CPU time.
    public static long LoaderThreadsAndThrows(int steps, int step)
    {
        byte[] plugin = Encoding.UTF8.GetBytes("libplugin.so\0");
        Func<int>[] jobs =
        {
            () => Native.hazards_load_and_free(plugin),
            () => { Work.OnThreads(1, "brief", _ => Native.hazards_churn_heap(100)); return 1; },
            Native.hazards_throw_and_catch,
        };
        long[] done = new long[jobs.Length];
        long least = long.MaxValue;
        bool going = true;
        Work.OnThreads(jobs.Length + 1, "job", i =>
        {
            while (i < jobs.Length && Volatile.Read(ref going))
                Interlocked.Add(ref done[i], Math.Sign(jobs[i]()));
            for (int n = 0; i == jobs.Length && n < steps; n++)
            {
                for (double end = Native.ProcessTime + step; Native.ProcessTime < end;)
                    Thread.Sleep(10);
                for (int job = 0; job < jobs.Length; job++)
                    least = Math.Min(least, Interlocked.Exchange(ref done[job], 0));
            }
            Volatile.Write(ref going, false);
        });
        return least;
    }

    // How many native waits failed, and the wall time of the two long waits.
    public static string Waits(int time)
    {
        int failed = 0;
        long polled = 0, read = 0;
        using var server = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
        using var client = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
        server.Bind(new IPEndPoint(IPAddress.Loopback, 0));
        server.Listen();
        client.Connect(server.LocalEndPoint!);
        client.ReceiveTimeout = time;

        Work.OnThreads(3, "waiter", i =>
        {
            Work.Spin(20);
            var watch = Stopwatch.StartNew();
            if (i == 0)
            {
                Interlocked.Add(ref failed, Math.Sign(Native.hazards_poll(time)));
                polled = watch.ElapsedMilliseconds;
            }
            else if (i == 1)
            {
                try { client.Receive(new byte[1]); }
                catch (SocketException e) when (e.SocketErrorCode == SocketError.TimedOut) { read = watch.ElapsedMilliseconds; }
            }
            // A clock that fires on the way into a wait would break it, so go into many.
            for (double end = Native.ThreadTime + 300; i == 2 && Native.ThreadTime < end;)
                Interlocked.Add(ref failed, Math.Sign(Native.hazards_poll(0)));
        });
        return $"{failed} {polled} {read}";
    }

    public static void StartChurn()
    {
        churning = true;
        churner = new Thread(() =>
        {
            while (churning)
            {
                Work.OnThreads(2, "churned", _ => Work.Spin(5));
                Thread.Sleep(10);
            }
        });
        churner.Start();
    }

    public static void StopChurn()
    {
        churning = false;
        churner!.Join();
    }

    // The runtime frees what it holds for a thread that has ended only after a second collection.
    public static int HeapInUse()
    {
        for (int i = 0; i < 3; i++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        return Native.hazards_heap_in_use();
    }
}
