// A web service on loopback with planted faults, and the customers who keep it busy. It ends
// after ten minutes, or at Ctrl+C. README.md says how to find the faults.
using System;
using System.Linq;
using System.Threading;
using Microsoft.AspNetCore.Builder;
using Microsoft.Extensions.Hosting;
using Microsoft.Extensions.Logging;

namespace Shop;

static class Program
{
    static int Main(string[] arguments)
    {
        // The two faults that stop requests begin only when they are asked for.
        string hang = string.Join(' ', arguments).ToLowerInvariant();
        if (hang is not ("" or "deadlock" or "starvation"))
        {
            Console.Error.WriteLine("Give `deadlock`, `starvation`, or no argument.");
            return 2;
        }

        // Enough threads that the orders, which block theirs, do not hold up the other routes.
        ThreadPool.SetMinThreads(Environment.ProcessorCount + 6, 1);
        Database.Open();
        Basket.CheckSaved();

        WebApplicationBuilder builder = WebApplication.CreateBuilder();
        builder.Logging.SetMinimumLevel(LogLevel.Warning);
        WebApplication app = builder.Build();
        app.Urls.Add("http://127.0.0.1:0");
        app.MapGet("/order/{item:int}", Orders.Place);
        app.MapGet("/history/{customer}", History.Show);
        app.MapGet("/shipping/{item}", Shipping.Quote);
        app.MapGet("/product/{item}", Products.Show);
        app.MapGet("/compare/{left}/{right}", Products.Compare);
        app.MapGet("/photo/{item}", Photos.Show);
        app.MapGet("/gift/{giver}/{taker}", Gifts.Send);
        app.MapGet("/sale/{item}", Sale.Show);
        app.Start();

        var shop = new Uri(app.Urls.Single());
        using var open = CancellationTokenSource.CreateLinkedTokenSource(app.Lifetime.ApplicationStopping);
        open.CancelAfter(TimeSpan.FromMinutes(10));
        void Customer(int pause, Func<int, string> page) => Customers.Start(shop, pause, page, open.Token);
        for (int buyer = 0; buyer < 4; buyer++)
            Customer(0, i => $"/order/{i % 100}?coupon={(i % 3 == 0 ? "SPRING" : "10")}");
        Customer(300, i => $"/history/{i % 10}");
        Customer(50, i => $"/shipping/{i % 100}");
        Customer(100, i => i % 2 == 0 ? $"/product/{i % 100}" : $"/compare/{i % 100}/0");
        Customer(30, i => $"/photo/{i % 100}");
        if (hang == "deadlock")
            Customers.SendAtOnce(shop, ["/gift/0/1", "/gift/1/0"], open.Token);
        if (hang == "starvation")
            Customers.SendAtOnce(shop, [.. Enumerable.Range(0, 2000).Select(i => $"/sale/{i % 100}")], open.Token);

        Console.WriteLine($"The shop is open at {shop}, as process {Environment.ProcessId}.");
        open.Token.WaitHandle.WaitOne();
        return 0;
    }
}
