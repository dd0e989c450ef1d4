// Calls methods of every shape, and prints for each case: its name, its result, and the calls that
// Probe got. Without a profiler, Probe gets none.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using Subjects;

static class Probe
{
    internal static readonly List<string> Events = [];
    internal static bool Quiet;

    public static void Enter(string method) => Note("+" + method);

    public static void Exit(string method, object thrown) =>
        Note("-" + method + (thrown is Exception e ? "!" + e.Message : ""));

    static void Note(string text)
    {
        if (!Quiet)
            Events.Add(text);
    }
}

static unsafe class Program
{
    static void Main()
    {
        Case("returns", () => Plain.Sign(-5) + Plain.Sign(0) + Plain.Sign(5));
        Case("loop at the start", () => Plain.CountDown(3));
        Case("hot loop", () => Plain.Sum(300_000));
        Case("recursion", () => Plain.Factorial(2));
        Case("throw", () => Plain.Throws("a"));
        Case("null", () => Plain.Length(null));
        Case("own handlers", () => Plain.Handles());
        Case("replaced exception", () => Plain.Replaces());
        Case("localloc", () => Plain.Allocates(10));
        Case("by reference", () => { int[] a = [1, 2]; Plain.Second(a) = 7; return Plain.ReadOnly(a); });
        Case("span", () => Plain.Rest("abc").ToString());
        Case("generic", () => (Plain.Same("s"), Plain.Same(1.5), Plain.Same((1L, "x", 2m))));
        Case("prefixes", () => Plain.Describe([4]));
        Case("pinned", () => Plain.Pins("p"));
        Case("function pointer", () => Plain.Pointer()(1));
        Case("synchronized", () => Plain.Locked());
        Case("constructors", () => new Derived(3) { Name = "n" }.Name);
        Case("failed constructor", () => new Derived(-1));
        Case("iterator", () => Plain.Items().Sum());
        Case("jmp", () => Tails.Jump(4));
        Case("tail call", () => Tails.Even(2, "r"));
        Case("tail shapes", () => Tails.ToGeneric("g") + Tails.ToPointer(&Plain.Sign) + new Pair(1, 2).Other());
        Case("tail to instances", () => Tails.ToVirtual(new List<int> { 5 }) + Tails.ToBox(new Box<long>(6)));
        Case("tail to a foreign struct", () => { var t = TimeSpan.FromDays(2); return Tails.ToForeign(ref t); });
        Probe.Quiet = true;
        // Only the profiler makes these tail calls. Any argument leaves them out.
        if (Environment.GetEnvironmentVariable("CORECLR_PROFILER") != null && Environment.GetCommandLineArgs().Length == 1)
            Case("deep tail calls", () => Tails.Even(1_000_000, "r"));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Case(string name, Func<object> run)
    {
        object result;
        try
        {
            result = run();
        }
        catch (Exception e)
        {
            result = e.GetType().Name;
        }
        Console.WriteLine($"{name}|{result}|{string.Join(' ', Probe.Events)}");
        Probe.Events.Clear();
    }
}
