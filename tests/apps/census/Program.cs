// Keeps a known heap until its input ends, for the `heap_census` example to count.
using System;
using System.Linq;

namespace Shop;

internal sealed class Order
{
    public long Number { get; init; }
}

internal static class Program
{
    private static void Main()
    {
        Order[] orders = Enumerable.Range(0, 60_000).Select(n => new Order { Number = n }).ToArray();
        Array.Clear(orders, 50_000, 10_000);
        Console.WriteLine("ready");
        Console.In.ReadToEnd();
        GC.KeepAlive(orders);
    }
}
