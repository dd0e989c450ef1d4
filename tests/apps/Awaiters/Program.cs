// Two callers, First and Second, share an async helper 2:1, in each way that .NET has to await.
// Runs the words in its arguments, then those that it reads, a line each, if the last is "serve":
//
//   Plain:300     a method of Shapes, for 300 steps; prints "done Plain FIRST SECOND", as measured
//   All:300       each shape in turn, but for Deep and Opaque
//   Load:PATH     takes the shapes from that library, such as the one made of Shapes.fs
//   Work:Alloc    what a step does from now on: see Work
//   Collect       compacting collections from now on, one after another
//   CollectOnce   one collection
//   Background    background collections from now on
//   Pending:1000  leaves so many tasks suspended
//   Unload:20     so many times, runs some shapes in a copy of this assembly, and unloads it
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;

namespace Awaiters;

static class Program
{
    static Work work;
    static Type shapes = typeof(Shapes);

    static void Main(string[] args)
    {
        foreach (string word in args.SelectMany(word => word == "serve" ? Requests() : [word]))
            Run(word);
    }

    static IEnumerable<string> Requests()
    {
        Console.WriteLine($"ready {Environment.ProcessId}");
        while (Console.ReadLine() is string line)
            yield return line;
    }

    static void Run(string word)
    {
        string name = word.Split(':')[0], argument = word.Split(':')[^1];
        object? result = null;
        switch (name)
        {
            case "Load": shapes = Assembly.LoadFrom(argument).GetType("Shapes")!; break;
            case "Work": work = Enum.Parse<Work>(argument); break;
            case "Collect": Disturbances.Collect(); break;
            case "CollectOnce": GC.Collect(); break;
            case "Background": Disturbances.CollectInBackground(); break;
            case "Pending": Disturbances.LeavePending(int.Parse(argument)); break;
            case "Unload": result = Disturbances.Unload(int.Parse(argument)); break;
            case "All":
                foreach (MethodInfo shape in shapes.GetMethods(BindingFlags.Public | BindingFlags.Static))
                {
                    if (shape.Name is not (nameof(Shapes.Deep) or nameof(Shapes.Opaque)))
                        Run($"{shape.Name}:{argument}");
                }
                break;
            default: result = Measure(name, int.Parse(argument)); break;
        }
        Console.WriteLine($"done {name} {result}");
    }

    public static string Measure(string name, int steps)
    {
        var shape = shapes.GetMethod(name)!.CreateDelegate<Func<Job, Task>>();
        Job first = new(work, name, isFirst: true, steps * 2 / 3), second = new(work, name, isFirst: false, steps / 3);
        Both(shape, first, second).Wait();
        return $"{first.Measured} {second.Measured}";
    }

    static async Task Both(Func<Job, Task> shape, Job first, Job second)
    {
        await Task.WhenAll(First(shape, first), Second(shape, second)); // awaits in Both
    }

    static async Task First(Func<Job, Task> shape, Job job)
    {
        await Task.Delay(1);
        while (job.StartRound())
            await shape(job); // awaits in First
    }

    static async Task Second(Func<Job, Task> shape, Job job)
    {
        await Task.Delay(1);
        while (job.StartRound())
            await shape(job); // awaits in Second
    }
}
