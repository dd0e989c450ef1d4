// One of each kind of deadlock and wait. Threads are named after their scene.
using System;
using System.Threading;
using System.Threading.Tasks;
using static Program;

class Account { }

class Ledger { }

static class Locks
{
    public static void Start()
    {
        Monitors();
        Reentry();
        ReaderWriter();
        Mutexes();
        Join();
        Tasks();
        StaticConstructor();
        TimeOut();
        Exited();
        Held();
        NoOwner();
#if NET9_0_OR_GREATER
        NewLocks();
#endif
        Block("a \u001b[31m\"hostile\" name\nof more than 15 bytes", () => Thread.Sleep(-1));
        AwaitBlocked();
    }

    /// Runs two threads. Each calls its argument once it holds its first lock.
    static void Pair(string name, Action<Action> first, Action<Action> second)
    {
        var both = new Barrier(2);
        Block($"{name} 1", () => first(both.SignalAndWait));
        Block($"{name} 2", () => second(both.SignalAndWait));
    }

    static void Both(object first, object second, Action meet)
    {
        lock (first)
        {
            meet();
            lock (second) // @monitor
                Console.WriteLine("no deadlock");
        }
    }

    static void Enter(object wanted)
    {
        lock (wanted) // @enter
            Console.WriteLine("entered");
    }

    // The first lock is thin until it is wanted. The second has a hash code, and so never is.
    public static void Monitors()
    {
        object account = new Account(), ledger = new Ledger();
        ledger.GetHashCode();
        Pair("monitor", meet => Both(account, ledger, meet), meet => Both(ledger, account, meet));
        AwaitBlocked();
        for (int i = 0; i < 3; i++)
            Block("behind", () => Enter(account));
    }

    static void Reentry()
    {
        object outer = new Account(), inner = new Ledger();
        Pair(
            "reentry",
            meet =>
            {
                lock (outer)
                    lock (inner)
                    {
                        meet();
                        Monitor.Wait(inner); // @reentry
                    }
            },
            meet =>
            {
                meet();
                lock (inner)
                {
                    Monitor.Pulse(inner);
                    Enter(outer);
                }
            }
        );
    }

    static void ReaderWriter()
    {
        ReaderWriterLockSlim a = new(), b = new(), read = new();
        Pair(
            "rw",
            meet =>
            {
                a.EnterWriteLock();
                meet();
                b.EnterWriteLock(); // @write
            },
            meet =>
            {
                b.EnterUpgradeableReadLock();
                meet();
                a.EnterReadLock(); // @read
            }
        );
        Pair(
            "readers",
            meet =>
            {
                read.EnterReadLock();
                meet();
                Thread.Sleep(-1);
            },
            meet =>
            {
                meet();
                read.EnterWriteLock();
            }
        );
    }

    static void Both(Mutex first, Mutex second, Action meet)
    {
        first.WaitOne();
        meet();
        second.WaitOne(); // @mutex
        GC.KeepAlive(first);
    }

    static void Mutexes()
    {
        Mutex a = new(), b = new();
        Pair("mutex", meet => Both(a, b, meet), meet => Both(b, a, meet));
    }

    static Thread? joined,
        other;

    static void Join()
    {
        object account = new Account();
        Block(
            "join 1",
            () =>
            {
                lock (account)
                {
                    joined = Program.Start("join 2", () => Enter(account));
                    other = Program.Start("not joined", () => Thread.Sleep(-1));
                    joined.Join(); // @join
                    other.Join();
                }
            }
        );
    }

    static async Task EnterLater(object wanted)
    {
        await Task.Delay(1);
        Enter(wanted);
    }

    static void WaitHolding(Func<object, Task> start)
    {
        object account = new Account();
        lock (account)
            start(account).Wait(); // @task
    }

