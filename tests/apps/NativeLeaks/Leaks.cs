// Scenarios whose native memory is known, for the Program.cs of tests/apps/Events. Each returns the
// bytes that it keeps. Its libraries are found by LD_LIBRARY_PATH.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading.Tasks;

namespace Events;

public static unsafe class Leaks
{
    const int MB = 1 << 20;

    static readonly nint library = NativeLibrary.Load("libleaks.so");
    static readonly List<nint> held = [];
    static delegate* unmanaged<nint, nint> savedMalloc;
    static delegate* unmanaged<nint, void> savedFree;

    [DllImport("libc")]
    static extern nint malloc(nint size);

    [DllImport("libc")]
    static extern void free(nint block);

    [DllImport("leaks")]
    static extern double time_pairs(long count, nint size);

    static long Call(string name) =>
        ((delegate* unmanaged<long>)NativeLibrary.GetExport(library, name))();

    // Before an attach.
    public static long Bind()
    {
        nint libc = NativeLibrary.Load("libc", typeof(Leaks).Assembly, null);
        savedMalloc = (delegate* unmanaged<nint, nint>)NativeLibrary.GetExport(libc, "malloc");
        savedFree = (delegate* unmanaged<nint, void>)NativeLibrary.GetExport(libc, "free");
        free(malloc(1));
        return library;
    }

    public static long SmallBlocks()
    {
        for (int i = 0; i < 128 * 1024; i++)
        {
            NativeMemory.Alloc(1024);
            NativeMemory.Free(NativeMemory.Alloc(3000));
        }
        return 128 * MB;
    }

    public static long GlobalBlocks(int megabytes)
    {
        for (int i = 0; i < megabytes; i++)
            held.Add(Marshal.AllocHGlobal(MB)); // the leak
        return (long)megabytes * MB;
    }

    public static long ReleaseGlobalBlocks()
    {
        held.ForEach(Marshal.FreeHGlobal);
        held.Clear();
        return 0;
    }

    public static long ByImport() => malloc(2 * MB) != 0 ? 2 * MB : 0;

    public static long ByPointer() => savedMalloc(2 * MB) != 0 ? 2 * MB : 0;

    public static long FreedByImport()
    {
        free(malloc(MB));
        savedFree(savedMalloc(MB));
        return 0;
    }

    public static long FreedAcross()
    {
        free((nint)NativeMemory.Alloc(MB));
        savedFree(Marshal.AllocHGlobal(MB));
        NativeMemory.Free((void*)malloc(MB));
        return 0;
    }

    public static long ManagedHeap()
    {
        byte[][] arrays = [.. Enumerable.Range(0, 64).Select(_ => new byte[MB])];
        GC.Collect();
        return arrays.Length - 64;
    }

    static nint plugin;

    public static long LoadPlugin()
    {
        plugin = NativeLibrary.Load("libleaking_plugin.so");
        return 3 * MB;
    }

    public static long UnloadPlugin()
    {
        NativeLibrary.Free(plugin);
        return 0;
    }

    // Calls the function of libleaks.so that the next line names.
    public static long Native() => Call(Console.ReadLine()!);

    public static double TimePairs(int threads, int count, int size)
    {
        Task<double>[] all = [.. Enumerable.Range(0, threads).Select(_ =>
            Task.Factory.StartNew(() => time_pairs(count, size), TaskCreationOptions.LongRunning))];
        return all.Average(each => each.Result);
    }
}
