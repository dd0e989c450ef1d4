// The commands:
//   each:N   N requests to each route, over each version of HTTP
//   fast:N   N requests that do nothing, as fast as they are served, and one slow one among them
//   hold     begins a request that awaits and one that blocks, over each version; "free" ends them
//   collect  makes a compacting collection; "churn" goes on making them
//   listen   starts an EventListener; "heard" then waits for it to hear of a request and a counter
//   foreign:N  raises the events of N requests outside Kestrel, and prints "slept TIMES" for them
// A trace id is the request's name in ASCII, padded to 12 bytes, and a serial number.
using System;
using System.Collections.Generic;
using System.Diagnostics.Tracing;
using System.IO;
using System.Linq;
using System.Net.Http;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Requests;

sealed class Listener : EventListener
{
    public int Starts, Stops, Counters;

    protected override void OnEventSourceCreated(EventSource source)
    {
        if (source.Name == "Microsoft.AspNetCore.Hosting")
            EnableEvents(source, EventLevel.Informational, EventKeywords.All, new Dictionary<string, string?> { ["EventCounterIntervalSec"] = "0.1" });
    }

    protected override void OnEventWritten(EventWrittenEventArgs written) =>
        Interlocked.Increment(ref written.EventId == 3 ? ref Starts : ref written.EventId == 4 ? ref Stops : ref Counters);
}

sealed class Client(string[] urls) : IDisposable
{
    static readonly string[] requests =
    [
        "Before GET /before/zebra?zebra", "After POST /after/7", "Pooled GET /pooled",
        "Attribute PUT /api/items/zebra", "Index GET /mvc", "About GET /mvc/home/about/zebra",
        "Odd ZEBRA /odd", "Missing GET /zebra", "Mixed GET /mixed", "Handled GET /handled",
        "Unhandled GET /unhandled", "Woken GET /woken", "Wakes GET /wakes", "Leaves GET /leaves",
#if GRPC
        "Grpc POST /test.Greeter/Hello", "Refuse POST /test.Greeter/Refuse", "Abandon POST /test.Greeter/Abandon",
#endif
    ];

    readonly HttpClient http = new(new SocketsHttpHandler { UseProxy = false, ActivityHeadersPropagator = null });
    readonly List<Task> held = [];
    Listener? listener;

    public void Dispose()
    {
        http.Dispose();
        listener?.Dispose();
    }
    int serial;

    public async Task Run(string command)
    {
        ThreadPool.SetMinThreads(16, 16);
        string[] words = command.Split(':');
        int count = words.Length > 1 ? int.Parse(words[1]) : 0;
        switch (words[0])
        {
            case "each":
                await Task.WhenAll(Each(1, count), Each(2, count));
                GC.Collect();
                break;
            case "fast":
                await Task.WhenAll(Enumerable.Range(0, 16).Select(i => Fast(i % 2 + 1, count / 16)).Append(Send("Slow GET /slow", 1)));
                break;
            case "hold":
                held.AddRange(from version in new[] { 1, 2 } from it in new[] { "Hangs GET /hangs", "Blocks GET /blocks" } select Send(it, version));
                for (int i = 0; i < 4; i++)
                    await Endpoints.Held.WaitAsync();
                break;
            case "free":
                Endpoints.Released.SetResult();
                Endpoints.Unblocked.Set();
                await Task.WhenAll(held);
                break;
            case "collect":
                GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true);
                break;
            case "churn":
                new Thread(Churn) { IsBackground = true }.Start();
                break;
            case "foreign":
                Console.WriteLine($"slept {Foreign(count)}");
                break;
            case "listen":
                listener = new();
                break;
            case "heard":
                listener!.Starts = listener.Stops = listener.Counters = 0;
                await Fast(1, 1);
                while (listener is { Starts: 0 } or { Stops: 0 } or { Counters: 0 })
                    await Task.Delay(10);
                break;
        }
        await Task.Delay(50); // a request ends a moment after its response
        Console.WriteLine("done");
    }

    static long Foreign(int count)
    {
        static long Sleeps() => long.Parse(File.ReadLines("/proc/thread-self/status").First(it => it.StartsWith("voluntary", StringComparison.Ordinal)).Split('\t')[1]);
        EventSource log = EventSource.GetSources().First(it => it.Name == "Microsoft.AspNetCore.Hosting");
        var start = log.GetType().GetMethod("RequestStart")!.CreateDelegate<Action<string, string>>(log);
        var stop = log.GetType().GetMethod("RequestStop")!.CreateDelegate<Action>(log);
        long sleeps = 0;
        for (int i = 0; i < count; i += 20)
        {
            GC.Collect(0);
            sleeps -= Sleeps();
            for (int k = 0; k < 20; k++)
            {
                start("GET", "/");
                stop();
            }
            sleeps += Sleeps();
        }
        return sleeps;
    }

    static void Churn()
    {
        for (int i = 0; ; i++)
        {
            GC.Collect(i % 16 == 0 ? 2 : 1, GCCollectionMode.Forced, blocking: true, compacting: true);
            Thread.Sleep(5);
        }
    }

    // Woken waits for Wakes, so they are in different chunks.
    Task Each(int version, int count) => Task.WhenAll(requests.Chunk(6).Select(async some =>
    {
        for (int i = 0; i < count * some.Length; i++)
            if (version == 2 || !some[i % some.Length].Contains("Greeter"))
                await Send(some[i % some.Length], version);
    }));

    async Task Fast(int version, int count)
    {
        for (int i = 0; i < count; i++)
            await http.SendAsync(Message("GET", "/fast/1", version));
    }

    HttpRequestMessage Message(string method, string path, int version) => new(new HttpMethod(method), urls[version - 1] + path)
    {
        Version = new(version, version % 2),
        VersionPolicy = HttpVersionPolicy.RequestVersionExact,
    };

    async Task Send(string request, int version)
    {
        string[] words = request.Split(' ');
        HttpRequestMessage message = Message(words[1], words[2], version);
        string name = Convert.ToHexString(Encoding.ASCII.GetBytes(words[0].PadRight(12))).ToLowerInvariant();
        message.Headers.Add("traceparent", $"00-{name}{Interlocked.Increment(ref serial):x8}-0123456789abcdef-01");
        message.Headers.Add("name", words[0]);
        if (request.Contains("Greeter"))
            message.Content = new ByteArrayContent([0, 0, 0, 0, 1, 7]) { Headers = { ContentType = new("application/grpc") } };
        try { await http.SendAsync(message); }
        catch (HttpRequestException) when (words[0] == "Unhandled") { }
    }
}
