// An ASP.NET Core service on loopback, with its own client. Each argument, and then each line of
// input, is a command of Client.cs, which ends with a line "done". Before them may stand "quiet",
// for no logger and so no Activity. For each request the service prints
// "served NAME TRACE NANOSECONDS", by its own clock.
using System;
using System.Diagnostics;
using System.Linq;
using System.Net;
using System.Threading.Tasks;
using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Server.Kestrel.Core;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Logging;

namespace Requests;

static class Program
{
    static async Task Main(string[] args)
    {
        WebApplicationBuilder builder = WebApplication.CreateBuilder();
        builder.Logging.ClearProviders();
        if (!args.Contains("quiet"))
            builder.Logging.AddConsole().SetMinimumLevel(LogLevel.Critical);
        builder.WebHost.ConfigureKestrel(kestrel =>
        {
            kestrel.Listen(IPAddress.Loopback, 0, it => it.Protocols = HttpProtocols.Http1);
            kestrel.Listen(IPAddress.Loopback, 0, it => it.Protocols = HttpProtocols.Http2);
        });
        builder.Services.AddControllers();
#if GRPC
        builder.Services.AddGrpc();
#endif
        WebApplication app = builder.Build();
        app.Use(Measure);
        app.UseExceptionHandler("/error");
        Endpoints.Map(app);
        await app.StartAsync();

        var client = new Client([.. app.Urls]);
        Console.WriteLine("ready");
        foreach (string command in args.Except(["quiet"]))
            await client.Run(command);
        while (Console.ReadLine() is string command)
            await client.Run(command);
    }

    static async Task Measure(HttpContext context, RequestDelegate next)
    {
        long start = Stopwatch.GetTimestamp();
        string? name = context.Request.Headers["name"];
        try
        {
            await next(context);
        }
        finally
        {
            long elapsed = Stopwatch.GetElapsedTime(start).Ticks * 100;
            if (name is not null)
                Console.WriteLine($"served {name} {Activity.Current?.TraceId.ToString() ?? "none"} {elapsed}");
        }
    }
}
