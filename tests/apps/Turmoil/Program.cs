// Makes and frees, on many threads at once, all that a profiler may hold an id or an address of:
// assemblies, dynamic methods, generic code and threads. Prints a line for each assembly unloaded
// by the first thread, and returns 7 at the end of its input, with all of that still going on.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using System.Threading;

namespace Turmoil;

public static class Program
{
    private static readonly object Shared = new();
    private static int rounds;

    private static int Main()
    {
        Repeat(() =>
        {
            RunPlugin();
            Console.WriteLine($"round {++rounds}");
        });
        Repeat(RunPlugin);
        Repeat(RunExpression);
        Repeat(() =>
        {
            var thread = new Thread(Plugin.Run) { Name = "brief", IsBackground = true };
            thread.Start();
            thread.Join();
        });
        Repeat(() =>
        {
            GC.Collect();
            Thread.Sleep(5);
        });
        Console.In.ReadToEnd();
        return 7;
    }

    private static void Repeat(Action work) => new Thread(() =>
    {
        while (true)
            work();
    })
    { IsBackground = true }.Start();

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
                code(i);
        }
    }
}

public static class Plugin
{
    private readonly record struct Item(int Key, byte[] Bytes);

    public static void Run()
    {
        List<Item> items = [.. Enumerable.Range(0, 300).Select(i => new Item(-i, new byte[500]))];
        items.Sort((a, b) => a.Key - b.Key);
        try
        {
            LengthOf(null!);
        }
        catch (NullReferenceException)
        {
            items.Clear();
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static int LengthOf(Item[] items) => items.Length;
}
