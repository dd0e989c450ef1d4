// A web service on loopback with three planted faults, and the customers who keep it busy. It ends
// after ten minutes, or at Ctrl+C. README.md says how to find the faults.
using System;
using System.Linq;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;
using Microsoft.AspNetCore.Builder;
using Microsoft.Extensions.Logging;

namespace Shop;

static class Program
{
    static async Task Main()
    {
        WebApplicationBuilder builder = WebApplication.CreateBuilder();
        builder.Logging.ClearProviders();
        WebApplication app = builder.Build();
        app.Urls.Add("http://127.0.0.1:0");
        app.MapGet("/order/{item:int}", Orders.Place);
        await app.StartAsync();

        using var client = new HttpClient(new SocketsHttpHandler { UseProxy = false });
        client.BaseAddress = new Uri(app.Urls.Single());
        using var open = CancellationTokenSource.CreateLinkedTokenSource(app.Lifetime.ApplicationStopping);
        open.CancelAfter(TimeSpan.FromMinutes(10));
        Console.WriteLine($"The shop is open, as process {Environment.ProcessId}.");
        await Task.WhenAll(Enumerable.Range(0, 4).Select(_ => Visit(client, open.Token)));
        await app.StopAsync();
    }

    static async Task Visit(HttpClient client, CancellationToken closing)
    {
        for (int item = 0; !closing.IsCancellationRequested; item++)
        {
            string coupon = item % 3 == 0 ? "SPRING" : "10";
            await client.GetStringAsync($"/order/{item % 100}?coupon={coupon}", CancellationToken.None);
        }
    }
}
