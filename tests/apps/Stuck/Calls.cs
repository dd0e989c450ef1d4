// Threads in native calls.
using System;
using System.Diagnostics;
using System.Runtime.InteropServices;
using System.Threading;

static unsafe class Calls
{
    static long made, interrupted;

    [DllImport("libc")]
    static extern int poll(void* descriptors, nuint count, int timeout);

    [DllImport("libc")]
    static extern int pthread_create(out nint thread, nint attributes, nint start, nint argument);

    [DllImport("libc")]
    static extern nint read(int descriptor, byte* buffer, nint size);

    [DllImport("libc", EntryPoint = "read"), SuppressGCTransition]
    static extern nint ReadWithNoTransition(int descriptor, byte* buffer, nint size);

    [DllImport("libc")]
    static extern int dl_iterate_phdr(delegate* unmanaged<nint, nint, nint, int> visit, nint data);

    [DllImport("libc"), SuppressGCTransition]
    static extern int pthread_spin_lock(int* spinLock);

    [DllImport("libc"), SuppressGCTransition]
    static extern int pthread_spin_init(int* spinLock, int shared);

    [DllImport("libc")]
    static extern int prctl(int option, nint value);

    [DllImport("daemon", EntryPoint = "daemon_enter_sandbox")]
    public static extern void EnterSandbox(int onAllThreads);

    [DllImport("signals", EntryPoint = "signals_chain_fault_handler")]
    public static extern void ChainFaultHandler();

    [DllImport("goroutines")]
    static extern int Goroutines();

    [DllImport("libc")]
    static extern int setuid(int user);

    // Its files in /proc then belong to root. Only root can change its user.
    public static void HideFromProc()
    {
        const int setDumpable = 4, nobody = 65534;
        _ = setuid(nobody);
        _ = prctl(setDumpable, 0);
    }

    public static void RunGoroutines()
    {
        _ = Goroutines();
        Program.Start(
            "go",
            () =>
            {
                while (Goroutines() == 500) { }
                Environment.Exit(1);
            }
        );
    }

    static void Poll(int timeout, int spins)
    {
        while (true)
        {
            Thread.SpinWait(spins);
            var watch = Stopwatch.StartNew();
            int result = poll(null, 0, timeout); // @poll
            if (result != 0 || watch.ElapsedMilliseconds < timeout)
                Interlocked.Increment(ref interrupted);
            Interlocked.Increment(ref made);
        }
    }

    // Any signal that meets a `poll` makes it fail. One thread is as often running as in one.
    public static void Start()
    {
        Program.Start("long poll", () => Poll(1_000_000, 0));
        Program.Start("short polls", () => Poll(1, 30_000));
        nint libc = NativeLibrary.Load("libc", typeof(Calls).Assembly, null);
        _ = pthread_create(out _, 0, NativeLibrary.GetExport(libc, "pause"), 0);
    }

    public static string Report() => $"calls {made > 0} {interrupted}";

    [UnmanagedCallersOnly]
    static int Visit(nint library, nint size, nint waits)
    {
        byte input;
        Console.WriteLine(waits != 0 ? "holding" : "compiled");
        read(0, &input, waits);
        return 1;
    }

    // No library can be loaded until a byte of input comes.
    public static void HoldLoader()
    {
        _ = dl_iterate_phdr(&Visit, 0);
        _ = dl_iterate_phdr(&Visit, 1);
        Console.WriteLine("released");
    }

    // The runtime takes two threads to be running managed code, until a byte of input comes. This
    // one waits for that, and the other spins.
    public static void Freeze()
    {
        byte input;
        ReadWithNoTransition(0, &input, 0);
        int* spinLock = (int*)NativeMemory.Alloc(sizeof(int));
        _ = pthread_spin_init(spinLock, 0);
        _ = pthread_spin_lock(spinLock);
        var started = new ManualResetEventSlim();
        Program.Start(
            "no safe point",
            () =>
            {
                started.Set();
                _ = pthread_spin_lock(spinLock); // @unsafe
            }
        );
        started.Wait();
        Program.Start(
            "collector",
            () =>
            {
                Thread.Sleep(100);
                GC.Collect();
                Console.WriteLine("collected");
            }
        );
        Console.WriteLine("freezing");
        ReadWithNoTransition(0, &input, 1); // @freeze
        _ = pthread_spin_init(spinLock, 0);
    }
}
