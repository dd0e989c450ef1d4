// For the soak: an ASP.NET Core service on loopback that loads itself over HTTP/1.1 and HTTP/2, while
// its objects move and the assemblies of its async code unload. Connections come and go, and some
// requests fail or are abandoned. A wrong reply ends it with an exception.
//
// It speaks as Stress does: it prints "round" once it works, answers each line of input with its
// state, and returns 7 at the end of its input, with everything still going on.
using System;
using System.Collections.Concurrent;
using System.Linq;
using System.Net;
using System.Net.Http;
using System.Runtime;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;
using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.Server.Kestrel.Core;
using Microsoft.Extensions.Logging;

namespace StressService;

static class Program
{
    static readonly ConcurrentDictionary<string, long> rounds = new();

    // tests/native/hazards.cpp, found by LD_LIBRARY_PATH.
    [DllImport("hazards")]
    static extern int hazards_heap_in_use();

    static int Main()
    {
        // A pool of fixed size, so that only a leak makes the number of threads rise.
        ThreadPool.SetMinThreads(Environment.ProcessorCount + 4, 1);
        ThreadPool.SetMaxThreads(Environment.ProcessorCount + 4, Environment.ProcessorCount);
        WebApplicationBuilder builder = WebApplication.CreateBuilder();
        builder.Logging.SetMinimumLevel(LogLevel.Critical); // still enough for trace ids
        builder.WebHost.ConfigureKestrel(kestrel =>
        {
            kestrel.Listen(IPAddress.Loopback, 0, it => it.Protocols = HttpProtocols.Http1);
            kestrel.Listen(IPAddress.Loopback, 0, it => it.Protocols = HttpProtocols.Http2);
        });
        WebApplication app = builder.Build();
        Routes.Map(app);
        Routes.ReplacePlugin();
        app.StartAsync().Wait();

        Repeat("http1", () => Visit(app.Urls.First(), HttpVersion.Version11));
        Repeat("http2", () => Visit(app.Urls.Last(), HttpVersion.Version20));
        Repeat("assemblies", () =>
        {
            Routes.ReplacePlugin();
            Thread.Sleep(Random.Shared.Next(4) == 0 ? 2000 : 100); // compiling each copy would leave no time for requests
        });
        Repeat("collections", () =>
        {
            int choice = Random.Shared.Next(4);
            GC.Collect(Math.Min(choice, 2), GCCollectionMode.Forced, blocking: choice < 3, compacting: choice < 3);
            Thread.Sleep(120);
        });
        while (rounds.Count < 4)
            Thread.Sleep(10);
        Console.WriteLine("round");
        while (Console.ReadLine() != null)
        {
            string jobs = string.Join(' ', rounds.Select(it => $"{it.Key}={it.Value}"));
            Console.WriteLine($"state server={(GCSettings.IsServerGC ? 1 : 0)} kept=0 heap={hazards_heap_in_use()} {jobs}");
        }
        return 7;
    }

    static void Repeat(string name, Action work) => new Thread(() =>
    {
        for (long done = 1; ; rounds[name] = done++)
            work();
    })
    { IsBackground = true }.Start();

    // 100 requests, four at a time, on new connections.
    static void Visit(string url, Version version)
    {
        using var client = new HttpClient(new SocketsHttpHandler { UseProxy = false, MaxResponseDrainSize = 0 })
        {
            BaseAddress = new Uri(url),
            DefaultRequestVersion = version,
            DefaultVersionPolicy = HttpVersionPolicy.RequestVersionExact,
        };
        Task.WaitAll([.. Enumerable.Range(0, 4).Select(_ => Ask(client))]);
    }

    static async Task Ask(HttpClient client)
    {
        for (int i = 0; i < 22; i++)
        {
            string path = $"/{Routes.Echoing[i % Routes.Echoing.Length]}/{i}";
            Check(await client.GetStringAsync(path) == $"{i}");
        }
        Check((await client.GetAsync("/fails")).StatusCode == HttpStatusCode.InternalServerError);
        Check((await client.GetAsync("/missing")).StatusCode == HttpStatusCode.NotFound);
        using HttpResponseMessage abandoned = await client.GetAsync("/endless", HttpCompletionOption.ResponseHeadersRead);
    }

    static void Check(bool isRight)
    {
        if (!isRight)
            throw new InvalidOperationException("a wrong reply");
    }
}
