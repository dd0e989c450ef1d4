// Keeps objects of known types alive from every kind of root, and then obeys lines of input.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
using System.Threading;

namespace HeapRoots;

static class Program
{
    static readonly ManualResetEventSlim never = new(false, spinCount: 0);
    static volatile bool isChurning;
    static volatile int childSignals;
    static int collectionsAtEntry;
    static object? sink;

    static void Main(string[] args)
    {
        using var children = PosixSignalRegistration.Create(PosixSignal.SIGCHLD, _ => childSignals++);
        Fill(int.Parse(args[0]));
        StartThread("left holder", () => Hold(new OnLeftStack()));
        StartThread("right holder", () => Hold(new OnRightStack()));
        if (args.Length > 1)
            StartThread($"for {args[1]}", () => Hold(new object()));
        AddOtherRoots();
        Console.WriteLine("ready");
        while (Console.ReadLine() is { } line)
            Console.WriteLine($"{line}: {Obey(line)}");
        Environment.Exit(0);
    }

    static object Obey(string line)
    {
        switch (line)
        {
            case "collections": return GC.CollectionCount(2);
            case "paused": return GC.GetGCMemoryInfo(GCKind.FullBlocking).PauseDurations[0].TotalSeconds;
            case "signals": return childSignals;
            case "enter":
                bool hasEntered = GC.TryStartNoGCRegion(10_000_000);
                collectionsAtEntry = GC.CollectionCount(2);
                return hasEntered;
            case "collected": return GC.CollectionCount(2) > collectionsAtEntry;
            case "leave":
                GC.EndNoGCRegion();
                return true;
            case "regions":
                new Thread(EnterBriefRegions) { IsBackground = true }.Start();
                return true;
            case "plugins":
                sink = LoadPlugin();
                var dropper = new Thread(() => LoadPlugin());
                dropper.Start();
                dropper.Join();
                return true;
            case "spawn":
                new Thread(RunChildren) { IsBackground = true }.Start();
                return true;
            case "background": return CollectInBackground();
            case "churn":
                isChurning = true;
                new Thread(Churn) { IsBackground = true }.Start();
                return true;
            case "array":
                sink = new object[5_000_000];
                return true;
            default: return Statics.Chain!.Count();
        }
    }

    // A copy of this assembly, with statics, which unloads once the result is garbage.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static Assembly LoadPlugin()
    {
        var context = new AssemblyLoadContext(null, isCollectible: true);
        Assembly copy = context.LoadFromAssemblyPath(typeof(Program).Assembly.Location);
        RuntimeHelpers.RunClassConstructor(copy.GetType(typeof(Plugin).FullName!)!.TypeHandle);
        context.Unload();
        return copy;
    }

    static class Plugin
    {
        static readonly object kept = new InPlugin();

        static Plugin() => Generic<InPlugin>.Kept = kept;
    }

    static void RunChildren()
    {
        for (; ; Thread.Sleep(5))
        {
            using var child = Process.Start("sh", "-c \"exit 3\"");
            if (!child.WaitForExit(60_000) || child.ExitCode != 3)
                throw new InvalidOperationException("a child's end was lost");
        }
    }

    static void EnterBriefRegions()
    {
        for (; ; Thread.Sleep(10))
            if (GC.TryStartNoGCRegion(100_000))
                GC.EndNoGCRegion();
    }

    static bool CollectInBackground()
    {
        long before = GC.GetGCMemoryInfo(GCKind.Background).Index;
        GC.Collect(2, GCCollectionMode.Forced, blocking: false);
        return SpinWait.SpinUntil(() => GC.GetGCMemoryInfo(GCKind.Background).Index > before, 20_000);
    }

