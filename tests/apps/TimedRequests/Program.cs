// A service whose one route computes, awaits, blocks and allocates, and measures each step. For each
// line of input it sends itself that many requests, and prints their means in milliseconds and
// bytes: "done LENGTH CPU AWAITED BLOCKED ALLOCATED".
using System;
using System.Diagnostics;
using System.Linq;
using System.Net.Http;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;
using Microsoft.AspNetCore.Builder;
using Microsoft.Extensions.Logging;

static class Program
{
    static double length, cpu, awaited, blocked, allocated;
    static byte[]? latest;

    static async Task Main()
    {
        WebApplicationBuilder builder = WebApplication.CreateBuilder();
        builder.Logging.ClearProviders();
        WebApplication app = builder.Build();
        app.Urls.Add("http://127.0.0.1:0");
        app.MapGet("/steps", Steps);
        await app.StartAsync();
        using var http = new HttpClient(new SocketsHttpHandler { UseProxy = false });
        while (int.TryParse(Console.ReadLine(), out int count))
        {
            length = cpu = awaited = blocked = allocated = 0;
            for (int i = 0; i < count; i++)
                await http.GetStringAsync(app.Urls.First() + "/steps");
            await Task.Delay(50); // a request ends a moment after its response
            Console.WriteLine("done " + string.Join(' ', new[] { length, cpu, awaited, blocked, allocated }.Select(it => it / count)));
        }
    }

    static async Task Steps()
    {
        var clock = Stopwatch.StartNew();
        await Task.Delay(80); // awaits
        awaited += clock.Elapsed.TotalMilliseconds;

        long before = GC.GetAllocatedBytesForCurrentThread();
        double began = CpuTime();
        for (int i = 0; i < 2000; i++)
            latest = new byte[1000];
        allocated += GC.GetAllocatedBytesForCurrentThread() - before;
        while (CpuTime() - began < 30)
            Thread.SpinWait(1000);
        cpu += CpuTime() - began;

        blocked -= clock.Elapsed.TotalMilliseconds;
        Thread.Sleep(50); // blocks
        blocked += clock.Elapsed.TotalMilliseconds;
        length += clock.Elapsed.TotalMilliseconds;
    }

    static double CpuTime()
    {
        const int OfThisThread = 3;
        _ = clock_gettime(OfThisThread, out Time time);
        return time.Seconds * 1e3 + time.Nanoseconds / 1e6;
    }

    record struct Time(long Seconds, long Nanoseconds);

    [DllImport("libc")]
    static extern int clock_gettime(int clock, out Time time);
}
