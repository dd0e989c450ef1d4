// Work for the GC, to run beside the waits.
using System;
using System.Threading;
using System.Threading.Tasks;

static class Pressure
{
    static readonly object[] kept = new object[4096];

    static Task Repeat(Action<int> step) =>
        Waits.OnThread(() =>
        {
            for (int i = 0; Program.GoesOn; i++)
                step(i);
        });

    static void Allocate(int kilobytes)
    {
        for (int i = 0; i < kilobytes; i++)
            kept[Random.Shared.Next(kept.Length)] = new byte[1000];
    }

    // Compacts each generation in turn.
    public static Task Collect() =>
        Repeat(i =>
        {
            Thread.Sleep(15);
            Allocate(50);
            GC.Collect(i % 3, GCCollectionMode.Forced, blocking: true, compacting: true);
        });

    public static Task Background() =>
        Repeat(_ =>
        {
            Thread.Sleep(15);
            Allocate(50);
            GC.Collect(2, GCCollectionMode.Forced, blocking: false);
        });

    public static Task Incessant() =>
        Repeat(_ =>
        {
            GC.Collect(1);
            Thread.Sleep(2);
        });

    // Allocates more than the agent can search.
    public static Task Garbage() =>
        Repeat(_ =>
        {
            Allocate(4000);
            Thread.Sleep(1);
        });
}
