using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Channels;
using System.Threading.Tasks;

namespace Awaiters;

// Each public method awaits a round of the job in its own way. Helpers begin with a delay, since
// nothing awaits a method until its caller has got to the `await`. Nothing that the job does belongs
// under a method whose name starts with Stranger.
static class Shapes
{
    public static async Task Plain(Job job)
    {
        await Task.Yield();
        await Helper(job); // awaits in Plain
        await Task.Yield();
    }

    static async Task Helper(Job job)
    {
        await Task.Delay(1);
        while (job.Step())
            await Task.Yield();
    }

    // The helper never suspends, so its caller is on the thread's stack.
    public static async Task Synchronous(Job job)
    {
        await Task.Delay(1);
        await SynchronousHelper(job); // awaits in Synchronous
    }

    static async Task SynchronousHelper(Job job)
    {
        while (job.Step())
            await Task.CompletedTask;
    }

    // The helper is resumed by the method that it awaited, on top of that method's frames.
    public static async Task AfterCallee(Job job)
    {
        await AfterCalleeHelper(job); // awaits in AfterCallee
    }

    static async Task AfterCalleeHelper(Job job)
    {
        await Task.Delay(1);
        while (job.Step())
            await StrangerCallee();
    }

    static async Task StrangerCallee() => await Task.Yield();

    public static async Task Value(Job job)
    {
        await ValueHelper(job); // awaits in Value
    }

    static async ValueTask<int> ValueHelper(Job job)
    {
        await Task.Delay(1);
        while (job.Step())
            await Task.Yield();
        return 1;
    }

    public static async Task Pooled(Job job)
    {
        await PooledMiddle(job); // awaits in Pooled
    }

    [AsyncMethodBuilder(typeof(PoolingAsyncValueTaskMethodBuilder))]
    static async ValueTask PooledMiddle(Job job) => await PooledHelper(job);

    [AsyncMethodBuilder(typeof(PoolingAsyncValueTaskMethodBuilder<>))]
    static async ValueTask<int> PooledHelper(Job job)
    {
        await Task.Delay(1);
        while (job.Step())
            await Task.Yield();
        return 1;
    }

    public static async Task ValueAsTask(Job job)
    {
        await PooledHelper(job).AsTask(); // awaits in ValueAsTask
    }

    public static async Task Configured(Job job)
    {
        await ConfiguredHelper(job).ConfigureAwait(false); // awaits in Configured
    }

    static async Task ConfiguredHelper(Job job)
    {
        await Task.Delay(1).ConfigureAwait(false);
        while (job.Step())
            await StrangerCallee().ConfigureAwait(false);
    }

    public static async Task WhenAll(Job job)
    {
        await Task.WhenAll(Helper(job), Helper(job), Helper(job)); // awaits in WhenAll
    }

    public static async Task WhenAllResults(Job job)
    {
        await Task.WhenAll(ValueHelper(job).AsTask(), ValueHelper(job).AsTask()); // awaits in WhenAllResults
    }

    static Task Never() => new TaskCompletionSource().Task;

    public static async Task WhenAny(Job job)
    {
        await Task.WhenAny(Never(), Helper(job)); // awaits in WhenAny
    }

    // The runtime has one class for two tasks, and another for more.
    public static async Task WhenAnyOfMany(Job job)
    {
        await Task.WhenAny(Never(), Helper(job), Never()); // awaits in WhenAnyOfMany
    }

    public static async Task Run(Job job)
    {
        await Task.Run(() => job.Finish()); // awaits in Run
    }

    public static async Task RunAsync(Job job)
    {
        await Task.Run(async () => await Helper(job)); // awaits in RunAsync
    }

    // The lambda works before its first suspension, when it has no task of its own yet.
    public static async Task RunAsyncAtOnce(Job job)
    {
        await Task.Run(async () => { job.Finish(); await Task.Yield(); }); // awaits in RunAsyncAtOnce
    }

    public static async Task Iterator(Job job)
    {
        await foreach (int _ in IteratorHelper(job)) { } // awaits in Iterator
    }

    static async IAsyncEnumerable<int> IteratorHelper(Job job)
    {
        await Task.Delay(1);
        for (int i = 1; job.Step(); i++)
        {
            if (i % 10 == 0)
            {
                yield return i;
                await Task.Delay(1);
            }
            await Task.Yield();
        }
    }

    public static async Task ForEach(Job job)
    {
        await Parallel.ForEachAsync(new int[3], async (_, _) => await Helper(job)); // awaits in ForEach
    }

    // The body never suspends.
    public static async Task ForEachAtOnce(Job job)
    {
        await Parallel.ForEachAsync(new int[3], (_, _) => { job.Finish(); return default; }); // awaits in ForEachAtOnce
    }

    public static async Task Channels(Job job)
    {
        await ChannelHelper(job, inline: false); // awaits in Channels
    }

    public static async Task ChannelsInline(Job job)
    {
        await ChannelHelper(job, inline: true); // awaits in ChannelsInline
    }

    static async Task ChannelHelper(Job job, bool inline)
    {
        var channel = Channel.CreateUnbounded<int>(new() { AllowSynchronousContinuations = inline });
        _ = StrangerAwaiter(() => channel.Writer.TryWrite(1));
        await channel.Reader.ReadAsync();
        while (job.Step()) { }
    }

