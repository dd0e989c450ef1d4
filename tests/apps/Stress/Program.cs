// Makes and frees, on many threads at once, all that a profiler may hold an id or an address of:
// assemblies, dynamic methods, generic code and threads. Prints a line for each assembly unloaded
// by the first thread, and returns 7 at the end of its input, with all of that still going on.
// A wrong result ends it with an exception.
//
// With the argument `native`, libraries and threads that the runtime does not know come and go too.
// With `gentle`, each job sleeps between its rounds.
// With `keep`, it first allocates arrays that live to the end.
// Each line of input is answered with their bytes, those in use in malloc's heap, and each job's
// rounds.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Runtime;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
using System.Threading;

namespace Stress;

public static class Program
{
    private static readonly object Shared = new();
    private static readonly Dictionary<string, StrongBox<long>> Jobs = [];
    private static readonly byte[][] Kept = new byte[32][];
    private static int rounds;
    private static bool isGentle;

    private static int Main(string[] arguments)
    {
        isGentle = arguments.Contains("gentle");
        long kept = arguments.Contains("keep") ? KeepArrays() : 0;
        Repeat("announced", () =>
        {
            RunPlugin();
            Console.WriteLine($"round {++rounds}");
        });
        Repeat("assemblies", RunPlugin);
        Repeat("expressions", RunExpression);
        Repeat("threads", () =>
        {
            var thread = new Thread(RunBriefly) { Name = "brief", IsBackground = true };
            thread.Start();
            thread.Join();
        });
        Repeat("collections", () =>
        {
            GC.Collect();
            Thread.Sleep(5);
        });
        if (arguments.Contains("native"))
            Repeat("libraries", Native.Run);

        while (Console.ReadLine() != null)
        {
            string jobs = string.Join(' ', Jobs.Select(it => $"{it.Key}={it.Value.Value}"));
            int server = GCSettings.IsServerGC ? 1 : 0;
            Console.WriteLine($"state server={server} kept={kept} heap={Native.hazards_heap_in_use()} {jobs}");
        }
        return 7;
    }

    // Returns the bytes that it allocated. Each array is large enough to be sampled almost surely.
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static long KeepArrays()
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < Kept.Length; i++)
            Kept[i] = new byte[1 << 20];
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    private static void Repeat(string name, Action work)
    {
        StrongBox<long> done = Jobs[name] = new();
        new Thread(() =>
        {
            for (; ; done.Value++)
            {
                work();
                if (isGentle)
                    Thread.Sleep(30);
            }
        })
        { IsBackground = true }.Start();
    }

    internal static void Check(bool isRight)
    {
        if (!isRight)
            throw new InvalidOperationException("a wrong result");
    }

    private static void RunBriefly()
    {
        Plugin.Run();
        if (Monitor.TryEnter(Shared, 1))
            Monitor.Exit(Shared);
    }

    // Two assemblies go together, one of them precompiled.
    private static void RunPlugin()
    {
        var context = new AssemblyLoadContext(null, isCollectible: true);
        context.LoadFromAssemblyPath(typeof(Enumerable).Assembly.Location);
        context.LoadFromAssemblyPath(typeof(Program).Assembly.Location)
            .GetType(typeof(Plugin).FullName!)!.GetMethod(nameof(Plugin.Run))!.Invoke(null, null);
        context.Unload();
    }

    private static void RunExpression()
    {
        Expression<Func<int, int>> square = x => x * x;
        Func<int, int> code = square.Compile();
        lock (Shared)
        {
            for (int i = 0; i < 100_000; i++)
                Check(code(i) == i * i);
        }
    }
}

// tests/native/hazards.cpp, found by LD_LIBRARY_PATH.
internal static class Native
{
    [DllImport("hazards")] internal static extern int hazards_heap_in_use();
    [DllImport("hazards")] private static extern int hazards_load_and_free(byte[] path);
    [DllImport("hazards")] private static extern int hazards_throw_and_catch();
    [DllImport("hazards")] private static extern void hazards_run_thread(int microseconds, int blockSignals);

    internal static void Run()
    {
        Program.Check(hazards_load_and_free("libplugin.so\0"u8.ToArray()) == 10_000);
        Program.Check(hazards_throw_and_catch() == 1);
        hazards_run_thread(200, 0);
    }
}

public static class Plugin
{
    private readonly record struct Item(int Key, byte[] Bytes);

    public static void Run()
    {
        List<Item> items = [.. Enumerable.Range(0, 300).Select(i => new Item(-i, new byte[500]))];
        items.Sort((a, b) => a.Key - b.Key);
        Program.Check(items[0].Key == -299);
        try
        {
            LengthOf(null!);
        }
        catch (NullReferenceException)
        {
            items.Clear();
        }
        try
        {
            Divide(1, items.Count);
        }
        catch (DivideByZeroException)
        {
            return;
        }
        Program.Check(false);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static int Divide(int a, int b) => a / b;

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static int LengthOf(Item[] items) => items.Length;
}
