// Both ends of bench/events.py. With no argument: an ASP.NET Core service on loopback that
// allocates, takes a lock, and throws on one request in a hundred. With its port: a client that,
// for each line that it reads, keeps the service busy for that many milliseconds.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Threading;
using System.Threading.Tasks;
using Microsoft.AspNetCore.Builder;
using Microsoft.Extensions.Logging;

namespace Service;

sealed record Order(int Id, string Name, decimal Total, DateTime Placed);

static class Program
{
    const int Connections = 16;

    static readonly Dictionary<int, Order[]> recent = [];
    static int requests;

    static Task Main(string[] args) => args.Length == 0 ? Serve() : Load(Number(args[0]));

    static int Number(string text) => int.Parse(text, CultureInfo.InvariantCulture);

    static async Task Serve()
    {
        WebApplicationBuilder builder = WebApplication.CreateBuilder();
        builder.Logging.ClearProviders();
        WebApplication app = builder.Build();
        app.Urls.Add("http://127.0.0.1:0");
        app.MapGet("/orders/{count:int}", Orders);
        await app.StartAsync();
        Console.WriteLine($"listening {new Uri(app.Urls.Single()).Port}");
        _ = Console.In.ReadToEnd();
    }

    static async Task<Order[]> Orders(int count)
    {
        await Task.Yield();
        int request = Interlocked.Increment(ref requests);
        try { _ = Number(request % 100 == 0 ? "none" : "1"); }
        catch (FormatException) { }
        Order[] orders = [.. Enumerable.Range(0, count)
            .Select(i => new Order(i, $"order {i}", i * 1.25m, DateTime.UnixEpoch))
            .OrderBy(order => order.Name, StringComparer.Ordinal)];
        lock (recent)
            recent[request % 1000] = orders;
        return orders;
    }

    static Task Load(int port)
    {
        Socket[] sockets = [.. Enumerable.Range(0, Connections).Select(_ => new Socket(SocketType.Stream, ProtocolType.Tcp))];
        foreach (Socket socket in sockets)
            socket.Connect(IPAddress.Loopback, port);
        var reply = new byte[65536];
        while (Console.ReadLine() is string line)
        {
            foreach (Socket socket in sockets)
                Ask(socket);
            long done = 0;
            var watch = Stopwatch.StartNew();
            for (int length = Number(line); watch.ElapsedMilliseconds < length; done++)
            {
                Await(sockets[done % Connections], reply);
                Ask(sockets[done % Connections]);
            }
            foreach (Socket socket in sockets)
                Await(socket, reply);
            Console.WriteLine(FormattableString.Invariant($"served {done + Connections} {watch.Elapsed.TotalSeconds}"));
        }
        return Task.CompletedTask;
    }

    static void Ask(Socket socket) => socket.Send("GET /orders/20 HTTP/1.1\r\nHost: a\r\n\r\n"u8);

    static void Await(Socket socket, byte[] reply)
    {
        for (int size = 0, got; !reply.AsSpan(0, size).EndsWith("\r\n0\r\n\r\n"u8); size += got)
        {
            if ((got = socket.Receive(reply.AsSpan(size))) == 0)
                throw new InvalidOperationException("the service hung up");
        }
    }
}
