// Both ends of the benchmarks' web load. With no argument: an ASP.NET Core service on loopback that
// allocates, takes a lock, and throws on one request in a hundred. With "client": for each line
// "MILLISECONDS PORT", keeps that service busy, and prints the requests, seconds and p99 latency.
// With SERVICE_TRACE_IDS set, each request has an Activity; with SERVICE_EMPTY, each reply is empty.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;
using Microsoft.AspNetCore.Builder;
using Microsoft.Extensions.Logging;

namespace Service;

sealed record Order(int Id, string Name, decimal Total, DateTime Placed);

static class Program
{
    const int Connections = 16;
    const int SigProf = 27;

    static readonly Dictionary<int, Order[]> recent = [];
    static readonly bool isEmpty = Environment.GetEnvironmentVariable("SERVICE_EMPTY") != null;
    static int requests;

    static Task Main(string[] args) => args.Length == 0 ? Serve() : Client();

    static int Number(string text) => int.Parse(text, CultureInfo.InvariantCulture);

    [DllImport("libc.so.6")]
    static extern nint signal(int number, nint handler);

    static async Task Serve()
    {
        signal(SigProf, NativeLibrary.GetExport(NativeLibrary.Load("libc.so.6"), "abs")); // does nothing
        WebApplicationBuilder builder = WebApplication.CreateBuilder();
        builder.Logging.SetMinimumLevel(LogLevel.Critical);
        if (Environment.GetEnvironmentVariable("SERVICE_TRACE_IDS") == null)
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
        if (isEmpty)
            return [];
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

    static Task Client()
    {
        Dictionary<int, Socket[]> connections = [];
        while (Console.ReadLine()?.Split(' ').Select(Number).ToArray() is [int milliseconds, int port])
        {
            if (!connections.TryGetValue(port, out Socket[]? sockets))
                connections[port] = sockets = [.. Enumerable.Range(0, Connections).Select(_ => Connect(port))];
            var watch = Stopwatch.StartNew();
            List<double> latencies = Load(sockets, watch, milliseconds);
            double seconds = watch.Elapsed.TotalSeconds;
            latencies.Sort();
            double p99 = latencies[latencies.Count * 99 / 100];
            Console.WriteLine(FormattableString.Invariant($"did {latencies.Count} {seconds} {p99}"));
        }
        return Task.CompletedTask;
    }

    static Socket Connect(int port)
    {
        var socket = new Socket(SocketType.Stream, ProtocolType.Tcp);
        socket.Connect(IPAddress.Loopback, port);
        return socket;
    }

    // Each connection asks again as soon as its answer has been read.
    static List<double> Load(Socket[] sockets, Stopwatch watch, int milliseconds)
    {
        List<double> latencies = new(65536);
        var reply = new byte[65536];
        var asked = new double[Connections];
        foreach (Socket socket in sockets)
            Ask(socket);
        for (int turn = 0, open = Connections; open > 0; turn = (turn + 1) % Connections)
        {
            Await(sockets[turn], reply);
            double now = watch.Elapsed.TotalSeconds;
            latencies.Add(now - asked[turn]);
            asked[turn] = now;
            if (now * 1000 < milliseconds)
                Ask(sockets[turn]);
            else
                open--;
        }
        return latencies;
    }

    static void Ask(Socket socket) => socket.Send("GET /orders/20 HTTP/1.1\r\nHost: a\r\n\r\n"u8);

    static void Await(Socket socket, byte[] reply)
    {
        for (int size = 0, got; !reply.AsSpan(0, size).EndsWith("\r\n0\r\n\r\n"u8); size += got)
        {
            if ((got = socket.Receive(reply.AsSpan(size))) == 0)
                throw new InvalidOperationException("the service closed the connection");
        }
    }
}