    static void Tasks()
    {
        ThreadPool.SetMinThreads(16, 16);
        Block("task run", () => WaitHolding(it => Task.Run(() => Enter(it))));
        Block("task async", () => WaitHolding(EnterLater));
        Block("task all", () => WaitHolding(it => Task.WhenAll(Task.Run(() => EnterLater(it)))));
        // The delay will end this wait.
        Block(
            "task any",
            () => WaitHolding(it => Task.WhenAny(EnterLater(it), Task.Delay(TimeSpan.FromDays(1))))
        );
    }

    static class Settings
    {
        static Settings()
        {
            Program.Start("constructor 2", Read).Join();
        }

        public static int Size;
    }

    static void Read() => Settings.Size++; // @uninitialized

    static void StaticConstructor() => Program.Start("constructor 1", Read);

    static void TimeOut()
    {
        object a = new Account(), b = new Ledger();
        Pair(
            "timed",
            meet => Both(a, b, meet),
            meet =>
            {
                lock (b)
                {
                    meet();
                    Monitor.TryEnter(a, TimeSpan.FromDays(1));
                }
            }
        );
    }

    static void Exited()
    {
        object thin = new Account(), inflated = new Ledger();
        var writer = new ReaderWriterLockSlim();
        inflated.GetHashCode();
        Thread holder = Program.Start(
            "gone",
            () =>
            {
                Monitor.Enter(thin);
                Monitor.Enter(inflated);
                writer.EnterWriteLock();
            }
        );
        holder.Join();
        Block("exited thin", () => Enter(thin));
        Block("exited inflated", () => Enter(inflated));
        Block("exited writer", writer.EnterReadLock);
        kept = holder; // so that no new thread gets its id
    }

    static Thread? kept;

    static void Held()
    {
        object held = new int[1];
        Pair(
            "held",
            meet =>
            {
                lock (held)
                {
                    meet();
                    Thread.Sleep(-1); // @holding
                }
            },
            meet =>
            {
                meet();
                Enter(held);
            }
        );
    }

    static void NoOwner()
    {
        Block("semaphore", () => new SemaphoreSlim(0).Wait()); // @semaphore
        Block("slim event", () => new ManualResetEventSlim().Wait(TimeSpan.FromDays(1)));
        Block("promise", () => new TaskCompletionSource().Task.Wait());
        Block("handles", () => WaitHandle.WaitAny([new AutoResetEvent(false), new Semaphore(0, 1)]));
        Block(
            "event",
            () =>
            {
                using var never = new AutoResetEvent(false);
                never.WaitOne();
            }
        );
        Block(
            "pulse",
            () =>
            {
                object ledger = new Ledger();
                lock (ledger)
                    Monitor.Wait(ledger);
            }
        );
    }

#if NET9_0_OR_GREATER
    static void Both(Lock first, Lock second, Action meet)
    {
        lock (first)
        {
            meet();
            second.Enter(); // @lock
        }
    }

    static void BothByStatement(Lock first, Lock second, Action meet)
    {
        lock (first)
        {
            meet();

            // The compiler gives this statement no line.
            lock (second) // @statement
            {
                Console.WriteLine("no deadlock"); // @inside
            }
        }
    }

    public static void NewLocks()
    {
        Lock a = new(), b = new();
        Pair("lock", meet => Both(a, b, meet), meet => BothByStatement(b, a, meet));
    }
#endif

    static void Descend(int depth, Action wait)
    {
        if (depth > 0)
            Descend(depth - 1, wait);
        else
            wait();
        GC.KeepAlive(wait);
    }

    /// In four kinds of wait, some twenty frames deep.
    public static void StartMany(int count)
    {
        object held = new Account();
        Monitor.Enter(held);
        Action[] waits =
        [
            () => Enter(held),
            new SemaphoreSlim(0).Wait,
            () => new ManualResetEvent(false).WaitOne(),
            new TaskCompletionSource().Task.Wait,
        ];
        for (int i = 0; i < count; i++)
        {
            Action wait = waits[i % waits.Length];
            Block($"one of many threads, {i}", () => Descend(10, wait));
        }
    }
}