    public static async Task ChannelsReadAll(Job job)
    {
        await ReadAllHelper(job); // awaits in ChannelsReadAll
    }

    static async Task ReadAllHelper(Job job)
    {
        var channel = Channel.CreateBounded<int>(1);
        _ = StrangerAwaiter(() => channel.Writer.TryWrite(1));
        await foreach (int _ in channel.Reader.ReadAllAsync())
        {
            while (job.Step()) { }
            break;
        }
    }

    static async Task StrangerAwaiter(Action resume) => await StrangerResumer(resume);

    static async Task StrangerResumer(Action resume)
    {
        await Task.Delay(2);
        resume();
    }

    // The helper runs inside SetResult.
    public static async Task CompletionSource(Job job)
    {
        await CompletionSourceHelper(job); // awaits in CompletionSource
    }

    static async Task CompletionSourceHelper(Job job)
    {
        var source = new TaskCompletionSource();
        _ = StrangerAwaiter(source.SetResult);
        await source.Task;
        while (job.Step()) { }
    }

    public static async Task WaitAsync(Job job)
    {
        await Helper(job).WaitAsync(TimeSpan.FromMinutes(10)); // awaits in WaitAsync
    }

    public static async Task ContinueWith(Job job)
    {
        await Helper(job).ContinueWith(_ => { }, TaskScheduler.Default); // awaits in ContinueWith
    }

    public static async Task InContinuation(Job job)
    {
        await Task.Delay(1).ContinueWith(_ => job.Finish(), TaskScheduler.Default); // awaits in InContinuation
    }

    public static async Task Context(Job job)
    {
        using var context = new OneThreadContext();
        SynchronizationContext.SetSynchronizationContext(context);
        Task middle = ContextMiddle(job);
        SynchronizationContext.SetSynchronizationContext(null);
        await middle; // awaits in Context
    }

    static async Task ContextMiddle(Job job) => await Helper(job);

    sealed class OneThreadContext : SynchronizationContext, IDisposable
    {
        readonly BlockingCollection<(SendOrPostCallback, object?)> posted = [];

        public OneThreadContext() => new Thread(Dispatch).UnsafeStart();

        public override void Post(SendOrPostCallback d, object? state) => posted.Add((d, state));

        public void Dispose() => posted.CompleteAdding();

        void Dispatch()
        {
            SetSynchronizationContext(this);
            foreach (var (callback, state) in posted.GetConsumingEnumerable())
                callback(state);
        }
    }

    public static async Task Scheduler(Job job)
    {
        TaskScheduler scheduler = new ConcurrentExclusiveSchedulerPair().ExclusiveScheduler;
        await Task.Factory.StartNew(() => ContextMiddle(job), default, default, scheduler).Unwrap(); // awaits in Scheduler
    }

    // Without an execution context, the runtime calls MoveNext directly.
    public static async Task Suppressed(Job job)
    {
        await SuppressedHelper(job); // awaits in Suppressed
    }

    static async Task SuppressedHelper(Job job)
    {
        ExecutionContext.SuppressFlow();
        await Task.Delay(1);
        while (job.Step())
        {
            if (!ExecutionContext.IsFlowSuppressed())
                ExecutionContext.SuppressFlow();
            await Task.Yield();
        }
    }

    public static async Task Generic(Job job)
    {
        await Holder<string>.Middle(job, 1.5); // awaits in Generic
    }

    static class Holder<T>
    {
        internal static async Task<T?> Middle<TOther>(Job job, TOther other) =>
            (await GenericHelper<(T?, TOther)>(job, (default, other))).Item1;
    }

    static async Task<T> GenericHelper<T>(Job job, T result)
    {
        await Task.Delay(1);
        while (job.Step())
            await Task.Yield();
        return result;
    }

    public static async Task TwoAwaiters(Job job)
    {
        Task shared = Helper(job);
        await Task.WhenAll(Awaiter(shared), Awaiter(shared)); // awaits in TwoAwaiters
    }

    static async Task Awaiter(Task task) => await task;

    // In these two nothing awaits the helper, so its samples have no caller.
    public static async Task AsyncVoid(Job job)
    {
        var done = new TaskCompletionSource();
        VoidHelper(job, done);
        await done.Task;
    }

    static async void VoidHelper(Job job, TaskCompletionSource done)
    {
        await Helper(job);
        done.SetResult();
    }

    public static async Task Forgotten(Job job)
    {
        var done = new TaskCompletionSource();
        _ = ForgottenHelper(job, done);
        await done.Task;
    }

    static async Task ForgottenHelper(Job job, TaskCompletionSource done)
    {
        await Helper(job);
        done.SetResult();
    }

    // Only the code of the callback says what it resumes.
    public static async Task Opaque(Job job)
    {
        var done = new TaskCompletionSource();
        Helper(job).GetAwaiter().UnsafeOnCompleted(() => done.SetResult());
        await done.Task;
    }

    public static async Task Deep(Job job)
    {
        await Descend(job, 10_000); // awaits in Deep
    }

    static async Task Descend(Job job, int depth)
    {
        await Task.Yield();
        await (depth > 1 ? Descend(job, depth - 1) : Helper(job));
    }
}
