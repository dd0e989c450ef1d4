// Runs the scenarios named by its arguments, then those that it reads, a line each, if the last
// argument is "serve". A scenario's own arguments follow colons: "Spin:200".
using System;
using System.Linq;
using System.Reflection;

namespace Recorded;

static class Program
{
    static int Main(string[] args)
    {
        foreach (string word in args)
        {
            if (word != "serve")
            {
                Run(word);
                continue;
            }
            Console.WriteLine($"ready {Environment.ProcessId}");
            while (Console.ReadLine() is string line)
                Run(line);
        }
        return Environment.ExitCode;
    }

    static void Run(string word)
    {
        string[] parts = word.Split(':');
        MethodInfo scenario = new[] { typeof(Hazards), typeof(Accuracy), typeof(Termination), typeof(Host), typeof(Work) }
            .Select(type => type.GetMethod(parts[0])).First(method => method != null)!;
        object?[] arguments = parts.Skip(1).Select(part => (object?)int.Parse(part)).ToArray();
        object? result = scenario.Invoke(null, BindingFlags.DoNotWrapExceptions, null, arguments, null);
        Console.WriteLine($"done {parts[0]} {result}");
    }
}
