// The program that the code samples of the kit's docs run against.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Probes
{
    public static class Probe
    {
        public static void Enter() => Console.WriteLine("probe: enter");

        public static void Exit(object exception) =>
            Console.WriteLine($"probe: exit {exception?.GetType().Name}");
    }
}

namespace Shop
{
    sealed class SoldOutException : Exception
    {
        public readonly List<int> Items = new() { 1, 2, 3 };

        public SoldOutException() : base("sold out") { }
    }

    static class Till
    {
        static void Main()
        {
            Console.WriteLine("ready");
            Console.ReadLine();
            Console.WriteLine($"found [{Find(7) ?? "null"}]");
            try { Reserve(); }
            catch (SoldOutException) { Close(); }
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        static string Find(int item) => item > 0 ? null : "nothing";

        [MethodImpl(MethodImplOptions.NoInlining)]
        static void Reserve() => throw new SoldOutException();

        [MethodImpl(MethodImplOptions.NoInlining)]
        static void Close() => Console.WriteLine("closed");
    }
}
