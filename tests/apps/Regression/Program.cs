// Regression EXTRA: spends 3 s of CPU in three methods, and EXTRA percent of that more in Save.
// It goes by its thread's CPU clock, so a busy machine changes nothing. A stall that is charged to
// the thread is taken off the same method's next turns.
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

    // Returns what is left of the time: zero or less.
    static long Spend(delegate*<void> work, long microseconds)
    {
        long now = Microseconds(), end = now + microseconds;
        for (; now < end; now = Microseconds())
            work();
        return end - now;
    }

    static void Main(string[] args)
    {
        int extra = int.Parse(args[0], System.Globalization.CultureInfo.InvariantCulture);
        long parse = 0, draw = 0, save = 0;
        for (int round = 0; round < 30; round++)
        {
            parse = Spend(&Parse, parse + 50_000);
            draw = Spend(&Draw, draw + 30_000);
            save = Spend(&Save, save + 20_000 + extra * 1000);
        }
    }
}
