// Prints what methods return, which a profiler has edited.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Runtime.Loader;
using System.Threading;

static class Subjects
{
    internal static int counter = 40;

    public static string Greeting() => "hello";

    public static string Imports() => "plain";

    public static string Tokens() => "plain";

    public static string Describe(object method, object field) =>
        MethodBase.GetMethodFromHandle((RuntimeMethodHandle)method).Name + ' ' +
        FieldInfo.GetFieldFromHandle((RuntimeFieldHandle)field).Name;

    public static int OwnMembers() => 0;

    public static int Divide(int by) => 100 / by;

    public static string Choose(int n) => "plain";

    public static double Native(int n) => n;

    public static int Doubled(int n) => n + 1;

    public static int Early() => Throw();

    public static int Shared<T>(T value) => 1;

    public static int Lines(int n)
    {
        if (n == 0)
            Throw();
        n += Environment.ProcessorCount;
        if (n > 0)
            Throw();
        return n;
    }

    public static int Listed(int n)
    {
        try
        {
            return n > 1 ? "a\"b".Length : Throw();
        }
        catch (InvalidOperationException)
        {
            return counter;
        }
    }

    public static string Underflow() => "intact";
    public static string BadText() => "intact";
    public static string NoSuchType() => "intact";
    public static string NoSuchMethod() => "intact";
    public static string NoSuchToken() => "intact";
    public static string VoidLocal() => "intact";
    public static string Garbage() => "intact";
    public static string Declined() => "intact";

    static int Throw() => throw new InvalidOperationException();

    internal static class Inner
    {
        internal static int Twice(int n) => 2 * n;
        internal static long Twice(long n) => 0;
    }
}

static class Program
{
    static void Main()
    {
        // UTF-8, which is not the default on Windows.
        Console.SetOut(new System.IO.StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true });
        Console.WriteLine($"Greeting={Subjects.Greeting()}");
        Console.WriteLine($"Imports={Subjects.Imports()}");
        Console.WriteLine($"OwnMembers={Subjects.OwnMembers()}");
        Console.WriteLine($"Divide={Subjects.Divide(5)} {Outcome(() => Subjects.Divide(0))}");
        Console.WriteLine($"Choose={Subjects.Choose(0)} {Subjects.Choose(1)} {Subjects.Choose(2)}");
        Console.WriteLine($"Native={Subjects.Native(3)}");
        Console.WriteLine($"Doubled={Subjects.Doubled(20)}");
        Console.WriteLine($"Shared={string.Join(' ', CallShared())}");
        Console.WriteLine($"Lines={Outcome(() => Subjects.Lines(0))} {Outcome(() => Subjects.Lines(1))} {Outcome(Subjects.Early)}");
        Console.WriteLine($"Listed={Subjects.Listed(2)}");
        Console.WriteLine($"Tokens={Subjects.Tokens()}");
        Console.WriteLine($"Reloaded={string.Join(' ', Enumerable.Range(0, 5).Select(_ => GreetFromACopy()))}");
        Func<string>[] refused = [Subjects.Underflow, Subjects.BadText, Subjects.NoSuchType, Subjects.NoSuchMethod,
            Subjects.NoSuchToken, Subjects.VoidLocal, Subjects.Garbage, Subjects.Declined];
        foreach (Func<string> method in refused)
            Console.WriteLine($"{method.Method.Name}={method()}");
    }

    // Collects the copy before, whose module id the runtime may then give to this one.
    static object GreetFromACopy()
    {
        for (int n = 0; n < 4; n++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        var context = new AssemblyLoadContext(null, isCollectible: true);
        Assembly copy = context.LoadFromAssemblyPath(typeof(Program).Assembly.Location);
        object greeting = copy.GetType(nameof(Subjects)).GetMethod(nameof(Subjects.Greeting)).Invoke(null, null);
        context.Unload();
        return greeting;
    }

    // One body, compiled for four instantiations at once, and then once more.
    static IEnumerable<int> CallShared()
    {
        Func<int>[] calls = [() => Subjects.Shared(1), () => Subjects.Shared(1.0), () => Subjects.Shared("s"), () => Subjects.Shared('c')];
        var results = new int[calls.Length];
        using var start = new Barrier(calls.Length);
        var threads = calls.Select((call, n) => new Thread(() => { start.SignalAndWait(); results[n] = call(); })).ToList();
        threads.ForEach(thread => thread.Start());
        threads.ForEach(thread => thread.Join());
        return results.Append(Subjects.Shared(1L));
    }

    // The result, or where the method was when its callee threw.
    static string Outcome(Func<int> call)
    {
        try
        {
            return call().ToString();
        }
        catch (SystemException e)
        {
            StackFrame frame = new StackTrace(e, true).GetFrame(1);
            return $"{frame.GetMethod().Name}:{frame.GetFileLineNumber()}:{frame.GetILOffset()}";
        }
    }
}
