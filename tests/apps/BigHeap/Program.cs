// Holds a heap of a given shape and size. For each line of input, it prints the longest time for
// which one of its threads could not run since the last; "collect" first collects the whole heap.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;

namespace BigHeap;

sealed class Order
{
    public required string Name;
    public required List<Line> Lines;
    public required Customer Customer;
}

sealed class Line { public decimal Price; }
sealed class Customer;
sealed class Vertex { public Vertex? A, B, C, D; }
sealed class Link { public Link? Next; }

static class Program
{
    const int ObjectsPerOrder = 6;

    static readonly Dictionary<int, Order> orders = new();
    static Link? list;
    static Vertex? graph;
    static long longestStop;

    static void Main(string[] args)
    {
        int objects = int.Parse(args[1]);
        if (args[0] == "list")
            for (int i = 0; i < objects; i++)
                list = new Link { Next = list };
        else if (args[0] == "random")
            AddGraph(objects);
        else
            AddOrders(objects / ObjectsPerOrder);
        GC.Collect();
        GC.Collect();
        new Thread(Watch) { IsBackground = true }.Start();
        Console.WriteLine("ready");
        while (Console.ReadLine() is { } line)
        {
            if (line == "collect")
                GC.Collect();
            Thread.Sleep(20);
            Console.WriteLine($"stopped {Interlocked.Exchange(ref longestStop, 0) / (double)Stopwatch.Frequency}");
        }
    }

    static void AddOrders(int count)
    {
        var customers = new Customer[1000];
        var random = new Random(1);
        for (int i = 0; i < count; i++)
            orders[i] = new Order
            {
                Name = $"order {i}",
                Lines = [new() { Price = i }, new() { Price = 1 }],
                Customer = customers[random.Next(customers.Length)] ??= new(),
            };
    }

    // The worst case: four references from each object, to anywhere in the heap.
    static void AddGraph(int count)
    {
        var all = new Vertex[count];
        var random = new Random(1);
        for (int i = 0; i < count; i++)
            all[i] = new();
        Vertex Any() => all[random.Next(count)];
        foreach (var it in all)
            (it.A, it.B, it.C, it.D) = (Any(), Any(), Any(), Any());
        graph = all[0];
    }

    static void Watch()
    {
        for (long before = Stopwatch.GetTimestamp(), now; ; before = now)
        {
            Thread.Sleep(1);
            now = Stopwatch.GetTimestamp();
            longestStop = Math.Max(longestStop, now - before);
        }
    }
}
