// Objects to look at, and collections that move them.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.ConstrainedExecution;
using System.Runtime.InteropServices;
using System.Threading.Tasks;
using static Api.Probe;

namespace Api;

static class Objects
{
    public static void Run()
    {
        Describe(typeof(Sample), typeof(Pair<,>), typeof(Overlay), Generated("Wide"));
        PublishClass("Pair<string, int>", new Pair<string, int>().GetType());
        PublishClass("Wide<...>", Generated("Wide`70").MakeGenericType(ManyTypeArgs()));
        PublishClass("int[,]", typeof(int[,]));
        FieldInfo data = Type.GetType("<PrivateImplementationDetails>").GetFields(Declared)
            .Single(field => field.FieldType.Name.EndsWith("=7", StringComparison.Ordinal));
        data.GetValue(null);
        PublishClass("Data", data.DeclaringType);
        Publish("Data", data.MetadataToken);
        Sample.Shared = 55;
        Sample.PerThread = 66;
        Generated("Wide").GetMethod("Literals").Invoke(null, null);

        // Each of these gets a region of the heap to itself; .NET 6 has no regions.
        byte[][] huge = Enumerable.Range(0, 17).Select(_ => GC.AllocateUninitializedArray<byte>(17 << 20)).ToArray();
        byte[] large = new byte[200_000];
        GC.Collect();
        var sample = new Sample { Number = 1234, Text = new string('x', 5) };
        var grid = (int[,])Array.CreateInstance(typeof(int), new[] { 2, 3 }, new[] { -1, 5 });
        grid[0, 7] = 99;
        object boxed = 77;
        PublishObject("sample", sample);
        PublishObject("text", sample.Text);
        PublishObject("grid", grid);
        PublishObject("boxed", boxed);
        PublishObject("large", large);
        PublishObject("literal", "a literal");
        Step("classes");
        Step("statics");
        Step("objects");
        GC.KeepAlive(new object[] { huge, large, sample, grid, boxed });
    }
}

static class Collections
{
    class Node
    {
        public Node Next;
    }

    class Finalizable : CriticalFinalizerObject
    {
        ~Finalizable() => Publish("finalized", 0);
    }

    static void Compact() => GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference Abandon(string name, Func<object> make)
    {
        object it = make();
        PublishObject(name, it);
        return new WeakReference(it);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static bool PublishTarget(string name, WeakReference reference)
    {
        PublishObject(name, reference.Target);
        return reference.IsAlive;
    }

    public static void Run()
    {
        PublishClass("Node", typeof(Node));
        PublishClass("byte[]", typeof(byte[]));
        Step("name_collecting_thread");
        PublishObject("pinned", GC.AllocateArray<byte>(8, pinned: true));
        Abandon("finalizable", () => new Finalizable());
        byte[] large = new byte[100_000];
        PublishObject("large", large);
        var node = new Node();
        PublishObject("node", node);
        node.Next = new Node();
        var handle = GCHandle.Alloc(node, GCHandleType.Weak);
        Publish("handle", GCHandle.ToIntPtr(handle));
        var table = new ConditionalWeakTable<Node, Node> { { node, node.Next } };
        Compact();
        PublishObject("moved", node);
        PublishObject("next", node.Next);
        handle.Free();

        int collections = GC.CollectionCount(2);
        StepOnNativeThread("force_gc");
        Confirm("force_gc", GC.CollectionCount(2), collections + 1);
        PublishObject("walked", node);
        Step("walk_heap");
        StepOnNativeThread("walk_heap_from_outside");

        WeakReference held = Abandon("held", () => new object());
        Step("create_handle");
        Compact();
        bool wasHeld = PublishTarget("held", held);
        Step("destroy_handle");
        Compact();
        if (Environment.Version.Major > 6)
            Confirm("create_handle destroy_handle", (wasHeld, held.IsAlive), (true, false));
        GC.KeepAlive(new object[] { large, table, node });

        // Suspensions that race each other, in the hope that one is given up. Wine can hang in
        // suspending a busy thread.
        if (!OperatingSystem.IsWindows())
            Parallel.Invoke(Compact, Compact, Compact, () => StepOnNativeThread("suspend_often"), Compact);
    }
}
