using System;
using System.Runtime.CompilerServices;

namespace Events;

// A known number of exceptions, from known sites.
static class Throws
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Often() => throw new FormatException();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Sometimes() => throw new FormatException();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Dereference(string? text) => text!.Length;

    // Three in four from one site and the rest from another, in strict rhythm; and ten faults.
    public static void Throw(int count)
    {
        for (int i = 0; i < count; i++)
        {
            try
            {
                if (i % 4 == 0)
                    Sometimes();
                else
                    Often();
            }
            catch (FormatException) { }
        }
        for (int i = 0; i < 10; i++)
        {
            try { _ = Dereference(null); }
            catch (NullReferenceException) { }
        }
    }
}
