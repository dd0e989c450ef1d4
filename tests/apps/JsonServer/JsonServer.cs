// An ASP.NET Core server on loopback that routes, queries and serialises. Prints its address, and
// ends when its standard input does.
using System;
using System.Linq;
using System.Threading.Tasks;
using Microsoft.AspNetCore.Builder;
using Microsoft.Extensions.Logging;

namespace JsonServer;

internal static class Program
{
    private static async Task Main()
    {
        WebApplicationBuilder builder = WebApplication.CreateBuilder();
        builder.Logging.ClearProviders();
        WebApplication app = builder.Build();
        app.Urls.Add("http://127.0.0.1:0");
        app.MapGet("/orders/{count:int}", Orders);
        await app.StartAsync();
        Console.WriteLine($"listening {app.Urls.Single()}");
        await Task.Run(Console.In.ReadToEnd);
        await app.StopAsync();
    }

    private static async Task<object> Orders(int count)
    {
        await Task.Yield();
        return Enumerable.Range(0, count)
            .Select(i => new { Name = $"order {i}", Total = i * 1.25m, Key = Guid.NewGuid() })
            .OrderBy(order => order.Name, StringComparer.Ordinal);
    }
}
