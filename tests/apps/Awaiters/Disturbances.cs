using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using System.Threading;
using System.Threading.Tasks;

namespace Awaiters;

// What makes the heap hard to read: objects that move, classes that vanish, and many tasks.
static class Disturbances
{
    static readonly TaskCompletionSource never = new();

    public static void Collect() => Repeat(() => GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true));

    public static void CollectInBackground()
    {
        // The runtime collects a small heap in the foreground, whatever it is asked.
        object[] ballast = [.. Enumerable.Range(0, 200_000).Select(_ => new byte[32])];
        Repeat(() =>
        {
            GC.Collect(2, GCCollectionMode.Forced, blocking: false);
            GC.KeepAlive(ballast);
        });
    }

    // The garbage between collections gives the newer objects somewhere to move to.
    static void Repeat(Action collect) => new Thread(() =>
    {
        for (; ; Thread.Sleep(2))
        {
            for (int i = 0; i < 100; i++)
                GC.KeepAlive(new byte[100]);
            collect();
        }
    })
    { IsBackground = true, Name = "collector" }.Start();

    public static void LeavePending(int count)
    {
        for (int i = 0; i < count; i++)
            _ = Pend();
    }

    static async Task Pend() => await never.Task;

    // Returns how many of the copies are gone.
    public static int Unload(int count)
    {
        var copies = new List<WeakReference>();
        for (int i = 0; i < count; i++)
        {
            copies.Add(RunCopy());
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        return copies.Count(copy => !copy.IsAlive);
    }

    // Not Pooled: its cache of boxes would keep the copy loaded.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference RunCopy()
    {
        var context = new AssemblyLoadContext(null, isCollectible: true);
        Type program = context.LoadFromAssemblyPath(typeof(Program).Assembly.Location).GetType(typeof(Program).FullName!)!;
        foreach (string shape in new[] { nameof(Shapes.Plain), nameof(Shapes.Generic), nameof(Shapes.Iterator) })
            program.GetMethod(nameof(Program.Measure))!.Invoke(null, [shape, 12]);
        context.Unload();
        return new WeakReference(context, trackResurrection: true);
    }
}
