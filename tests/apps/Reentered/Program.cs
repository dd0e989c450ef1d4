// Calls one method twice: directly, and from managed code that native code has called.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static unsafe class Program
{
    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization)]
    static void Leaf()
    {
    }

    [UnmanagedCallersOnly]
    [MethodImpl(MethodImplOptions.NoOptimization)]
    static void Reenter() => Leaf();

    [MethodImpl(MethodImplOptions.NoOptimization)]
    static void Main()
    {
        Leaf();
        ((delegate* unmanaged<void>)&Reenter)();
    }
}
