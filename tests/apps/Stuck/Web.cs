// Requests that never end: three in an `await`, and two on a blocked thread.
using System;
using System.Linq;
using System.Net.Http;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;
using Microsoft.AspNetCore.Builder;
using Microsoft.Extensions.Logging;

static class Web
{
    static readonly CountdownEvent arrived = new(5);
    static readonly HttpClient client = new(new SocketsHttpHandler { UseProxy = false })
    {
        Timeout = Timeout.InfiniteTimeSpan,
    };

    static async Task<string> Order(int id)
    {
        arrived.Signal();
        await Task.Delay(-1); // @order
        return $"{id}";
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static string Report()
    {
        arrived.Signal();
        return new TaskCompletionSource<string>().Task.Result; // @report
    }

    public static void Start()
    {
        WebApplicationBuilder builder = WebApplication.CreateBuilder();
        builder.Logging.ClearProviders();
        WebApplication app = builder.Build();
        app.Urls.Add("http://127.0.0.1:0");
        app.MapGet("/orders/{id}", Order);
        app.MapGet("/report", Report);
        app.StartAsync().Wait();
        foreach (string path in new[] { "orders/1", "orders/2", "orders/3", "report", "report" })
            _ = client.GetAsync($"{app.Urls.Single()}/{path}");
        arrived.Wait();
    }
}
