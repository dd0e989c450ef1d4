using System;
using System.Collections.Concurrent;
using System.Globalization;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Shop;

// No method is inlined, because after an attach an inlined method counts as its caller.
static class Orders
{
    internal static string Place(int item, string coupon)
    {
        Stock.Reserve(item);
        byte[] receipt = Receipts.Print(item, 100 - Coupons.Discount(coupon));
        Receipts.Archive(receipt);
        return $"{receipt.Length} bytes of receipt";
    }
}

static class Stock
{
    static readonly int[] reserved = new int[100];

    [MethodImpl(MethodImplOptions.NoInlining)]
    internal static void Reserve(int item)
    {
        lock (reserved)
        {
            reserved[item]++;
            Thread.Sleep(10); // stands for a call to a database
        }
    }
}

static class Coupons
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    internal static int Discount(string coupon)
    {
        try
        {
            return int.Parse(coupon, CultureInfo.InvariantCulture);
        }
        catch (FormatException)
        {
            return 0;
        }
    }
}

static class Receipts
{
    static readonly ConcurrentQueue<byte[]> archive = new();

    [MethodImpl(MethodImplOptions.NoInlining)]
    internal static byte[] Print(int item, int price)
    {
        string[] lines = [.. Enumerable.Range(0, 1000).Select(line => $"{line,8}: item {item,4} at {price,4}")];
        return System.Text.Encoding.UTF8.GetBytes(string.Join('\n', lines));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    internal static void Archive(byte[] receipt)
    {
        var copy = new byte[receipt.Length];
        receipt.CopyTo(copy, 0);
        archive.Enqueue(copy);
    }
}
