using System;
using System.Diagnostics.Tracing;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading;

namespace Events;

// The program's own use of the runtime's events, as in a library of metrics.
static class Listening
{
    const string Runtime = "Microsoft-Windows-DotNETRuntime";
    const EventKeywords Collections = (EventKeywords)0x1, Compilations = (EventKeywords)0x10;

    static Listener? listener;
    static EventLevel level;
    static int ticks, starts, compilations;
    static IntPtr provider, verboseEvent;

    sealed class Listener : EventListener
    {
        protected override void OnEventSourceCreated(EventSource eventSource)
        {
            if (eventSource.Name == Runtime)
                EnableEvents(eventSource, level, Collections | Compilations);
        }

        protected override void OnEventWritten(EventWrittenEventArgs eventData)
        {
            ticks += eventData.EventId == 10 ? 1 : 0;
            compilations += eventData.EventId == 145 ? 1 : 0;
            if (eventData.EventId == 1)
                Volatile.Write(ref starts, (int)(uint)eventData.Payload![0]!);
        }
    }

    public static void Listen(int wanted)
    {
        level = (EventLevel)wanted;
        listener = new Listener();
    }

    public static void StopListening() =>
        listener!.DisableEvents(EventSource.GetSources().First(source => source.Name == Runtime));

    // The ticks and the compilations received since the last call. Events come late, but in order.
    public static string Received()
    {
        _ = Problems.ThrowFromNewMethods(1);
        GC.Collect();
        int last = GC.CollectionCount(0);
        _ = SpinWait.SpinUntil(() => Volatile.Read(ref starts) >= last, 20_000);
        return $"{Interlocked.Exchange(ref ticks, 0)} {Interlocked.Exchange(ref compilations, 0)}";
    }

    // How many sessions make the runtime raise an event for each pinned object in each pause. An
    // event holds their bits, so this defines one like that, in a provider of the same name.
    public static int PinningSessions()
    {
        if (provider == IntPtr.Zero)
        {
            Type pipe = typeof(object).Assembly.GetType("System.Diagnostics.Tracing.EventPipeInternal")!;
            object? Call(string name, params object?[] arguments) =>
                pipe.GetMethod(name, BindingFlags.NonPublic | BindingFlags.Static)!.Invoke(null, arguments);
            provider = (IntPtr)Call("CreateProvider", Runtime, IntPtr.Zero, null)!;
            verboseEvent = (IntPtr)Call("DefineEvent", provider, 1u, (long)Collections, 0u, (uint)EventLevel.Verbose, null, 0u)!;
        }
        return BitOperations.PopCount((ulong)Marshal.ReadInt64(verboseEvent, 8));
    }

    public static void Pin(int objects)
    {
        for (int i = 0; i < objects; i++)
            _ = GCHandle.Alloc(new byte[8], GCHandleType.Pinned);
        GC.Collect();
    }
}
