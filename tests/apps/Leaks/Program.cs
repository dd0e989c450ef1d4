// An ASP.NET Core host that has leaked in many ways by the time it says "ready". Each line of its
// input leaks 500 more entries.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
using System.Threading;
using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Hosting;
using Microsoft.Extensions.Caching.Memory;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Hosting;
using Microsoft.Extensions.Logging;

namespace Leaks;

static class Program
{
    static void Main()
    {
        WebApplicationBuilder builder = WebApplication.CreateBuilder();
        builder.Logging.ClearProviders();
        builder.WebHost.UseUrls("http://127.0.0.1:0");
        builder.Services.AddSingleton<Prices>().AddSingleton<Audit>().AddTransient<Client>().AddMemoryCache();
        WebApplication app = builder.Build();
        app.MapGet("/", (Prices prices) => prices.Change());
        app.Start();
        Leak(app.Services);
        do
        {
            Log(app.Services);
            Console.WriteLine("ready");
        }
        while (Console.ReadLine() != null);
        GC.KeepAlive(app);
    }

    static void Repeat(int count, Action<int> action)
    {
        for (int i = 0; i < count; i++)
            action(i);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Log(IServiceProvider services) =>
        Repeat(500, _ => services.GetRequiredService<Audit>().Entries.Enqueue(new Entry(new string('x', 4000))));

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Leak(IServiceProvider services)
    {
        Repeat(9000, i => Cache.items[i] = new Order());
        Repeat(4000, i => _ = new Listener());
        Repeat(140, i => _ = new Session(services.GetRequiredService<Prices>()));
        Repeat(1000, i => _ = new Poller());
        Others.Heartbeat = new Timer(_ => { }, null, 3_600_000, 3_600_000); // in the pollers' list
        Repeat(1000, i => _ = new Poller());
        Repeat(5000, i => Products.InOrder.Add(Products.ById[i] = new Product()));
        Repeat(100_000, _ => Others.Chain = new Link { Next = Others.Chain });
        for (Link? link = Others.Chain; link?.Next != null; link = link.Next)
            link.Next.Previous = link;
        Repeat(2500, _ => Others.Register());
        Repeat(2000, i => _ = Others.Wait());
        Repeat(1500, _ => Others.Keys.Add(new Key()));
        Others.Keys.ForEach(key => Others.Notes.Add(key, new Note()));
        Repeat(900, _ => services.GetRequiredService<Client>());
        Repeat(800, i => services.GetRequiredService<IMemoryCache>().Set($"page {i}", new Page()));
        CancellationToken stopping = services.GetRequiredService<IHostApplicationLifetime>().ApplicationStopping;
        Repeat(700, _ => stopping.Register(new Job().Cancel));
        var context = new AssemblyLoadContext("plugin", isCollectible: true);
        context.LoadFromAssemblyPath(typeof(Plugin).Assembly.Location).CreateInstance("Leaks.Plugin");
        context.Unload();
        GCHandle.Alloc(new int[300_000]);
        var ready = new SemaphoreSlim(0);
        new Thread(() => Others.Hold(ready)) { Name = "holder", IsBackground = true }.Start();
        ready.Wait();
    }
}
