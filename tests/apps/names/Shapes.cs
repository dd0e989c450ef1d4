// Types and methods whose names are easy to get wrong.
using System;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

internal struct Bare
{
}

namespace Shop
{
    internal sealed class Outer<TKey>
    {
        internal sealed class Inner<TValue>
        {
            [MethodImpl(MethodImplOptions.NoInlining)]
            public static void Put(TKey key, TValue[] values) { }
        }

        internal sealed class Plain { }
    }

    internal static unsafe class Cart
    {
        [MethodImpl(MethodImplOptions.NoInlining)]
        public static T Echo<T>(T value) => value;

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void Add(int count) { }

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void Add(int count, string name) { }

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void Pass(ref int a, out long b, in decimal c, byte** d, int[][,] e) => b = 0;

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void Call(delegate*<int, void> managed, delegate* unmanaged<nint> native) { }

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void Größe_計算() { }

        public static void Log(string format, __arglist) { }

        public static void LogTwo() => Log("", __arglist(1, 2.0));

        public static Func<int, int> Discount() => price => price - 1;
    }

    internal static class Till
    {
        public static async Task PayAsync() => await Task.Yield();
    }
}
