using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Recorded;

// tests/native/hazards.cpp, found by LD_LIBRARY_PATH.
static class Native
{
    [DllImport("hazards")] internal static extern void hazards_spin(int microseconds);
    [DllImport("hazards")] internal static extern void hazards_churn_heap(int rounds);
    [DllImport("hazards")] internal static extern int hazards_heap_in_use();
    [DllImport("hazards")] internal static extern int hazards_load_and_free(byte[] path);
    [DllImport("hazards")] internal static extern int hazards_throw_and_catch();
    [DllImport("hazards")] internal static extern int hazards_poll(int milliseconds);
    [DllImport("hazards")] internal static extern void hazards_read_zeroes(int microseconds);
    [DllImport("hazards")] internal static extern void hazards_run_thread(int microseconds, int blockSignals);
    [DllImport("libc")] internal static extern int raise(int signal);
    [DllImport("libc")] static extern unsafe int clock_gettime(int clock, long* time);
    [DllImport("libc")] static extern unsafe int clock_getres(int clock, long* time);

    static unsafe double Milliseconds(int clock, bool resolution = false)
    {
        long* time = stackalloc long[2];
        _ = resolution ? clock_getres(clock, time) : clock_gettime(clock, time);
        return time[0] * 1e3 + time[1] / 1e6;
    }

    internal static double ProcessTime => Milliseconds(2);
    internal static double ThreadTime => Milliseconds(3);
    internal static double WallTime => Milliseconds(1);
    internal static double TickLength { get; } = Milliseconds(6, resolution: true); // of the coarse clock
    internal static int Descriptors => Directory.GetFileSystemEntries("/proc/self/fd").Length;

    internal static int Timers =>
        Array.FindAll(File.ReadAllLines("/proc/self/timers"), line => line.StartsWith("ID:", StringComparison.Ordinal)).Length;
}
