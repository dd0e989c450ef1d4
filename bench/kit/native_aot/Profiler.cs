// The least that a profiler in C# can be: vtable.c again, compiled by NativeAOT. It has no objects
// and prints through libc, so a profiler written with a library can only cost more.
using System;
using System.Runtime.InteropServices;
using System.Text;

static unsafe class Profiler
{
    const int NoInterface = unchecked((int)0x80004002), Failed = unchecked((int)0x80004005);
    const uint Callback2 = 0x8a8cc829, Info5 = 0x07602928;
    const uint MonitorAssemblyLoads = 0x8, MonitorCodeTransitions = 0x800;
    const int Callback2Slots = 80;

    static void*** info;
    static bool countsTransitions;
    static long transitions;

    [DllImport("libc", EntryPoint = "puts")]
    static extern int Puts(byte* line);

    [DllImport("libc", EntryPoint = "fflush")]
    static extern int Flush(void* file);

    static int Print(string line)
    {
        fixed (byte* bytes = Encoding.UTF8.GetBytes(line + "\0"))
            return Puts(bytes) < 0 || Flush(null) != 0 ? Failed : 0;
    }

    static void*** NewObject(int slots)
    {
        var self = (void***)NativeMemory.Alloc((nuint)(1 + slots), (nuint)sizeof(void*));
        *self = (void**)(self + 1);
        for (int slot = 0; slot < slots; slot++)
            (*self)[slot] = (delegate* unmanaged<int>)&Ignore;
        return self;
    }

    [UnmanagedCallersOnly]
    static int Ignore() => 0;

    [UnmanagedCallersOnly]
    static int QueryInterface(void* self, uint* iid, void** result)
    {
        *result = *iid == Callback2 ? self : null;
        return *result != null ? 0 : NoInterface;
    }

    [UnmanagedCallersOnly]
    static int Initialize(void* self, void*** unknown)
    {
        var iid = new Guid(Info5, 0xce38, 0x4b83, 0x81, 0xe7, 0x74, 0xad, 0xaf, 0x78, 0x12, 0x14);
        void*** found;
        if (((delegate* unmanaged<void*, Guid*, void****, int>)(*unknown)[0])(unknown, &iid, &found) < 0)
            return NoInterface;
        info = found;
        Print("Initialize: ICorProfilerInfo5");
        uint mask = countsTransitions ? MonitorCodeTransitions : MonitorAssemblyLoads;
        return ((delegate* unmanaged<void*, uint, int>)(*info)[16])(info, mask);
    }

    [UnmanagedCallersOnly]
    static int Shutdown(void* self) => Print(countsTransitions ? "counted " + transitions : "Shutdown");

    [UnmanagedCallersOnly]
    static int AssemblyLoadFinished(void* self, nuint assembly, int status)
    {
        const uint Capacity = 256;
        char* name = stackalloc char[(int)Capacity];
        uint length;
        var getAssemblyInfo = (delegate* unmanaged<void*, nuint, uint, uint*, char*, void*, void*, int>)(*info)[26];
        if (status < 0 || getAssemblyInfo(info, assembly, Capacity, &length, name, null, null) < 0)
            return Failed;
        return Print("AssemblyLoadFinished: " + new string(name));
    }

    [UnmanagedCallersOnly]
    static int Transition(void* self, nuint function, int reason)
    {
        transitions++;
        return 0;
    }

    [UnmanagedCallersOnly]
    static int CreateInstance(void* factory, void* outer, void* iid, void**** result)
    {
        void** vtable = *(*result = NewObject(Callback2Slots));
        vtable[0] = (delegate* unmanaged<void*, uint*, void**, int>)&QueryInterface;
        vtable[3] = (delegate* unmanaged<void*, void***, int>)&Initialize;
        vtable[4] = (delegate* unmanaged<void*, int>)&Shutdown;
        vtable[10] = (delegate* unmanaged<void*, nuint, int, int>)&AssemblyLoadFinished;
        vtable[40] = vtable[41] = (delegate* unmanaged<void*, nuint, int, int>)&Transition;
        return 0;
    }

    [UnmanagedCallersOnly(EntryPoint = "DllGetClassObject")]
    static int GetClassObject(uint* clsid, void* iid, void**** result)
    {
        countsTransitions = *clsid == 1;
        void** vtable = *(*result = NewObject(5));
        vtable[3] = (delegate* unmanaged<void*, void*, void*, void****, int>)&CreateInstance;
        return 0;
    }
}
