// Writes events of each kind that EventSource can, collects, and throws.
using System;
using System.Diagnostics.Tracing;

[EventSource(Name = "Test-Manifest")]
sealed class Manifest : EventSource
{
    [Event(1)]
    public void Ordered(string item, int count, bool urgent, double price, Guid order, long debt, byte shelf) =>
        WriteEvent(1, item, count, urgent, price, order, debt, shelf);
}

[EventSource(Name = "Test-Described")]
sealed class Described() : EventSource(EventSourceSettings.EtwSelfDescribingEventFormat)
{
    [Event(1)]
    public void Listed(int[] sizes, int after) => WriteEvent(1, sizes, after);
}

[EventData]
sealed class Point
{
    public int X { get; set; }
    public short Y { get; set; }
}

static class Program
{
    static void Main()
    {
        using var manifest = new Manifest();
        manifest.Ordered("thé ☕", 3, true, 2.5, new Guid("00112233-4455-6677-8899-aabbccddeeff"), -7, 200);

        using var described = new Described();
        described.Write("Moved", new { Fast = true, To = new Point { X = -4, Y = 9 }, Why = "wind", Ratio = 0.5f });
        described.Listed([5, 6, 7], 11);
        described.Write("Undescribed", new { Sizes = new[] { 5, 6, 7 } });

        GC.Collect(1);
        try
        {
            throw new InvalidOperationException("no ☃ today");
        }
        catch (InvalidOperationException)
        {
        }
    }
}
