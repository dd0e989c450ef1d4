// Scenarios whose allocations, waits, throws and collections are known. Runs those named by its
// arguments, then those that it reads, a line each, if the last argument is "serve". A scenario's
// own arguments follow colons: "Throw:1000".
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading;

namespace Events;

static class Program
{
    static void Main(string[] args)
    {
        foreach (string word in args.SelectMany(word => word == "serve" ? Requests() : [word]))
        {
            string[] parts = word.Split(':');
            MethodInfo scenario = typeof(Program).Assembly.GetTypes()
                .Select(type => type.GetMethod(parts[0], BindingFlags.Public | BindingFlags.Static))
                .First(method => method != null)!;
            object[] arguments = [.. parts.Skip(1).Select(int.Parse)];
            Console.WriteLine($"done {parts[0]} {scenario.Invoke(null, arguments)}");
        }
    }

    static IEnumerable<string> Requests()
    {
        Console.WriteLine("ready");
        while (Console.ReadLine() is string line)
            yield return line;
    }

    internal static Thread Start(string name, ThreadStart work)
    {
        var thread = new Thread(work) { Name = name, IsBackground = true };
        thread.Start();
        return thread;
    }

    internal static void Together(string name, params ThreadStart[] jobs) =>
        jobs.Select((job, i) => Start($"{name} {i}", job)).ToList().ForEach(thread => thread.Join());
}
