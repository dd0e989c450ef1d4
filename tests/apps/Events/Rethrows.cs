using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Threading;
using System.Threading.Tasks;

namespace Events;

// Exceptions that are thrown again on their way up, in each way that .NET has. Each way has a type
// of its own, which is nested here.
static class Rethrows
{
    sealed class Awaited : Exception;
    sealed class ValueAwaited : Exception;
    sealed class Bare : Exception;
    sealed class BareAfterAwait : Exception;
    sealed class Dispatched : Exception;
    sealed class Waited : Exception;
    sealed class Finally : Exception;
    sealed class Disposed : Exception;
    sealed class Iterated : Exception;
    sealed class Joined : Exception;
    sealed class Reflected : Exception;
    sealed class SetOnSource : Exception;
    sealed class Inner : Exception;
    sealed class Outer(Exception inner) : Exception(null, inner);
    sealed class WhileCatching : Exception;
    sealed class Restarted : Exception;
    sealed class Cached : Exception;
    sealed class Shared : Exception;

    // Its field has the name of the one in which System.Exception keeps the trace.
    sealed class OwnTrace : Exception
    {
        readonly string _stackTrace = "elsewhere";

        public override string StackTrace => _stackTrace;
    }

    sealed class Resource : IAsyncDisposable
    {
        public async ValueTask DisposeAsync() => await Task.Yield();
    }

    static readonly Cached cached = new();

    static readonly Func<Task>[] ways =
    [
        () => Fail<Awaited>(),
        () => Fail<OwnTrace>(),
        async () => await FailValue(),
        async () => { try { Raise(new Bare()); } catch (Bare) { throw; } await Task.Yield(); },
        async () => { try { await Fail<BareAfterAwait>(); } catch (BareAfterAwait) { await Task.Yield(); throw; } },
        () => Task.Run(() => { try { Raise(new Dispatched()); } catch (Dispatched e) { ExceptionDispatchInfo.Throw(e); } }),
        () => Task.Run(() => Fail<Waited>().Wait()),
        () => Task.Run(() => Fail<Waited>().ContinueWith(it => { it.GetAwaiter().GetResult(); return 0; }, TaskScheduler.Default).Result),
        async () => { try { await Fail<Finally>(); } finally { await Task.Yield(); } },
        async () => { await using var resource = new Resource(); await Fail<Disposed>(); },
        async () => { await foreach (int _ in FailIterating()) { } },
        () => Task.WhenAll(Fail<Joined>(), Fail<Joined>()),
        () => Task.Run(() => typeof(Rethrows).GetMethod(nameof(Raise), BindingFlags.NonPublic | BindingFlags.Static)!
            .Invoke(null, BindingFlags.DoNotWrapExceptions, null, [new Reflected()], null)),
        () => Task.Delay(Timeout.Infinite, new CancellationToken(canceled: true)),
        () => { var source = new TaskCompletionSource(); source.SetException(new SetOnSource()); return source.Task; },
        async () => { try { await Fail<Inner>(); } catch (Inner e) { throw new Outer(e); } },
        async () => { try { await Fail<WhileCatching>(); } catch (WhileCatching) { Raise(new WhileCatching()); } },
        async () => { try { await Fail<Restarted>(); } catch (Restarted e) { Raise(e); } },
        async () => { await Task.Yield(); Raise(cached); },
        () => File.ReadAllTextAsync("/no such file"),
    ];

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Raise(Exception exception) => throw exception;

    static async Task Fail<T>() where T : Exception, new()
    {
        await Task.Yield();
        Raise(new T());
    }

    static async ValueTask FailValue() => await Fail<ValueAwaited>();

    static async System.Collections.Generic.IAsyncEnumerable<int> FailIterating()
    {
        yield return 1;
        await Fail<Iterated>();
    }

    static async Task Pass(Func<Task> way, int awaits) => await (awaits > 1 ? Pass(way, awaits - 1) : way());

    static async Task Repeat(Func<Task> way, int count)
    {
        for (int i = 0; i < count; i++)
        {
            try { await Pass(way, 2); }
            catch (Exception) { }
        }
    }

    // Each way so many times, and then through three awaits.
    public static void Rethrow(int count) => Array.ForEach(ways, way => Repeat(way, count).Wait());

    // Only the first way, by four callers at once.
    public static void RethrowStorm(int count) => Task.WaitAll([.. Enumerable.Range(0, 4).Select(_ => Repeat(ways[0], count / 4))]);

    // Two threads throw one object, and so overwrite each other's trace in it.
    public static void ThrowShared(int count)
    {
        var shared = new Shared();
        void Throw()
        {
            for (int i = 0; i < count / 2; i++)
                try { Raise(shared); } catch (Shared) { }
        }
        Program.Together("thrower", Throw, Throw);
    }
}
