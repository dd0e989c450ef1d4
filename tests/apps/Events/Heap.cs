using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Events;

// 64 bytes, with its header.
sealed class Node(Node? next)
{
    internal readonly Node? Next = next;
    internal (long, long, long, long, long) Padding { get; set; }
}

// Known allocations, live objects and collections.
static class Heap
{
    const int Megabyte = 1 << 20;
    const MethodImplOptions NoInlining = MethodImplOptions.NoInlining;

    static volatile object? sink;
    static Node? nodes;
    static readonly List<byte[]> arrays = [];

    [MethodImpl(NoInlining)]
    static void SmallObjects(int megabytes)
    {
        for (int i = 0; i < megabytes * (Megabyte / 64); i++)
            sink = new Node(null);
    }

    [MethodImpl(NoInlining)]
    static void MediumArrays(int megabytes)
    {
        for (int i = 0; i < megabytes * 16; i++)
            sink = new long[Megabyte / 16 / 8];
    }

    [MethodImpl(NoInlining)]
    static void LargeArrays(int megabytes)
    {
        for (int i = 0; i < megabytes; i++)
            sink = new byte[Megabyte];
    }

    static long Measure(Action<int> site, int megabytes)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        site(megabytes);
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    // The bytes of the whole process since `before`, and of each site.
    public static string Allocate(int rounds)
    {
        long before = GC.GetTotalAllocatedBytes(precise: true), small = 0, medium = 0, large = 0;
        for (int i = 0; i < rounds; i++)
        {
            small += Measure(SmallObjects, 60);
            medium += Measure(MediumArrays, 30);
            large += Measure(LargeArrays, 10);
        }
        return $"{GC.GetTotalAllocatedBytes(precise: true) - before} {small} {medium} {large}";
    }

    public static void AllocateSmall(int megabytes) => SmallObjects(megabytes);

    // From under more frames than a stack may have.
    public static void AllocateDeep() => AllocateUnder(3000);

    [MethodImpl(NoInlining)]
    static void AllocateUnder(int depth)
    {
        if (depth > 0)
            AllocateUnder(depth - 1);
        else
            LargeArrays(2);
        sink = null;
    }

    [MethodImpl(NoInlining)]
    static void KeepObjects()
    {
        for (int i = 0; i < Megabyte / 64; i++)
            nodes = new Node(nodes);
    }

    [MethodImpl(NoInlining)]
    static void KeepArrays() => arrays.Add(new byte[Megabyte]);

    [MethodImpl(NoInlining)]
    static void KeepNothing()
    {
        SmallObjects(1);
        LargeArrays(1);
        sink = null;
    }

    public static void Keep(int megabytes)
    {
        for (int i = 0; i < megabytes; i++)
        {
            KeepObjects();
            KeepArrays();
            KeepNothing();
        }
        GC.Collect();
    }

    public static void Release()
    {
        nodes = null;
        arrays.Clear();
        GC.Collect();
    }

    // Only young collections, which say nothing of large objects.
    public static void DropLarge()
    {
        GC.Collect();
        LargeArrays(2);
        sink = null;
        GC.Collect(0);
    }

    // Collections of each generation so far, and the heap's size. Then, for each of the last five, its
    // pause by the runtime's count and the length of the call that asked for it, in ms.
    public static string Collect(int background)
    {
        Keep(10);
        for (int i = 0; i < 7; i++)
            GC.Collect(i % 3);
        int done = 0;
        for (long last = 0; done < background; SmallObjects(20))
        {
            // The runtime also lists one that was meant for the background, and blocked after all.
            GCMemoryInfo latest = GC.GetGCMemoryInfo(GCKind.Background);
            done += latest.Concurrent && latest.Index > last ? 1 : 0;
            last = Math.Max(last, latest.Index);
            LargeArrays(20);
        }
        var pauses = new (double Counted, double Call)[5];
        foreach (ref var pause in pauses.AsSpan())
        {
            pause.Call = Waits.Time(GC.Collect);
            pause.Counted = GC.GetGCMemoryInfo(GCKind.FullBlocking).PauseDurations[0].TotalMilliseconds;
        }
        return $"{GC.CollectionCount(0)} {GC.CollectionCount(1)} {GC.CollectionCount(2)} {GC.GetTotalMemory(false)} "
            + string.Join(' ', pauses.Select(it => $"{it.Counted} {it.Call}"));
    }

    public static long CompiledMethods() => System.Runtime.JitInfo.GetCompiledMethodCount();

    // Allocates objects of types that are unloaded at once.
    public static int Unload(int rounds)
    {
        int unloaded = 0;
        for (int i = 0; i < rounds; i++)
        {
            WeakReference assembly = UseCollectibleType();
            for (int tries = 0; assembly.IsAlive && tries < 10; tries++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
            unloaded += assembly.IsAlive ? 0 : 1;
        }
        return unloaded;
    }

    [MethodImpl(NoInlining)]
    static WeakReference UseCollectibleType()
    {
        var assembly = AssemblyBuilder.DefineDynamicAssembly(new AssemblyName("Brief"), AssemblyBuilderAccess.RunAndCollect);
        Type type = assembly.DefineDynamicModule("Brief").DefineType("Brief.Temporary").CreateType()!;
        sink = Array.CreateInstance(type, Megabyte / 4);
        sink = null;
        return new WeakReference(type, trackResurrection: true);
    }

    // A storm beside one full collection after another. Returns the exceptions thrown.
    public static int Collide(int rounds)
    {
        int thrown = 0;
        void CollectOften()
        {
            while (Volatile.Read(ref thrown) == 0)
            {
                sink = new object[Megabyte / 4];
                GC.Collect();
                Thread.Sleep(1);
            }
        }
        Program.Together("collider", CollectOften, () => Volatile.Write(ref thrown, Storm(rounds)));
        return thrown;
    }

    // Every kind of event at once, from many threads and paths. Returns the exceptions thrown.
    public static int Storm(int rounds)
    {
        object gate = new();
        int thrown = 0;
        void Descend(int depth)
        {
            if (depth > 0)
            {
                Descend(depth - 1);
                sink = null;
                return;
            }
            lock (gate)
            {
                sink = new byte[50_000];
                if (++thrown % 64 == 0)
                    Thread.Sleep(1);
                _ = thrown % 2 == 0 ? nodes!.Next : throw new InvalidOperationException();
            }
        }
        void Work()
        {
            for (int i = 0; i < rounds; i++)
            {
                try { Descend(i % 13); }
                catch (Exception e) when (e is InvalidOperationException or NullReferenceException) { }
            }
        }
        nodes = null;
        Program.Together("storm", Work, Work, Work, Work, Work, Work, () => Unload(5));
        return thrown;
    }
}
