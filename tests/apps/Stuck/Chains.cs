// Async methods that stay suspended, in known numbers.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

static class Chains
{
    static readonly SemaphoreSlim never = new(0);
    static readonly List<object> kept = new();

    static async Task Inner()
    {
        await Task.CompletedTask;
        await never.WaitAsync(); // @inner
    }

    static async Task Outer() => await Inner(); // @outer

    // Only its timer keeps it alive: WhenAll does not refer to its tasks.
    static async Task Branch() => await Task.Delay(TimeSpan.FromDays(1)); // @branch

    static async Task All() => await Task.WhenAll(Branch(), Branch(), Branch()); // @all

    [AsyncMethodBuilder(typeof(PoolingAsyncValueTaskMethodBuilder))]
    static async ValueTask Pooled() => await never.WaitAsync(); // @pooled

    static async Task AwaitPooled() => await Pooled();

    static async Task Finish(Task signal) => await signal; // @finished

    // Collections leave copies of the older ones behind.
    public static void Start(int count)
    {
        var signal = new TaskCompletionSource();
        for (int i = 0; i < count; i++)
        {
            kept.Add(Outer());
            _ = Finish(signal.Task);
            if (i % (count / 4) == 0)
                GC.Collect(i % 3, GCCollectionMode.Forced, true, true);
        }
        signal.SetResult();
        for (int i = 0; i < 7; i++)
        {
            kept.Add(All());
            kept.Add(AwaitPooled());
        }
    }

    // As on a UI thread, what is posted runs only once the thread is free.
    class OneThread : SynchronizationContext
    {
        public override void Post(SendOrPostCallback callback, object? state) => kept.Add(state!);
    }

    static async Task Resume() => await Task.Delay(1); // @resume

    public static void BlockOwnContext() =>
        Program.Block(
            "context",
            () =>
            {
                SynchronizationContext.SetSynchronizationContext(new OneThread());
                Resume().Wait(); // @context
            }
        );

    public static void FillHeap(int megabytes)
    {
        for (int i = 0; i < megabytes * 1024; i++)
            kept.Add(new object[126]);
    }
}
