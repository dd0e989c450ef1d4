using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Shop;

static class Catalog
{
    internal static event Action<int, decimal>? PriceChanged;

    internal static void SetPrice(int item, decimal price) => PriceChanged?.Invoke(item, price);
}

sealed class Basket
{
    readonly decimal[] prices = new decimal[250];

    Basket() => Catalog.PriceChanged += Reprice;

    // Runs once, before the shop opens, and means to keep none of them.
    internal static void CheckSaved()
    {
        for (int saved = 0; saved < 20_000; saved++)
            _ = new Basket();
        Catalog.SetPrice(0, 9.99m);
    }

    void Reprice(int item, decimal price) => prices[item] = price;
}

static class Photos
{
    const int Size = 64 * 1024;

    [MethodImpl(MethodImplOptions.NoInlining)]
    internal static string Show(int item)
    {
        byte[] row = new byte[1024];
        nint original = Marshal.AllocHGlobal(4 * Size);
        nint scaled = Marshal.AllocHGlobal(Size);
        for (int offset = 0; offset < Size; offset += row.Length)
        {
            Marshal.Copy(row, 0, original + 4 * offset, row.Length);
            Marshal.Copy(row, 0, scaled + offset, row.Length);
        }
        Marshal.FreeHGlobal(original);
        return $"{Size} bytes of item {item}";
    }
}
