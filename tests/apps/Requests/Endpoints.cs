// The routes. Each does its work in the method of `Work` with its name, so a sample's stack tells
// which labels are right.
using System;
using System.Collections.Concurrent;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Channels;
using System.Threading.Tasks;
using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Mvc;

namespace Requests;

static class Work
{
    const MethodImplOptions Own = MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization;

    static readonly ConcurrentQueue<byte[]> kept = [];
    static readonly object gate = new();

    static void Spin(int milliseconds = 3)
    {
        for (long start = Stopwatch.GetTimestamp(); Stopwatch.GetElapsedTime(start).TotalMilliseconds < milliseconds;)
            Thread.SpinWait(100);
    }

    [MethodImpl(Own)] public static void Before() => Spin();
    [MethodImpl(Own)] public static void After() => Spin();
    [MethodImpl(Own)] public static void Pooled() => Spin();
    [MethodImpl(Own)] public static void Attribute() => Spin();
    [MethodImpl(Own)] public static void Index() => Spin();
    [MethodImpl(Own)] public static void About() => Spin();
    [MethodImpl(Own)] public static void Odd() => Spin();
    [MethodImpl(Own)] public static void Missing() => Spin();
    [MethodImpl(Own)] public static void Handled() => Spin();
    [MethodImpl(Own)] public static void Wakes() => Spin();
    [MethodImpl(Own)] public static void Woken() => Spin();
    [MethodImpl(Own)] public static void Grpc() => Spin();
    [MethodImpl(Own)] public static void Stranger() => Spin();

    [MethodImpl(Own)]
    public static void Mixed()
    {
        kept.Enqueue(new byte[300_000]);
        try { throw new FormatException(); }
        catch (FormatException) { }
        lock (gate)
            Thread.Sleep(15);
    }

    [MethodImpl(Own)]
    public static void Blocks(ManualResetEventSlim until) => until.Wait();
}

public sealed class HomeController : ControllerBase
{
    public void Index() => Work.Index();

    public async Task About()
    {
        await Task.Delay(1);
        Work.About();
    }
}

[Route("api/[controller]")]
public sealed class ItemsController : ControllerBase
{
    [HttpPut("{id}")]
    public void Put() => Work.Attribute();
}

static class Endpoints
{
    public static readonly ManualResetEventSlim Unblocked = new();
    public static readonly TaskCompletionSource Released = new();
    public static readonly SemaphoreSlim Held = new(0);

    static readonly Channel<TaskCompletionSource> sleepers = Channel.CreateUnbounded<TaskCompletionSource>();

    public static void Map(WebApplication app)
    {
        app.MapGet("/before/{id}", Work.Before);
        app.MapPost("after/{id:int}", After);
        app.MapGet("/pooled", () => Task.Run(async () =>
        {
            await Task.Delay(1);
            Work.Pooled();
        }));
        app.Map("/odd", Work.Odd);
        app.MapGet("/mixed", Work.Mixed);
        app.MapGet("/handled", void () => throw new InvalidOperationException());
        app.Map("/error", Work.Handled);
        app.MapGet("/unhandled", Unhandled);
        app.MapGet("/woken", Woken);
        app.MapGet("/wakes", Wakes);
        app.MapGet("/leaves", Leaves);
        app.MapGet("/fast/{id}", async (int id) => await Task.Yield());
        app.MapGet("/slow", () => Task.Delay(150));
        app.MapGet("/hangs", Hangs);
        app.MapGet("/blocks", Blocks);
        app.MapControllerRoute("default", "mvc/{controller=Home}/{action=Index}/{id?}");
#if GRPC
        app.MapGrpcService<Greeter>();
#endif
        app.Use((context, next) =>
        {
            if (context.GetEndpoint() is null)
                Work.Missing();
            return next(context);
        });
    }

    static async Task After()
    {
        await Task.Delay(1);
        Work.After();
    }

    // The status is 200, and too late to change.
    static async Task Unhandled(HttpResponse response)
    {
        await response.StartAsync();
        throw new InvalidOperationException();
    }

    static async Task Woken()
    {
        TaskCompletionSource source = new();
        sleepers.Writer.TryWrite(source);
        await source.Task;
        Work.Woken();
    }

    // The rest of another request runs inside this one, on its thread.
    static void Wakes()
    {
        TaskCompletionSource source = sleepers.Reader.ReadAsync().AsTask().Result;
        Thread.Sleep(1);
        source.SetResult();
        Work.Wakes();
    }

    // Work that inherits the request's context, and runs after its end.
    static void Leaves(HttpResponse response)
    {
        Activity? activity = Activity.Current;
        _ = Task.Run(async () =>
        {
            do
                await Task.Delay(20);
            while (activity is { IsStopped: false });
            Work.Stranger();
        });
    }

    static async Task Hangs()
    {
        await Task.Delay(1);
        Held.Release();
        await Released.Task;
    }

    static void Blocks()
    {
        Held.Release();
        Work.Blocks(Unblocked);
    }
}
