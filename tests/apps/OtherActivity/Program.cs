// Stands for a version of the DiagnosticSource package whose Activity keeps its ids as numbers.
// It copies itself to the folder given, under that package's name, and spins under such an Activity.
using System.IO;
using System.Reflection;
using System.Threading;

#pragma warning disable CS0414, CS0436 // only a profiler reads the fields of this Activity
namespace System.Diagnostics;

sealed class Activity
{
    static readonly AsyncLocal<Activity> current = new();

    readonly long _traceId = 0x1000_0000_0000, _spanId = 0x1000_0000_0000; // like addresses

    public TimeSpan Duration { get; }

    public static void Spin()
    {
        current.Value = new();
        for (var watch = Stopwatch.StartNew(); watch.ElapsedMilliseconds < 400;)
            Thread.SpinWait(100);
    }

    static void Main(string[] args)
    {
        string copy = Path.Combine(args[0], "System.Diagnostics.DiagnosticSource.dll");
        File.Copy(typeof(Activity).Assembly.Location, copy);
        Assembly.LoadFile(copy).GetType("System.Diagnostics.Activity")!.GetMethod("Spin")!.Invoke(null, null);
    }
}
