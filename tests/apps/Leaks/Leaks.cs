// The usual ways to leak, each in a type of its own, and of its own size.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

#pragma warning disable CA1001 // a poller that cannot be disposed of is the leak

namespace Leaks;

sealed class Order
{
    internal readonly byte[] Data = new byte[1000];
}

static class Cache
{
    internal static readonly Dictionary<int, Order> items = [];
}

static class Bus
{
    internal static event Action? Published;

    internal static void Publish() => Published?.Invoke();
}

sealed class Listener
{
    readonly byte[] seen = new byte[2000];

    internal Listener() => Bus.Published += OnPublished;

    void OnPublished() => seen[0]++;
}

// A singleton of the container, as is the next.
sealed class Prices
{
    internal event EventHandler? Changed;

    internal void Change() => Changed?.Invoke(this, EventArgs.Empty);
}

sealed class Audit
{
    internal ConcurrentQueue<Entry> Entries { get; } = new();
}

sealed record Entry(string Text);

sealed class Session
{
    readonly byte[] state = new byte[50_000];

    internal Session(Prices prices) => prices.Changed += OnChanged;

    void OnChanged(object? sender, EventArgs e) => state[0]++;
}

sealed class Poller
{
    readonly byte[] buffer = new byte[3000];
    readonly Timer timer;

    internal Poller() => timer = new Timer(Tick, null, 3_600_000, 3_600_000);

    void Tick(object? state) => timer.Change(buffer.Length, 0);
}

sealed class Product
{
    internal readonly byte[] Picture = new byte[1000];
}

static class Products
{
    internal static readonly ConcurrentDictionary<int, Product> ById = new();
    internal static readonly List<Product> InOrder = [];
}

sealed class Link
{
    internal Link? Next, Previous;
}

sealed class Note
{
    internal readonly byte[] Text = new byte[1000];
}

sealed class Key;

// The container keeps each that it has made, to dispose of it.
sealed class Client : IDisposable
{
    readonly byte[] buffer = new byte[1000];

    public void Dispose() => buffer[0]++;
}

sealed class Page
{
    internal readonly byte[] Html = new byte[1000];
}

sealed class Job
{
    readonly byte[] input = new byte[1000];

    internal void Cancel() => input[0]++;
}

// A copy of it is loaded in a context of its own, which cannot unload while the event holds it.
public sealed class Plugin
{
    static byte[]? data;

    public Plugin()
    {
        data = new byte[1_300_000];
        AppDomain.CurrentDomain.ProcessExit += OnExit;
    }

    void OnExit(object? sender, EventArgs e) => data![0] += (byte)GetHashCode();
}

static class Others
{
    internal static readonly List<Func<int>> Callbacks = [];
    internal static readonly List<Key> Keys = [];
    internal static readonly ConditionalWeakTable<Key, Note> Notes = [];
    internal static readonly TaskCompletionSource Never = new();
    internal static Timer? Heartbeat;
    internal static Link? Chain;

    [ThreadStatic]
    internal static byte[]? scratch;

    internal static void Register()
    {
        byte[] captured = new byte[1000];
        Callbacks.Add(() => captured.Length);
    }

    internal static async Task<int> Wait()
    {
        byte[] pending = new byte[1000];
        await Never.Task;
        return pending[0];
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    internal static void Hold(SemaphoreSlim ready)
    {
        var local = new List<long>(new long[125_000]);
        SetScratch();
        ready.Release();
        Thread.Sleep(Timeout.Infinite);
        GC.KeepAlive(local);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void SetScratch() => scratch = new byte[1_100_000];
}
