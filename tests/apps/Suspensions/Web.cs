// A service with a worker, and its clients.
using System;
using System.Linq;
using System.Net;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;
using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.Server.Kestrel.Core;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Hosting;
using Microsoft.Extensions.Logging;

static class Web
{
    static readonly HttpClient client = new();
    static WebApplication app;

    static async Task Row()
    {
        using (new Timed("Web.Row"))
            await Task.Delay(1);
    }

    static async Task<string> Rows()
    {
        for (int i = 0; i < 20; i++)
            await Row();
        return "rows";
    }

    static async Task<string> Slow()
    {
        using (new Timed("Web.Slow"))
            await Task.Delay(90);
        return "slow";
    }

    static async Task Host() => await app.RunAsync();

    public static Task Serve()
    {
        var builder = WebApplication.CreateSlimBuilder();
        builder.Logging.ClearProviders();
        builder.Services.AddHostedService<Worker>();
        builder.WebHost.ConfigureKestrel(kestrel =>
        {
            kestrel.Listen(IPAddress.Loopback, 0, port => port.Protocols = HttpProtocols.Http1);
            kestrel.Listen(IPAddress.Loopback, 0, port => port.Protocols = HttpProtocols.Http2);
        });
        app = builder.Build();
        app.MapGet("/rows/{id}", Rows);
        app.MapGet("/slow/{id}", Slow);
        _ = Host();
        app.Lifetime.ApplicationStarted.WaitHandle.WaitOne();
        return Task.CompletedTask;
    }

    static async Task Call(int version, string path)
    {
        var url = new Uri(app.Urls.ElementAt(version - 1) + path);
        using var request = new HttpRequestMessage(HttpMethod.Get, url)
        {
            Version = version == 1 ? HttpVersion.Version11 : HttpVersion.Version20,
            VersionPolicy = HttpVersionPolicy.RequestVersionExact,
        };
        using (new Timed("Web.Call"))
            (await client.SendAsync(request)).EnsureSuccessStatusCode();
    }

    static async Task Calls(int version)
    {
        do
            await Task.WhenAll(Call(version, "/rows/1"), Call(version, "/slow/1"));
        while (Program.GoesOn);
    }

    public static Task Http1() => Calls(1);

    public static Task Http2() => Calls(2);

    sealed class Worker : BackgroundService
    {
        protected override async Task ExecuteAsync(CancellationToken stoppingToken)
        {
            using var timer = new PeriodicTimer(TimeSpan.FromMilliseconds(50));
            while (await timer.WaitForNextTickAsync(stoppingToken)) { }
        }
    }
}
