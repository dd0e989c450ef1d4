// Async methods that measure how long they are suspended, for the await event.
//
// Each argument, and then each line of input, is a list of words joined by commas, which run at once
// for the milliseconds of the first: 500,Delay,Semaphore. A word is a method of Waits, Web or
// Pressure. After each list it prints "done", and NAME=MILLISECONDS for each method that waited.
using System;
using System.Collections.Concurrent;
using System.Diagnostics;
using System.Linq;
using System.Threading.Tasks;

static class Program
{
    static readonly ConcurrentDictionary<string, double> waited = new();
    static long end;

    public static bool GoesOn => Stopwatch.GetTimestamp() < end;

    // Allocates nothing before it reads the clock: an allocation can block, which is no suspension.
    public static void Count(string name, long start)
    {
        double time = Stopwatch.GetElapsedTime(start).TotalMilliseconds;
        waited.AddOrUpdate(name, static (_, time) => time, static (_, sum, time) => sum + time, time);
    }

    static Task Start(string word) =>
        (Task)new[] { typeof(Waits), typeof(Web), typeof(Pressure) }
            .Select(type => type.GetMethod(word))
            .First(method => method != null)
            .Invoke(null, null);

    static void Run(string list)
    {
        string[] words = list.Split(',');
        end = Stopwatch.GetTimestamp() + long.Parse(words[0], null) * Stopwatch.Frequency / 1000;
        Task.WaitAll(words.Skip(1).Select(Start).ToArray());
        Console.WriteLine("done " + string.Join(' ', waited.Select(it => $"{it.Key}={it.Value:F0}")));
        waited.Clear();
    }

    static async Task Main(string[] lists)
    {
        long start = Stopwatch.GetTimestamp();
        await Task.Delay(lists.Length > 0 ? 300 : 0);
        Count("Program.Main", start);
        // Not on a thread of the pool, which Starve needs for itself.
        var runner = new System.Threading.Thread(() =>
        {
            Array.ForEach(lists, Run);
            while (Console.ReadLine() is string list)
                Run(list);
        });
        runner.Start();
    }
}

/// <summary>Counts the time until it is disposed as a wait of the method that made it.</summary>
readonly struct Timed(string name) : IDisposable
{
    readonly long start = Stopwatch.GetTimestamp();

    public void Dispose() => Program.Count(name, start);
}
