// Threads that run, or that keep the pool from its queue.
using System;
using System.IO;
using System.IO.Pipes;
using System.Linq;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using System.Threading;
using System.Threading.Tasks;

static class Busy
{
    static volatile int sink;

    const int workers = 4;
    static readonly CountdownEvent started = new(workers);

    static void Wait()
    {
        started.Signal();
        Task.Delay(-1).Wait(); // @starve
    }

    public static void Starve() => Fill(Wait);

    static void Fill(Action work)
    {
        ThreadPool.SetMinThreads(workers, workers);
        ThreadPool.SetMaxThreads(workers, workers);
        for (int i = 0; i < workers + 50; i++)
            Task.Run(work);
        started.Wait();
    }

    public static void BlockInFourWays()
    {
        var pipe = new AnonymousPipeServerStream(PipeDirection.In);
        Monitor.Enter(pipe);
        Action[] waits =
        [
            () => Thread.Sleep(1_000_000),
            () => pipe.ReadByte(),
            () => Monitor.Enter(pipe),
            () => new SemaphoreSlim(0).Wait(),
        ];
        int next = -1;
        Fill(() =>
        {
            started.Signal();
            waits[Interlocked.Increment(ref next)]();
        });
    }

    // The queue is always long, and collections often stop the workers.
    public static void Compute()
    {
        for (int i = 0; i < 200; i++)
            ThreadPool.QueueUserWorkItem(Work);
    }

    static void Work(object? state)
    {
        for (int i = 0; i < 20_000; i++)
            sink += new int[50 + i % 2].Length;
        ThreadPool.QueueUserWorkItem(Work);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Loop()
    {
        while (sink != -1) { } // @spin
    }

    public static void Spin() => Program.Start("spin", Loop);

    // Each thread takes its locks in one order, so there is no deadlock. But from one moment to
    // the next they change places, so that each often waits for the other.
    public static void Contend()
    {
        object[] locks = [.. Enumerable.Range(0, 3).Select(_ => new object())];
        var mutex = new Mutex();
        var writer = new ReaderWriterLockSlim();
        for (int i = 0; i < 24; i++)
            Program.Start(
                "contend",
                () =>
                {
                    while (true)
                    {
                        int first = Random.Shared.Next(locks.Length);
                        lock (locks[first])
                            lock (locks[Random.Shared.Next(first, locks.Length)])
                                Thread.Sleep(Random.Shared.Next(2));
                        writer.EnterWriteLock();
                        mutex.WaitOne();
                        Thread.Yield();
                        mutex.ReleaseMutex();
                        writer.ExitWriteLock();
                    }
                }
            );
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int LengthOf(string? text) => text!.Length;

    public static void Throw() =>
        Program.Start(
            "throw",
            () =>
            {
                while (true)
                    try
                    {
                        sink = LengthOf(null);
                    }
                    catch (NullReferenceException) { }
            }
        );

    static void Pass(Action action) => action();

    // Runs in code that is freed soon after: a dynamic method, and an assembly that unloads.
    public static void Unload()
    {
        byte[] image = File.ReadAllBytes(typeof(Busy).Assembly.Location);
        Program.Start(
            "unload",
            () =>
            {
                while (true)
                {
                    var method = new DynamicMethod("Generated", null, [typeof(Action)]);
                    ILGenerator il = method.GetILGenerator();
                    il.Emit(OpCodes.Ldarg_0);
                    il.Emit(OpCodes.Callvirt, typeof(Action).GetMethod("Invoke")!);
                    il.Emit(OpCodes.Ldarg_0);
                    il.Emit(OpCodes.Call, typeof(GC).GetMethod("KeepAlive")!);
                    il.Emit(OpCodes.Ret);
                    var context = new AssemblyLoadContext(null, true);
                    var pass = context
                        .LoadFromStream(new MemoryStream(image))
                        .GetType(nameof(Busy))!
                        .GetMethod(nameof(Pass), (System.Reflection.BindingFlags)(-1))!
                        .CreateDelegate<Action<Action>>();
                    method.CreateDelegate<Action<Action>>()(() => pass(() => Thread.Sleep(1)));
                    context.Unload();
                    GC.Collect();
                }
            }
        );
    }
}
