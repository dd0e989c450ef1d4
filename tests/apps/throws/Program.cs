// Throws and catches a few exceptions, for the `exceptions` example to report.
using System;
using System.Runtime.CompilerServices;

namespace Shop;

internal static class Program
{
    private static int Main()
    {
        int caught = 0;
        foreach (string item in new[] { "crème", "line\nbreak\u001b[2J", null })
        {
            try
            {
                Reserve(item, 3);
            }
            catch (Exception e) when (e is InvalidOperationException or NullReferenceException)
            {
                caught++;
            }
        }
        return caught;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Reserve(string item, int count)
    {
        if (item.Length > count)
            throw new InvalidOperationException($"No {item} left");
    }
}
