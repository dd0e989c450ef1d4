using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using System.Threading;
using System.Threading.Tasks;
using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Http;

namespace StressService;

static class Routes
{
    // The routes that reply with their number.
    public static readonly string[] Echoing = ["plugin", "branches", "locks", "keeps"];

    static readonly byte[][] kept = new byte[4096][];
    static Func<int, Func<Task>, Task<int>>? plugin;

    public static void Map(WebApplication app)
    {
        app.MapGet("/plugin/{number}", (int number) => plugin!(number, CalledByPlugin));
        app.MapGet("/branches/{number}", async (int number) =>
            (await Task.WhenAll(Task.Run(() => number), Pooled(number).AsTask())).Min());
        app.MapGet("/locks/{number}", (int number) =>
        {
            lock (kept)
                Thread.Sleep(1);
            return number;
        });
        app.MapGet("/keeps/{number}", (int number) =>
        {
            kept[Random.Shared.Next(kept.Length)] = new byte[2000]; // enough for background collections
            return number;
        });
        app.MapGet("/fails", async Task () => throw new FormatException($"{await Pooled(0)}"));
        app.MapGet("/endless", async (HttpContext context) =>
        {
            await context.Response.Body.FlushAsync();
            await Task.Delay(Timeout.Infinite, context.RequestAborted);
        });
    }

    static async Task CalledByPlugin()
    {
        await Task.Delay(1);
        Thread.SpinWait(1000);
    }

    [AsyncMethodBuilder(typeof(PoolingAsyncValueTaskMethodBuilder<>))]
    static async ValueTask<int> Pooled(int number)
    {
        await Task.Yield();
        return number;
    }

    // The copy unloads as soon as it is replaced and its last request has ended.
    public static void ReplacePlugin()
    {
        var context = new AssemblyLoadContext(null, isCollectible: true);
        plugin = context.LoadFromAssemblyPath(typeof(Plugin).Assembly.Location).GetType(typeof(Plugin).FullName!)!
            .GetMethod(nameof(Plugin.Run))!.CreateDelegate<Func<int, Func<Task>, Task<int>>>();
        context.Unload();
    }
}

public static class Plugin
{
    readonly record struct Item(int Number);

    public static async Task<int> Run(int number, Func<Task> callHost)
    {
        _ = NeverResumed();
        await foreach (Item item in Items(number, callHost))
            number = (await Fail(item)).Number;
        return number;
    }

    static async Task NeverResumed() => await new TaskCompletionSource<Item>().Task;

    static async IAsyncEnumerable<Item> Items(int number, Func<Task> callHost)
    {
        await callHost();
        yield return new Item(number);
    }

    static async Task<T> Fail<T>(T result)
    {
        try { await Task.Run(() => throw new PluginException()); }
        catch (PluginException) { }
        return result;
    }

    sealed class PluginException : Exception;
}
