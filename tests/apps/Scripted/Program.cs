// Does what its arguments say, then what each line of its input says, and answers "did STEP".
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
using System.Threading;

namespace Scripted;

internal sealed class ScriptedException(string message) : Exception(message);

internal static class Outer<T>
{
    internal sealed class Größe
    {
        [MethodImpl(MethodImplOptions.NoInlining)]
        internal static int Measure(T value, string[] units) => value.GetHashCode() + units.Length;
    }
}

internal static class Program
{
    private static PosixSignalRegistration s_registration;
    private static int s_interrupts;

    private static void Main(string[] steps)
    {
        Console.WriteLine($"ready {Environment.ProcessId}");
        foreach (string step in steps)
        {
            Do(step);
        }
        while (Console.ReadLine() is string step)
        {
            Do(step);
        }
    }

    private static void Do(string step)
    {
        string[] words = step.Split(' ', 2);
        int Number() => int.Parse(words[1], provider: null);
        switch (words[0])
        {
            case "exit": Environment.Exit(Number()); break;
            case "stderr": Console.Error.WriteLine(words[1]); break;
            case "load": Assembly.Load(words[1]); break;
            case "unload": LoadAndUnload(); break;
            case "generic": Outer<int>.Größe.Measure(1, words); break;
            case "dynamic": RunDynamicMethod(); break;
            case "thread": RunThread(words[1]); break;
            case "gc": GC.Collect(Number()); break;
            case "background-gc": CollectInBackground(); break;
            case "throw": Throw(1, System.Text.RegularExpressions.Regex.Unescape(words[1])); break;
            case "flood": Throw(Number(), new string('x', 20_000)); break;
            case "throw-many": Throw(Number(), "again"); break;
            case "storm": Storm(Number()); break;
            case "runtime-errors": RaiseRuntimeErrors(); break;
            case "crash": Fail("the end"); break;
            case "listeners": Console.WriteLine($"listeners {HasListeners()}"); break;
            case "child": RunChild(); break;
            case "count-interrupts": CountInterrupts(); break;
            default: throw new ArgumentException(step);
        }
        Console.WriteLine($"did {words[0]}");
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Fail(string message) => throw new ScriptedException(message);

    private static void Throw(int times, string message)
    {
        for (int i = 0; i < times; i++)
        {
            try
            {
                Fail(message);
            }
            catch (ScriptedException)
            {
            }
        }
    }

    private static void RaiseRuntimeErrors()
    {
        var invalid = new DynamicMethod("Invalid", typeof(void), []);
        invalid.GetILGenerator().Emit(OpCodes.Pop);
        invalid.GetILGenerator().Emit(OpCodes.Ret);
        Action[] actions = [() => invalid.CreateDelegate<Action>()(), () => Assembly.Load("Absent"), Rethrow, Dereference];
        foreach (Action action in actions)
        {
            try
            {
                action();
            }
            catch (Exception error) when (error is SystemException or ScriptedException)
            {
            }
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Rethrow()
    {
        try
        {
            Fail("twice");
        }
        catch (ScriptedException)
        {
            Console.WriteLine("rethrowing");
            throw;
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Dereference() => Console.WriteLine(s_registration.GetHashCode());

    private static void RunThread(string name)
    {
        var thread = new Thread(() => Thread.CurrentThread.Name = name + " again") { Name = name };
        thread.Start();
        thread.Join();
    }

    private static void RunDynamicMethod()
    {
        var method = new DynamicMethod("DynamicCode", typeof(int), [typeof(int)]);
        ILGenerator il = method.GetILGenerator();
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ret);
        method.CreateDelegate<Func<int, int>>()(1);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference UseCopyOfSelf()
    {
        var context = new AssemblyLoadContext("copy", isCollectible: true);
        Assembly copy = context.LoadFromAssemblyPath(typeof(Program).Assembly.Location);
        Type generic = copy.GetType("Scripted.Outer`1+Größe").MakeGenericType(copy.GetType("Scripted.ScriptedException"));
        Activator.CreateInstance(generic);
        context.Unload();
        return new WeakReference(context, trackResurrection: true);
    }

    // Whether some EventPipe session takes the runtime's events.
    private static bool HasListeners()
    {
        foreach (var source in System.Diagnostics.Tracing.EventSource.GetSources())
        {
            if (source.Name == "Microsoft-Windows-DotNETRuntime")
            {
                return source.IsEnabled();
            }
        }
        throw new InvalidOperationException("the runtime has no event source");
    }

    private static void LoadAndUnload()
    {
        WeakReference context = UseCopyOfSelf();
        // The runtime frees its own side a few collections after the context has gone.
        for (int more = 5; more > 0; more -= context.IsAlive ? 0 : 1)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }

    private static void CollectInBackground()
    {
        // The runtime blocks anyway while the heap is small. Only a background collection pauses twice.
        var kept = new List<byte[]>();
        while (GC.GetGCMemoryInfo(GCKind.Background).PauseDurations[1] == TimeSpan.Zero && kept.Count < 500_000)
        {
            for (int i = 0; i < 10_000; i++)
            {
                kept.Add(new byte[500]);
            }
            GC.Collect(2, GCCollectionMode.Forced, blocking: false);
        }
        GC.Collect();
        GC.KeepAlive(kept);
    }

    // Every kind of event, on several threads, until the program ends.
    private static void Storm(int threads)
    {
        Action[] actions = [LoadAndUnload, RunDynamicMethod, () => RunThread("brief"), () => Throw(5, "storm")];
        for (int i = 0; i < threads; i++)
        {
            Action action = actions[i % actions.Length];
            new Thread(() =>
            {
                while (true)
                {
                    action();
                    Thread.Sleep(5);
                }
            })
            { IsBackground = true }.Start();
        }
    }

    private static void RunChild()
    {
        using Process child = Process.Start(Environment.ProcessPath, [typeof(Program).Assembly.Location, "exit 0"]);
        child.WaitForExit();
    }

    private static void CountInterrupts()
    {
        s_registration = PosixSignalRegistration.Create(PosixSignal.SIGINT, signal =>
        {
            signal.Cancel = true;
            Console.WriteLine($"interrupt {Interlocked.Increment(ref s_interrupts)}");
        });
        GC.KeepAlive(s_registration);
    }
}
