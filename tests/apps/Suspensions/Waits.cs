// One method for each kind of thing that a program awaits.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Channels;
using System.Threading.Tasks;

static class Waits
{
    static readonly TaskCompletionSource never = new();

    public static Task OnThread(Action action) =>
        Task.Factory.StartNew(action, default, TaskCreationOptions.LongRunning, TaskScheduler.Default);

    // Calls `wake` now and then, until the loop has ended.
    static Task Repeat(Task loop, Action wake) =>
        OnThread(() =>
        {
            while (!loop.Wait(37))
                wake();
        });

    public static async Task Delay()
    {
        while (Program.GoesOn)
        {
            using (new Timed("Waits.Delay"))
                await Task.Delay(60); // the long one
            using (new Timed("Waits.Delay"))
                await Task.Delay(20).ConfigureAwait(false); // the short one
        }
    }

    static async Task Query()
    {
        Task delay = Task.Delay(1);
        using (new Timed("Waits.Query"))
            await delay;
    }

    public static async Task ManyShort()
    {
        while (Program.GoesOn)
            await Query();
    }

    static async Task Acquire(SemaphoreSlim semaphore)
    {
        using (new Timed("Waits.Acquire"))
            while (Program.GoesOn)
                await semaphore.WaitAsync(5000);
    }

    public static Task Semaphore()
    {
        var semaphore = new SemaphoreSlim(0);
        return Repeat(Acquire(semaphore), () => semaphore.Release());
    }

    static async Task Consume(ChannelReader<int> reader)
    {
        using (new Timed("Waits.Consume"))
            await foreach (int _ in reader.ReadAllAsync())
                if (!Program.GoesOn)
                    break;
    }

    public static Task Channels()
    {
        var channel = Channel.CreateUnbounded<int>();
        return Repeat(Consume(channel.Reader), () => channel.Writer.TryWrite(1));
    }

    static async Task Complete(StrongBox<TaskCompletionSource> source)
    {
        using (new Timed("Waits.Complete"))
            while (Program.GoesOn)
                await (source.Value = new TaskCompletionSource()).Task;
    }

    public static Task Completion()
    {
        var source = new StrongBox<TaskCompletionSource>();
        return Repeat(Complete(source), () => source.Value.TrySetResult());
    }

    static async Task Receive(Socket socket)
    {
        using (new Timed("Waits.Receive"))
            while (Program.GoesOn)
                await socket.ReceiveAsync(new byte[16].AsMemory());
    }

    public static Task Sockets()
    {
        using var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        var sender = new Socket(SocketType.Stream, ProtocolType.Tcp) { NoDelay = true };
        sender.Connect(listener.LocalEndpoint);
        return Repeat(Receive(listener.AcceptSocket()), () => sender.Send(new byte[1]));
    }

    static async Task Branch(int milliseconds)
    {
        using (new Timed("Waits.Branch"))
            await Task.Delay(milliseconds);
    }

    public static async Task Branches()
    {
        while (Program.GoesOn)
            await Task.WhenAll(Branch(25), Branch(70));
    }

    public static async Task OnlyDelays()
    {
        using (new Timed("Waits.OnlyDelays"))
            while (Program.GoesOn)
                await Task.WhenAll(Task.Delay(25), Task.Delay(70));
    }

    static async Task Forgotten()
    {
        using (new Timed("Waits.Forgotten"))
            await Task.Delay(45);
    }

    public static Task Forget() =>
        OnThread(() =>
        {
            for (; Program.GoesOn; Thread.Sleep(23))
                _ = Task.Run(Forgotten);
            Thread.Sleep(100);
        });

    static async IAsyncEnumerable<int> Produce()
    {
        while (Program.GoesOn)
        {
            using (new Timed("Waits.Produce"))
                await Task.Delay(30);
            yield return 1;
        }
    }

    public static async Task Iterate()
    {
        await foreach (int _ in Produce())
            using (new Timed("Waits.Iterate"))
                await Task.Delay(30);
    }

    [AsyncMethodBuilder(typeof(PoolingAsyncValueTaskMethodBuilder))]
    static async ValueTask Reused()
    {
        using (new Timed("Waits.Reused"))
            await Task.Delay(30);
    }

    public static async Task Pooled()
    {
        while (Program.GoesOn)
            await Reused();
    }

    public static async Task Offload()
    {
        while (Program.GoesOn)
            using (new Timed("Waits.Offload"))
                await Task.Run(() => Thread.Sleep(200));
    }

    static async Task Parked() => await never.Task;

    // Leaves a method suspended for good.
    public static Task Park()
    {
        _ = Parked();
        return Task.CompletedTask;
    }

    static async Task Abandoned() => await new TaskCompletionSource().Task;

    // Leaves a method that nothing can resume, and collects it.
    public static Task Abandon() =>
        OnThread(() =>
        {
            OnThread(() => _ = Abandoned()).Wait();
            Thread.Sleep(100);
            GC.Collect();
            while (Program.GoesOn)
                Thread.Sleep(10);
        });

    static async Task Yielded()
    {
        using (new Timed("Waits.Yielded"))
            await Task.Yield();
    }

    static async Task Resumable(Task task)
    {
        using (new Timed("Waits.Resumable"))
            await task;
    }

    static async Task NotBegun()
    {
        using (new Timed("Waits.NotBegun"))
            await Task.Run(() => { });
    }

    // Keeps every thread of the pool busy, while three methods could go on.
    public static Task Starve() =>
        OnThread(() =>
        {
            ThreadPool.SetMinThreads(1, 1);
            ThreadPool.SetMaxThreads(1, 1);
            using var started = new ManualResetEventSlim();
            Task.Run(() =>
            {
                started.Set();
                while (Program.GoesOn)
                    Thread.Sleep(10);
            });
            started.Wait();
            var source = new TaskCompletionSource(TaskCreationOptions.RunContinuationsAsynchronously);
            Task[] tasks = [Yielded(), Resumable(source.Task), NotBegun()];
            source.SetResult();
            Task.WaitAll(tasks);
        });

    static async Task Pending(Task task)
    {
        using (new Timed("Waits.Pending"))
            await task;
    }

    public static async Task Crowd()
    {
        var source = new TaskCompletionSource();
        Task all = Task.WhenAll(Enumerable.Range(0, 100_000).Select(_ => Pending(source.Task)));
        while (Program.GoesOn)
            await Task.Delay(10);
        source.SetResult();
        await all;
    }

    static async Task Nested(int depth)
    {
        if (depth % 100 == 0)
            await Task.Yield();
        if (depth > 0)
            await Nested(depth - 1);
        while (Program.GoesOn)
            using (new Timed("Waits.Nested"))
                await Task.Delay(20);
    }

    public static Task Deep() => Nested(10_000);
}
