// The program's side of tests/profilers/api: it publishes known values, has the profiler run its
// steps, and confirms what only the program can see.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Api;

static unsafe class Probe
{
    public const BindingFlags Declared = (BindingFlags)62;

    static readonly IntPtr Library =
        NativeLibrary.Load(Environment.GetEnvironmentVariable("API_LIBRARY"));
    static readonly IntPtr PublishExport = Export("api_publish");

    static IntPtr Export(string name) => NativeLibrary.GetExport(Library, name);

    public static IntPtr Utf8(string text) => Marshal.StringToCoTaskMemUTF8(text);

    public static string Long(string prefix) => prefix + new string('é', 300);

    public static void Publish(string name, nint value) =>
        ((delegate* unmanaged<IntPtr, nint, void>)PublishExport)(Utf8(name), value);

    public static void PublishClass(string name, Type type) => Publish("&" + name, type.TypeHandle.Value);

    public static void PublishFunction(string name, MethodBase method) =>
        Publish("&" + name, method.MethodHandle.Value);

    // An object's address is its id, until the next collection.
    public static void PublishObject(string name, object it) =>
        Publish(name, Unsafe.As<object, nint>(ref it));

    public static void Describe(params Type[] types)
    {
        foreach (Type type in types)
        {
            Publish(type.Name, type.MetadataToken);
            PublishClass(type.Name, type);
            foreach (MemberInfo member in type.GetMembers(Declared))
            {
                Publish($"{type.Name}.{member.Name}", member.MetadataToken);
                if (member is MethodBase method)
                    PublishFunction($"{type.Name}.{member.Name}", method);
            }
        }
    }

    // A type of the generated source, which the test compiles along with these files.
    public static Type Generated(string name) => Type.GetType("Api." + name, true);

    public static Type[] ManyTypeArgs() => Enumerable.Repeat(typeof(int), 70).ToArray();

    // Runs a step on this thread, inside a callback.
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Step(string name)
    {
        ((delegate* unmanaged<IntPtr, void>)Export("api_run_at_next_exception"))(Export("step_" + name));
        try
        {
            throw new OperationCanceledException(name);
        }
        catch (OperationCanceledException)
        {
        }
    }

    public static void StepOnNativeThread(string name) =>
        ((delegate* unmanaged<IntPtr, void>)Export("api_run_on_native_thread"))(Export("step_" + name));

    // Credits each of the names, separated by spaces, if the two values are equal.
    public static void Confirm(string names, object actual, object expected)
    {
        foreach (string name in names.Split(' '))
        {
            Console.Out.Write(Equals(actual, expected)
                ? $"asserted {name}\n"
                : $"FAIL {name}: the program saw {actual}, not {expected}\n");
        }
    }

    // Something that is released by finalizers takes a few collections.
    public static void CollectUntilDead(WeakReference reference)
    {
        for (int more = 4, tries = 0; more > 0 && tries < 1000; tries++)
        {
            more -= reference.IsAlive ? 0 : 1;
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }
}