    // Young collections back to back, with threads and collectible types that come and go.
    static void Churn()
    {
        for (int i = 0; isChurning; i++)
        {
            sink = NewCollectible($"Brief{i}");
            new Thread(() => Statics.PerThread = new object()).Start();
            GC.Collect(i % 50 == 0 ? 2 : 0, GCCollectionMode.Forced, blocking: false);
            Thread.Sleep(1);
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Fill(int links)
    {
        Statics.Chain = new Link();
        long before = GC.GetAllocatedBytesForCurrentThread();
        Statics.Chain = new Link { Next = Statics.Chain };
        long size = GC.GetAllocatedBytesForCurrentThread() - before;
        Console.WriteLine($"link {size}");
        for (int i = 2; i < links; i++)
            Statics.Chain = new Link { Next = Statics.Chain };

        Statics.Orders = new();
        for (int i = 0; i < 1000; i++)
            Statics.Orders[i] = new Order { Customer = new Customer(), Slot = { Inner = { Value = new InStruct() } } };
        Statics.Pair = new Pair { Inner = { Value = new InStaticStruct() } };
        Statics.Secret = new string("terces-eht-si-siht".ToCharArray().AsSpan().Reversed());
        Statics.Large = new Large[1_100_000];
        Statics.Pinned = GC.AllocateArray<Pinned>(100, pinned: true);
        Statics.Grid = new InGrid[3, 4];
        Statics.Grid[1, 2] = new InGrid();
        Statics.Boxed = new Pair { Inner = { Value = new InBox() } };
        Generic<Order>.Kept = new InGenericOfClass();
        Generic<int>.Kept = new InGenericOfInt();
        Generic<Customer>.Own = new Customer();
        foreach (Type argument in typeof(object).Assembly.GetExportedTypes().Where(it => it.IsEnum).Take(100))
            typeof(Generic<>).MakeGenericType(argument).GetField("Kept")!.SetValue(null, new InManyGenerics());

        var listener = new Listener();
        int captured = links;
        Statics.Changed += listener.OnChanged;
        Statics.Changed += Listener.OnAny;
        Statics.Changed += listener.Extension;
        Statics.Changed += new Counter().Add;
        Statics.Changed += listener.Virtual;
        Statics.Changed += () => Console.WriteLine(captured);
    }

    static char[] Reversed(this Span<char> text)
    {
        text.Reverse();
        return text.ToArray();
    }

    static void Extension(this Listener listener) { }

    static void StartThread(string name, Action action)
    {
        var thread = new Thread(() => action()) { Name = name, IsBackground = true };
        thread.Start();
        SpinWait.SpinUntil(() => Interlocked.Exchange(ref Statics.Holding, 0) == 1);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Hold(object held)
    {
        Statics.PerThread = new InThreadStatic();
        Statics.PairPerThread.Number = 1;
        Generic<Order>.PerThread = new InGenericThreadStatic();
        Console.WriteLine($"{Thread.CurrentThread.Name} {Path.GetFileName(new FileInfo("/proc/thread-self").LinkTarget)}");
        Statics.Holding = 1;
        never.Wait();
        GC.KeepAlive(held);
    }

    static object NewCollectible(string name)
    {
        var assembly = AssemblyBuilder.DefineDynamicAssembly(new AssemblyName(name), AssemblyBuilderAccess.RunAndCollect);
        return Activator.CreateInstance(assembly.DefineDynamicModule(name).DefineType(name).CreateType())!;
    }

    // The finalizer thread is blocked, so that an object stays in its queue.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void AddOtherRoots()
    {
        GCHandle.Alloc(new InHandle());
        GCHandle.Alloc(new InPinnedHandle[1], GCHandleType.Pinned);
        Statics.Weak = new(Statics.Key = new Key());
        GCHandle.Alloc(new OnlyWeaklyHeld(), GCHandleType.Weak);
        Statics.Table = new() { { Statics.Key, new Dependent() } };
        Statics.Collectible = NewCollectible("Unloadable");
        if (Environment.GetEnvironmentVariable("BLOCK_FINALIZER") is null)
            return;
        Drop<Blocker>();
        GC.Collect();
        SpinWait.SpinUntil(() => Statics.Holding == 1);
        Drop<Queued>();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Drop<T>() where T : new() => new T();

    sealed class Blocker
    {
        ~Blocker()
        {
            Statics.Holding = 1;
            never.Wait();
        }
    }
}
