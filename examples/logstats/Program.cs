// A small batch job to profile: writes a web server's access log, compresses it, reads it back, and
// reports the slowest routes as JSON. Like most real programs, it has a needless hot spot.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Text.Json;
using System.Text.RegularExpressions;

namespace LogStats;

sealed record Request(DateTime Time, string Route, int Status, double Milliseconds);

sealed record Summary(string Route, int Requests, int Errors, double Median, double Slowest);

static class Program
{
    static void Main(string[] args)
    {
        int lines = args.Length > 0 ? int.Parse(args[0], CultureInfo.InvariantCulture) : 50_000;
        var requests = new List<Request>();
        for (int day = 0; day < 4; day++)
            requests.AddRange(LogReader.Read(LogWriter.Write(day, lines)));

        foreach (Summary route in Statistics.Summarise(requests).Take(3))
            Console.WriteLine(JsonSerializer.Serialize(route));
    }
}

static class LogWriter
{
    static readonly string[] Resources = { "orders", "users", "carts", "products", "invoices" };

    public static byte[] Write(int day, int lines)
    {
        var random = new Random(day);
        var archive = new MemoryStream();
        using (var log = new StreamWriter(new GZipStream(archive, CompressionLevel.Optimal)))
        {
            for (int i = 0; i < lines; i++)
                log.WriteLine(Line(new DateTime(2025, 3, 1 + day).AddSeconds(i % 86_400), random));
        }
        return archive.ToArray();
    }

    static string Line(DateTime time, Random random)
    {
        int resource = random.Next(Resources.Length);
        int status = random.Next(50) == 0 ? 500 : 200;
        double milliseconds = -Math.Log(1 - random.NextDouble()) * 20 * (1 + resource);
        return string.Create(CultureInfo.InvariantCulture,
            $"{time:s} GET /api/{Resources[resource]}/{random.Next(100_000)} {status} {milliseconds:F1}");
    }
}

static class LogReader
{
    public static List<Request> Read(byte[] archive)
    {
        var requests = new List<Request>();
        using var log = new StreamReader(new GZipStream(new MemoryStream(archive), CompressionMode.Decompress));
        while (log.ReadLine() is string line)
            requests.Add(Parse(line));
        return requests;
    }

    static Request Parse(string line)
    {
        string[] fields = line.Split(' ');
        return new Request(
            DateTime.Parse(fields[0], CultureInfo.InvariantCulture),
            RouteOf(fields[2]),
            int.Parse(fields[3], CultureInfo.InvariantCulture),
            double.Parse(fields[4], CultureInfo.InvariantCulture));
    }

    // The hot spot: the pattern is parsed again for every line.
    static string RouteOf(string path) => new Regex(@"/\d+(?=/|$)").Replace(path, "/{id}");
}

static class Statistics
{
    public static List<Summary> Summarise(IEnumerable<Request> requests) =>
        requests.GroupBy(request => request.Route).Select(Describe).OrderByDescending(route => route.Median).ToList();

    static Summary Describe(IGrouping<string, Request> route)
    {
        double[] times = route.Select(request => request.Milliseconds).OrderBy(time => time).ToArray();
        return new Summary(route.Key, times.Length, route.Count(request => request.Status >= 500),
            times[times.Length / 2], times[^1]);
    }
}
