// Types whose metadata and layout the profiler has hard-coded.
using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[assembly: System.Reflection.AssemblyVersion("1.2.3.4")]
[assembly: TypeForwardedTo(typeof(Uri))]

namespace Api;

[Description("hi")]
class Sample : IDisposable
{
    public const string Greeting = "héllo";
    public const int Answer = 42;
    public static int Shared;
    [ThreadStatic]
    public static int PerThread;
    public int Number;
    public string Text;

    public event EventHandler Changed { add { } remove { } }

    public int Size { get => Number; set => Number = value; }

    public static ReadOnlySpan<byte> Primes => new byte[] { 2, 3, 5, 7, 11, 13, 17 };

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Add(int left, int right = 5) => left + right;

    public static T Echo<T>(T value) where T : struct, IComparable => value;

    public static int NeverCalled()
    {
        var list = new List<Sample>();
        for (long i = 0; i < 3; i++)
            list.Add(null);
        return Echo(list.Count) + "a\0b".GetHashCode();
    }

    [DllImport("libc", EntryPoint = "abs", CallingConvention = CallingConvention.Cdecl)]
    internal static extern int Absolute([MarshalAs(UnmanagedType.I4)] int value);

    void IDisposable.Dispose() { }

    public class Nested
    {
        public static Type Convention() => typeof(CallConvCdecl);
    }
}

class Pair<TKey, TValue> : Sample where TKey : class { }

[StructLayout(LayoutKind.Explicit, Pack = 4, Size = 24)]
struct Overlay
{
    [FieldOffset(0)]
    public int Low;
    [FieldOffset(12)]
    public int High;
}
