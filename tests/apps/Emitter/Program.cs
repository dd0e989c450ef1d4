// Writes events of each kind that EventSource can, collects, and throws.
using System;
using System.Diagnostics.Tracing;

[EventSource(Name = "Test-Manifest")]
sealed class Manifest : EventSource
{
    [Event(1)]
    public void Ordered(string item, int count, bool urgent, double price, Guid order, long debt, byte shelf) =>
        WriteEvent(1, item, count, urgent, price, order, debt, shelf);

    [Event(2)]
    public void Stored(long id, byte[] data) => WriteEvent(2, id, data);
}

[EventSource(Name = "Test-Described")]
sealed class Described() : EventSource(EventSourceSettings.EtwSelfDescribingEventFormat)
{
    [Event(1)]
    public void Listed(int[] sizes, int after) => WriteEvent(1, sizes, after);

    [Event(2)]
    public void Priced(decimal price, string item, bool taxed) => WriteEvent(2, price, item, taxed);

    [Event(3)]
    public void Counted(int? count, int after) => WriteEvent(3, count, after);

    [Event(4)]
    public void Took(TimeSpan time, int after) => WriteEvent(4, time, after);

    [Event(5)]
    public void Due(DateTimeOffset time, int after) => WriteEvent(5, time, after);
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
        manifest.Stored(5, [1, 2, 3]);

        using var described = new Described();
        described.Write("Moved", new { Fast = true, To = new Point { X = -4, Y = 9 }, Why = "wind", Ratio = 0.5f });
        described.Listed([5, 6, 7], 11);
        described.Write("Undescribed", new { Sizes = new[] { 5, 6, 7 } });
        described.Priced(1.5m, "tea", true);
        described.Write("Paid", new { Sum = 2.25m, To = "the grocer" });
        described.Counted(3, 7);
        described.Took(TimeSpan.FromSeconds(1), 7);
        described.Due(DateTimeOffset.UnixEpoch, 7);
        described.Write("Flagged", new { Hot = true, Sweet = false, Item = "cocoa" });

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
