// Spins on one line. With "wait" it first says "ready" and reads a line, and at the end says "done"
// and reads another; a second argument is a native library whose `spin` it then calls too.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace HotLine;

public static unsafe class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static long Spin(long x, int steps)
    {
        for (int i = 0; i < steps; i++)
            x = (((x * x | 1) * x | 1) * x | 1) * x | 1; // hottest
        return x;
    }

    private static void Main(string[] args)
    {
        var native = (delegate* unmanaged<int, long>)(args.Length > 1 ? NativeLibrary.GetExport(NativeLibrary.Load(args[1]), "spin") : 0);
        // The first round compiles all that the second needs.
        for (int round = args.Length > 0 ? 0 : 1; round < 2; round++)
        {
            Spin(3, round * 30_000_000);
            if (native != null)
                native(round * 30_000_000);
            if (args.Length == 0)
                return;
            Console.WriteLine(round == 0 ? "ready" : "done");
            Console.ReadLine();
        }
    }
}
