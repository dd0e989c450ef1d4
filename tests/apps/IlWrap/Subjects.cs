// The methods that get wrapped.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Subjects;

static unsafe class Plain
{
    static volatile int touched;

    public static string Sign(int n)
    {
        if (n < 0)
            return "-";
        if (n > 0)
            return "+";
        return "0";
    }

    public static int CountDown(int n)
    {
        do
            n--;
        while (n > 0);
        return n;
    }

    // Long enough for the runtime to swap its code while it runs.
    public static long Sum(int count)
    {
        long sum = 0;
        for (int i = 0; i < count; i++)
            sum += i;
        return sum;
    }

    public static int Factorial(int n) => n == 0 ? 1 : n * Factorial(n - 1);

    public static int Throws(string message) => throw new InvalidOperationException(message);

    public static int Length(string text) => text.Length;

    public static string Handles()
    {
        try
        {
            return Throws("b").ToString();
        }
        catch (InvalidOperationException e) when (e.Message == "b")
        {
            return "caught";
        }
        finally
        {
            Probe.Events.Add("finally");
        }
    }

    // Exception c is on its way out when d, which is caught, takes its place.
    public static string Replaces()
    {
        try
        {
            try
            {
                Throws("c");
            }
            finally
            {
                Throws("d");
            }
        }
        catch (InvalidOperationException e) when (e.Message == "d")
        {
        }
        return "survived";
    }

    public static int Allocates(int count)
    {
        Span<int> zeros = stackalloc int[count];
        return zeros.IndexOf(1) + zeros.Length;
    }

    public static ref int Second(int[] items) => ref items[1];

    public static ref readonly int ReadOnly(int[] items) => ref items[1];

    public static ReadOnlySpan<char> Rest(string text) => text.AsSpan(1);

    public static T Same<T>(T value) => value;

    public static string Describe<T>(T[] items)
    {
        touched++;
        return items[0].ToString();
    }

    public static char Pins(string text)
    {
        fixed (char* first = text)
            return *first;
    }

    public static delegate*<int, string> Pointer() => &Sign;

    [MethodImpl(MethodImplOptions.Synchronized)]
    public static bool Locked() => Monitor.IsEntered(typeof(Plain));

    public static IEnumerable<int> Items()
    {
        try
        {
            yield return 1;
            yield return 2;
        }
        finally
        {
            touched++;
        }
    }
}

class Base
{
    protected Base(int n) => _ = n < 0 ? Plain.Throws("e") : n;
}

sealed class Derived(int n) : Base(n)
{
    static Derived() => Probe.Events.Add("static");

    public string Name { get; init; }
}

// C# writes neither tail. nor jmp. The profiler adds the prefix to each call before a ret in these
// types, and makes Jump a jmp to Plain.Sign.
static unsafe class Tails
{
    public static string Jump(int n) => Plain.Sign(n);

    public static string Even(int n, string result)
    {
        if (n == 0)
            return result;
        return Odd(n - 1, result, 1.5, new Pair());
    }

    static string Odd(int n, string result, double real, Pair pair) => Even(n - 1, result);

    public static T ToGeneric<T>(T value) => Plain.Same(value);

    public static string ToPointer(delegate*<int, string> function) => function(1);

    public static int ToVirtual(IList<int> list) => list.IndexOf(5);

    public static long ToBox(Box<long> box) => box.Pick(null);

    public static int ToForeign(ref TimeSpan time) => time.Days;
}

struct Pair(long first, long second)
{
    public readonly long Other() => Total();

    readonly long Total() => first + second;
}

sealed class Box<T>(T value)
{
    public T Pick(List<T> others) => Choose(others, value);

    T Choose(List<T> others, T fallback) => others == null ? fallback : others[0];
}
