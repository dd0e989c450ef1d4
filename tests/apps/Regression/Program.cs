// Regression EXTRA: spends 3 s of CPU in three methods, and EXTRA percent of that more in Save.
// It goes by its thread's CPU clock, so a busy machine changes nothing.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static unsafe class Program
{
    const int ThreadCpuClock = 3;
    const MethodImplOptions Whole =
        MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization;

    static ulong state = 1;

    [DllImport("libc")]
    static extern int clock_gettime(int clock, long* time);

    static long Microseconds()
    {
        long* time = stackalloc long[2];
        _ = clock_gettime(ThreadCpuClock, time);
        return time[0] * 1_000_000 + time[1] / 1000;
    }

    [MethodImpl(Whole)]
    static void Parse()
    {
        for (int i = 0; i < 50_000; i++)
            state = state * 3 + 1;
    }

    [MethodImpl(Whole)]
    static void Draw()
    {
        for (int i = 0; i < 50_000; i++)
            state = state * 5 + 1;
    }

    [MethodImpl(Whole)]
    static void Save()
    {
        for (int i = 0; i < 50_000; i++)
            state = state * 7 + 1;
    }

    static void Spend(delegate*<void> work, long microseconds)
    {
        for (long end = Microseconds() + microseconds; Microseconds() < end;)
            work();
    }

    static void Main(string[] args)
    {
        int extra = int.Parse(args[0], System.Globalization.CultureInfo.InvariantCulture);
        for (int round = 0; round < 30; round++)
        {
            Spend(&Parse, 50_000);
            Spend(&Draw, 30_000);
            Spend(&Save, 20_000 + extra * 1000);
        }
    }
}
