// Modules that come and go, and their metadata.
using System;
using System.IO;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
using static Api.Probe;

namespace Api;

static class Loader
{
    static readonly string Self = typeof(Loader).Assembly.Location;

    public static void Run()
    {
        Describe(typeof(Sample));
        Step("runtime");
        Step("obsolete");

        Environment.SetEnvironmentVariable("FROM_PROGRAM", Long("value"));
        Step("environment");
        Confirm("set_environment_variable", Environment.GetEnvironmentVariable("FROM_PROFILER"), "grüß");

        string folder = new string('d', 200);
        string path = Path.GetFullPath($"{folder}/{folder}/{folder}/é/Api.dll");
        Directory.CreateDirectory(Path.GetDirectoryName(path));
        File.Copy(Self, path, overwrite: true);
        PublishClass("Copy", new AssemblyLoadContext("far").LoadFromAssemblyPath(path).GetType("Api.Sample"));
        Publish("path", Utf8(path));
        Step("module_on_disk");

        for (int i = 0; i < 70; i++)
            PublishClass("Dynamic", MakeAssembly());
        Step("dynamic_modules");

        CollectUntilDead(LoadAndUnload());
    }

    static Type MakeAssembly() => AssemblyBuilder
        .DefineDynamicAssembly(new AssemblyName(Long("Dynamic")), AssemblyBuilderAccess.Run)
        .DefineDynamicModule("Dynamic").DefineType("Made").CreateType();

    public static Assembly LoadCopy(AssemblyLoadContext context, byte[] symbols = null) =>
        context.LoadFromStream(
            new MemoryStream(File.ReadAllBytes(Self)), symbols == null ? null : new MemoryStream(symbols));

    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference LoadAndUnload()
    {
        byte[] symbols = File.ReadAllBytes(Path.ChangeExtension(Self, "pdb"));
        Publish("symbols", GCHandle.Alloc(symbols, GCHandleType.Pinned).AddrOfPinnedObject());
        Publish("symbols size", symbols.Length);
        var context = new AssemblyLoadContext("collectible", isCollectible: true);
        Type type = LoadCopy(context, symbols).GetType("Api.Sample");
        type.GetMethod("Add").Invoke(null, new object[] { 1, 2 });
        PublishClass("Copy", type);
        Step("module_in_memory");
        context.Unload();
        return new WeakReference(context, trackResurrection: true);
    }
}

static class Metadata
{
    public static void Run()
    {
        Describe(typeof(Sample), typeof(Sample.Nested), typeof(Pair<,>), typeof(Overlay), Generated("Wide"));
        Publish("LongType", Generated(Long("Type") + "`1").MetadataToken);
        Publish("type count", typeof(Sample).Module.GetTypes().Length);
        Publish("mvid", Utf8(typeof(Sample).Module.ModuleVersionId.ToString()));
        Publish("right", typeof(Sample).GetMethod("Add").GetParameters()[1].MetadataToken);
        Publish("locals", typeof(Sample).GetMethod("NeverCalled").GetMethodBody().LocalSignatureMetadataToken);
        Publish("reference count", typeof(Sample).Assembly.GetReferencedAssemblies().Length);
        foreach (string step in "types members references long_answers cursors guids manifest".Split(' '))
            Step("read_" + step);

        Assembly copy = Loader.LoadCopy(new AssemblyLoadContext("edited"));
        PublishClass("Copy", copy.GetType("Api.Sample"));
        Step("add_runnable_type");
        Step("apply_metadata");
        MethodInfo greet = copy.GetType("Made.Greeter")?.GetMethod("Greet");
        Confirm(
            "apply_metadata emit_define_type_def emit_define_method emit_define_user_string",
            greet?.Invoke(null, null), Long("grüß"));

        // From here on the copy is only scratch metadata, and none of it is run.
        foreach (string step in "types members accessors references imports manifest files as_compiler delta".Split(' '))
            Step("write_" + step);
    }
}
