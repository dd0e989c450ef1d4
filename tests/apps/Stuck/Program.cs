// Gets stuck in the ways that its arguments name, prints "ready", and then obeys lines of input.
// A comment that starts with @ marks a line that the tests expect to be named.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;

static class Program
{
    static readonly List<Thread> blocked = new();

    static void Main(string[] arguments)
    {
        foreach (string scene in arguments)
        {
            string[] words = scene.Split('=');
            int count = words.Length > 1 ? int.Parse(words[1]) : 0;
            Action start = words[0] switch
            {
                "locks" => Locks.Start,
                "deadlock" => Locks.Monitors,
#if NET9_0_OR_GREATER
                "newlocks" => Locks.NewLocks,
#endif
                "async" => () => Chains.Start(count),
                "context" => Chains.BlockOwnContext,
                "web" => Web.Start,
                "starve" => Busy.Starve,
                "block" => Busy.BlockInFourWays,
                "compute" => Busy.Compute,
                "contend" => Busy.Contend,
                "spin" => Busy.Spin,
                "throw" => Busy.Throw,
                "unload" => Busy.Unload,
                "calls" => Calls.Start,
                "sandbox" => () => Calls.EnterSandbox(count),
                "hidden" => Calls.HideFromProc,
                "chain" => Calls.ChainFaultHandler,
                "go" => Calls.RunGoroutines,
                "threads" => () => Locks.StartMany(count),
                "heap" => () => Chains.FillHeap(count),
                _ => throw new ArgumentException(scene),
            };
            start();
        }
        AwaitBlocked();
        Console.WriteLine("ready");
        while (ReadOrder() is string line)
        {
            if (line == "freeze")
                Calls.Freeze();
            if (line == "loader")
                Calls.HoldLoader();
            if (line == "collect")
            {
                GC.Collect();
                Console.WriteLine("collected");
            }
            if (line == "collections")
                Console.WriteLine($"collections {GC.CollectionCount(0)}");
            if (line == "queued")
                Console.WriteLine($"queued {ThreadPool.PendingWorkItemCount}");
            if (line == "calls")
                Console.WriteLine(Calls.Report());
        }
        Environment.Exit(0);
    }

    // Apart from the loop: the JIT of .NET 9 copies a loop's condition, and gives the copy no line.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static string? ReadOrder() => Console.ReadLine()?.Trim(); // @input

    public static Thread Start(string name, Action body)
    {
        var thread = new Thread(() => body(), 256 * 1024) { Name = name, IsBackground = true };
        thread.Start();
        return thread;
    }

    /// Starts a thread that will wait for good.
    public static Thread Block(string name, Action body)
    {
        Thread thread = Start(name, body);
        blocked.Add(thread);
        return thread;
    }

    // Until all have been seen to wait several times in a row, as they also do on their way.
    public static void AwaitBlocked()
    {
        for (int times = 0; times < 5; Thread.Sleep(20))
            times = blocked.All(it => it.ThreadState.HasFlag(ThreadState.WaitSleepJoin)) ? times + 1 : 0;
    }
}
