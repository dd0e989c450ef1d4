// Takes commands, one a line, that change what the counters measure. After each line it prints its
// own measurements as JSON.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

static class Counted
{
    const int Megabyte = 1 << 20;
    static readonly List<object> held = new();
    static readonly List<byte[]> arrays = new();
    static readonly List<IntPtr> blocks = new();
    static readonly ManualResetEventSlim never = new();
    static object? sink;

    static void Main()
    {
        for (string? line = ""; line != null; line = Console.ReadLine())
        {
            foreach (string command in line.Split(';', StringSplitOptions.RemoveEmptyEntries))
            {
                string[] words = command.Trim().Split(' ');
                Run(words[0], words.Length > 1 ? int.Parse(words[1]) : 0);
            }
            Report();
        }
    }

    static void Run(string command, int count)
    {
        switch (command)
        {
            case "starve": Starve(count); break;
            case "block": Block(count); break;
            case "threads": Repeat(count, StartThread); break;
            case "open": Repeat(count, () => held.Add(File.OpenHandle("/dev/null"))); break;
            case "map": Repeat(count, Map); break;
            case "managed": Repeat(count * 16, () => arrays.Add(Filled(Megabyte / 16))); break;
            case "large": Repeat(count, () => arrays.Add(Filled(Megabyte))); break;
            case "untouched": arrays.Add(GC.AllocateUninitializedArray<byte>(count * Megabyte)); break;
            case "garbage": Repeat(count * 1024, () => sink = new byte[1000]); break;
            case "drop": arrays.Clear(); break;
            case "collect": GC.Collect(count); break;
            case "young": Repeat(count, () => GC.Collect(0)); break;
            case "background": GC.Collect(2, GCCollectionMode.Forced, blocking: false); break;
#if NET7_0_OR_GREATER
            case "decommit": GC.Collect(2, GCCollectionMode.Aggressive, true, true); break;
#endif
            case "native": Repeat(count, AllocateNative); break;
            case "sleep": Thread.Sleep(count); break;
            case "deep": Repeat(count, () => SpinBelow(1000)); break;
            default: throw new ArgumentException(command);
        }
    }

    static void Repeat(int count, Action action)
    {
        for (int i = 0; i < count; i++)
            action();
    }

    [DllImport("libc")]
    static extern long clock();

    // For a millisecond of CPU time, under a new stack each time.
    static long SpinBelow(int frames)
    {
        if (frames > 0)
            return (Random.Shared.Next(2) == 0 ? SpinBelow(frames - 1) : Detour(frames - 1)) * 3 % 7;
        for (long end = clock() + 1000; clock() < end;)
            Thread.SpinWait(1000);
        return 1;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long Detour(int frames) => SpinBelow(frames - 1) * 5 % 7;

    static void StartThread() => new Thread(() => never.Wait()) { IsBackground = true }.Start();

    static byte[] Filled(int size)
    {
        var array = new byte[size];
        Array.Fill(array, (byte)1);
        return array;
    }

    static unsafe void AllocateNative()
    {
        blocks.Add(Marshal.AllocHGlobal(Megabyte));
        new Span<byte>((void*)blocks[^1], Megabyte).Fill(1);
    }

    [DllImport("libc")]
    static extern IntPtr mmap(IntPtr address, nint size, int access, int flags, int file, nint offset);

    // Neighbours differ in their access, so that the kernel does not join them.
    static void Map() => held.Add(mmap(IntPtr.Zero, 4096, held.Count % 2 == 0 ? 1 : 3, 0x22, -1, 0));

    static void Block(int workers)
    {
        ThreadPool.SetMinThreads(workers, 1);
        var started = new CountdownEvent(workers);
        Repeat(workers, () => ThreadPool.QueueUserWorkItem(_ => { started.Signal(); never.Wait(); }));
        started.Wait();
    }

    // Blocks all of the pool's threads, then adds `count` items to each kind of queue.
    static void Starve(int count)
    {
        const int Workers = 3;
        if (!ThreadPool.SetMinThreads(Workers, 1) || !ThreadPool.SetMaxThreads(Workers, 100))
            throw new InvalidOperationException("the pool's limits were refused");
        var started = new Barrier(Workers);
        var queued = new CountdownEvent(Workers);
        void Queue(bool isLocal) => ThreadPool.QueueUserWorkItem(_ => { }, 0, isLocal);
        Repeat(Workers, () => ThreadPool.QueueUserWorkItem(_ =>
        {
            started.SignalAndWait();
            Repeat(count, () => Queue(isLocal: true));
            Repeat(count, () => Queue(isLocal: false)); // to an assignable queue, above 32 CPUs
            queued.Signal();
            never.Wait();
        }));
        queued.Wait();
        Repeat(count, () => Queue(isLocal: false));
        MethodInfo? urgently = typeof(ThreadPool).GetMethod(
            "UnsafeQueueHighPriorityWorkItemInternal", BindingFlags.NonPublic | BindingFlags.Static);
        Repeat(count, () => urgently?.Invoke(null, [new Nothing()]));
    }

    sealed class Nothing : IThreadPoolWorkItem
    {
        public void Execute() { }
    }

    static void Report()
    {
        ThreadPool.GetMaxThreads(out int most, out _);
        ThreadPool.GetAvailableThreads(out int available, out _);
        var figures = new Dictionary<string, long>
        {
            ["gen0"] = GC.CollectionCount(0) - GC.CollectionCount(1),
            ["gen1"] = GC.CollectionCount(1) - GC.CollectionCount(2),
            ["gen2"] = GC.CollectionCount(2),
#if NET7_0_OR_GREATER
            ["pause"] = GC.GetTotalPauseDuration().Ticks * 100,
#endif
            ["heap_size"] = GC.GetGCMemoryInfo().HeapSizeBytes,
            ["pool_threads"] = ThreadPool.ThreadCount,
            ["pool_busy"] = most - available,
            ["pool_queue"] = ThreadPool.PendingWorkItemCount,
        };
        Console.WriteLine("{" + string.Join(", ", figures.Select(it => $"\"{it.Key}\": {it.Value}")) + "}");
    }
}
